"""What a phone's cookies say: which phone it is, where it has been, and its time zone."""

import hashlib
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
MOST_VISITS = 20
_LONGEST_COOKIE = 400 * 24 * 60 * 60  # browsers keep none for longer
_TO_SET = "spades.cookies"

View = Callable[[HttpRequest], HttpResponse]


def phone_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        timezone.deactivate()
        if zone := request.COOKIES.get(ZONE_COOKIE):
            with suppress(ZoneInfoNotFoundError, ValueError, OSError):
                timezone.activate(unquote(zone))
        response = get_response(request)
        for name, value in request.META.get(_TO_SET, {}).items():
            response.set_cookie(
                name,
                value,
                max_age=_LONGEST_COOKIE,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def remember(request: HttpRequest, name: str, value: str) -> None:
    """Sets a long-lived cookie on whatever response this request gets."""
    request.COOKIES[name] = value
    request.META.setdefault(_TO_SET, {})[name] = value


def phone_id(request: HttpRequest) -> str | None:
    secret = request.COOKIES.get(PHONE_COOKIE)
    return hashed(secret) if secret else None


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def greet_phone(request: HttpRequest) -> None:
    """Sets the cookie and stores nothing, so that a double tap that follows is from one phone."""
    remember(request, PHONE_COOKIE, request.COOKIES.get(PHONE_COOKIE) or secrets.token_urlsafe())


def enrol_phone(request: HttpRequest) -> str:
    """The id of this phone's row, made if need be. Call it before granting the phone anything."""
    greet_phone(request)
    return Phone.objects.get_or_create(id=phone_id(request))[0].pk


def visits(request: HttpRequest) -> list[str]:
    """Keys of the games and leagues that this phone has opened, latest first."""
    keys = request.COOKIES.get(VISITS_COOKIE, "").split(".")
    return [key for key in keys if key.isalnum()][:MOST_VISITS]


def note_visit(request: HttpRequest, key: str) -> None:
    if (before := visits(request))[:1] != [key]:
        keys = [key, *(other for other in before if other != key)]
        remember(request, VISITS_COOKIE, ".".join(keys[:MOST_VISITS]))
