"""The cookies that identify a phone and hold its recent visits and its time zone."""

import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from players.models import Phone

PHONE_COOKIE = "phone"
VISITS_COOKIE = "visits"
ZONE_COOKIE = "zone"
MAX_VISITS = 20
_COOKIE_MAX_AGE = 400 * 24 * 60 * 60  # browsers keep none for longer
_PHONE_SECRET = re.compile(r"[A-Za-z0-9_-]+")
_COOKIES_TO_SET = "spades.cookies"

View = Callable[[HttpRequest], HttpResponse]


def phone_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        timezone.deactivate()
        if zone := request.COOKIES.get(ZONE_COOKIE):
            with suppress(ZoneInfoNotFoundError, ValueError, OSError):
                timezone.activate(unquote(zone))
        response = get_response(request)
        _renew_phone_cookie(request, response)
        for name, value in request.META.get(_COOKIES_TO_SET, {}).items():
            response.set_cookie(
                name,
                value,
                max_age=_COOKIE_MAX_AGE,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _renew_phone_cookie(request: HttpRequest, response: HttpResponse) -> None:
    """With each whole page, so that a phone in use never loses its name to the cookie's age."""
    is_page = response.get("Content-Type", "").startswith("text/html")
    is_ours = _PHONE_SECRET.fullmatch(request.COOKIES.get(PHONE_COOKIE, ""))
    if is_page and is_ours and "HX-Request" not in request.headers:
        set_phone_cookie(request)


def set_lasting_cookie(request: HttpRequest, name: str, value: str) -> None:
    """Sets a long-lived cookie on whatever response this request gets."""
    request.COOKIES[name] = value
    request.META.setdefault(_COOKIES_TO_SET, {})[name] = value


def phone_id(request: HttpRequest) -> str | None:
    secret = request.COOKIES.get(PHONE_COOKIE)
    return hashed(secret) if secret else None


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def set_phone_cookie(request: HttpRequest) -> None:
    """Sets the cookie without storing a row, so that both halves of a double tap share one id."""
    set_lasting_cookie(
        request, PHONE_COOKIE, request.COOKIES.get(PHONE_COOKIE) or secrets.token_urlsafe()
    )


def enrol_phone(request: HttpRequest) -> str:
    """Creates the phone's row if need be and returns its id. Call it before granting anything."""
    set_phone_cookie(request)
    return Phone.objects.get_or_create(id=phone_id(request))[0].pk


def visits(request: HttpRequest) -> list[str]:
    """Keys of the games and leagues that this phone has opened, latest first."""
    keys = request.COOKIES.get(VISITS_COOKIE, "").split(".")
    return [key for key in keys if key.isalnum()][:MAX_VISITS]


def note_visit(request: HttpRequest, key: str) -> None:
    if (before := visits(request))[:1] != [key]:
        keys = [key, *(other for other in before if other != key)]
        set_lasting_cookie(request, VISITS_COOKIE, ".".join(keys[:MAX_VISITS]))
