"""The error pages. A request that asks for JSON gets `{"error": "..."}` instead."""

import errno
import sqlite3
import sys
from pathlib import Path

from django import db
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.log import log_response

from common.views import NotFound

_APPLICATION_BUGS = (db.DataError, db.IntegrityError)
_LOCK_FAILURES = ("40001", "40P01", "55P03")  # PostgreSQL: serialization, deadlock, lock timeout


def wants_json(request: HttpRequest) -> bool:
    return str(request.META.get("HTTP_ACCEPT", "")).startswith("application/json")


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"error": message}, status=status)
    context = {"status": status, "title": title, "message": message, "path": request.path}
    if status in (403, 404):
        return render(request, "error.html", context, status=status)
    # Without the request, so that nothing asks the database who is signed in.
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The server could not read that request. Check the address, and try again."
    if isinstance(exception, DisallowedHost) and settings.PUBLIC_URL:
        message = f"This server does not go by that name. Open {settings.PUBLIC_URL} instead."
    return error_page(request, 400, "That did not come through", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or "This phone may not do that. Ask an organizer or the scorekeeper."
    return error_page(request, 403, "Not from this phone", message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was changed, because the page was out of date or cookies are off. "
        "Reload the page, and try again."
    )
    return error_page(request, 403, "That page was out of date", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotFound):
        return error_page(request, 404, exception.title, str(exception))
    message = (
        "The address may be mistyped, the link replaced or the league deleted, "
        "or the page may be for a league’s own players. Ask for a fresh link."
    )
    return error_page(request, 404, "Nothing at this address", message)


def too_large(request: HttpRequest, largest: int) -> HttpResponse:
    message = f"This page takes at most {largest // 2**20} MB. Go back, and send less."
    return error_page(request, 413, "That is too large", message)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if _is_lock_failure(error):
        return busy(request)
    disk_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
    if disk_full or (isinstance(error, db.Error) and not isinstance(error, _APPLICATION_BUGS)):
        return unavailable(request)
    message = "The fault is the server’s, not yours. Go back and check, then try again."
    return error_page(request, 500, "A misdeal on our side", message)


def _is_lock_failure(error: BaseException | None) -> bool:
    """A deadlock, or too long a wait for a lock. The driver's own error says which."""
    cause = error.__cause__ if isinstance(error, db.OperationalError) else None
    if isinstance(cause, sqlite3.OperationalError):
        return getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return getattr(cause, "sqlstate", None) in _LOCK_FAILURES


def busy(request: HttpRequest) -> HttpResponse:
    message = "That was not saved, because another change was being made just then. Try again."
    response = error_page(request, 503, "The server was busy", message)
    response.headers["Retry-After"] = "1"
    return response


def unavailable(request: HttpRequest) -> HttpResponse:
    cause = "The server cannot reach its database, or its disk is full."
    advice = "Try again in a moment, and tell whoever runs it if this goes on."
    if request.method in ("GET", "HEAD"):
        response = error_page(request, 503, "The scores are out of reach", f"{cause} {advice}")
    else:
        response = error_page(request, 503, "Not saved", f"That was not saved. {cause} {advice}")
    response.headers["Retry-After"] = "5"
    return response


def database_file_lost(request: HttpRequest, file: Path) -> HttpResponse:
    response = unavailable(request)
    advice = "%s was moved or replaced: put it back, or restart the server."
    log_response(advice, file, response=response, request=request)
    return response
