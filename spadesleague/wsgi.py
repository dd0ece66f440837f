"""Django behind the static files. Under a plain WSGI server there is no stream, so pages poll."""

import os
from wsgiref.headers import Headers

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from whitenoise import WhiteNoise

from spadesleague.startup import collect_static_files


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesleague.settings")
application = WhiteNoise(
    get_wsgi_application(),
    root=collect_static_files(),
    prefix=settings.STATIC_URL,
    immutable_file_test=lambda path, url: True,
    add_headers_function=_forbid_sniffing,
    allow_all_origins=False,
)
