"""What the commands that make a league share."""

from zoneinfo import available_timezones

from django.conf import settings
from django.core.management.base import CommandError


def checked_zone(name: str) -> str:
    if name != "UTC" and name not in available_timezones():
        raise CommandError(f'"{name}" is not a time zone. Give one such as America/Chicago.')
    return name


def address_of(path: str) -> str:
    """Where it opens once the server is started with its usual port."""
    return (settings.PUBLIC_URL or "http://localhost:8000") + path
