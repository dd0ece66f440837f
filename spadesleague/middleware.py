"""Security headers, request limits and a database check, for every view."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse

from players.phones import View
from spadesleague import errors
from spadesleague.bodies import max_body_bytes

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def security_and_cache_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Django's debugging pages are all inline styles.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        if request.path != "/":
            response.headers["X-Robots-Tag"] = "noindex, nofollow"
        # A cached fragment would come back as the whole page under the Back button.
        fragment = "HX-Request" in request.headers or errors.wants_json(request)
        response.headers.setdefault(
            "Cache-Control", "no-store" if fragment else "private, no-cache"
        )
        return response

    return middleware


def request_limits(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise Http404  # PostgreSQL raises an error on a NUL in a query
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
            limit = max_body_bytes(request.path_info)
            if int(length) > limit:
                return errors.too_large(request, limit)
        return get_response(request)

    return middleware


def lost_database_guard(get_response: View) -> View:
    """Answers 503 if the SQLite file was deleted or replaced, as writes to it would be lost."""
    file = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or (opened := _inode(file)) is None:
        return get_response

    def middleware(request: HttpRequest) -> HttpResponse:
        if _inode(file) != opened:
            return errors.database_file_lost(request, file)
        return get_response(request)

    return middleware


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None
