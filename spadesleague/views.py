from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players.live import topic_of
from players.models import League
from spadesleague.live.watcher import read_versions


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Answers 503, through the error handler, if the database cannot be read."""
    League.objects.exists()
    return HttpResponse("ok", content_type="text/plain")


@require_safe
@never_cache
def version(request: HttpRequest, token: str) -> HttpResponse:
    """Returns a topic's version. Pages poll this when their stream cannot connect."""
    if not (topic := topic_of(token)):
        raise Http404
    return HttpResponse(str(read_versions([topic])[topic]), content_type="text/plain")


@require_safe
def no_stream(request: HttpRequest, token: str) -> HttpResponse:
    """Reached only under a plain WSGI server, such as `runserver`. It tells the page to poll."""
    return HttpResponse(status=204)
