"""Django, with the static files in front of it. Served by itself, its pages poll."""

import os
import shutil
from pathlib import Path
from wsgiref.headers import Headers

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from whitenoise import WhiteNoise

from spadesleague.database import writing_to_data_folder

# The builds of htmx that no page loads, which would only take time to compress.
_UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext"]
_RELEASES_KEPT = 3  # an older process may still be serving from its own


def _collect_static_files() -> Path:
    """Copies and compresses them into the data folder, once for each release."""
    root = Path(settings.STATIC_ROOT)
    with writing_to_data_folder():
        if not (done := root / "collected").exists():
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
            done.touch()
            releases = sorted(root.parent.iterdir(), key=lambda folder: folder.stat().st_mtime)
            for folder in releases[:-_RELEASES_KEPT]:
                shutil.rmtree(folder, ignore_errors=True)
    return root


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesleague.settings")
application = WhiteNoise(
    get_wsgi_application(),
    root=_collect_static_files(),
    prefix=settings.STATIC_URL,
    immutable_file_test=lambda path, url: True,
    add_headers_function=_forbid_sniffing,
    allow_all_origins=False,
)
