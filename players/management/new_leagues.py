"""Helpers for the commands that create a league."""

from zoneinfo import available_timezones

from django.conf import settings
from django.core.management.base import CommandError


def checked_zone(name: str) -> str:
    if name != "UTC" and name not in available_timezones():
        raise CommandError(f'"{name}" is not a time zone. Give one such as America/Chicago.')
    return name


def address_of(path: str) -> str:
    """The full address of `path`, assuming that the server runs on its default port."""
    return (settings.PUBLIC_URL or "http://localhost:8000") + path
