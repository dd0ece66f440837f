"""Why a change was not applied. Each is a ValidationError, so a form can show it."""

from django.core.exceptions import ValidationError

from scoring.card import Entry
from scoring.engine import Hand


class Conflict(ValidationError):
    """The card has changed since the author saw it. `entry` is the hand as it now stands."""

    status = 409

    def __init__(self, message: str, entry: Entry | None = None) -> None:
        super().__init__(message)
        self.entry = entry


class AlreadyScored(Conflict):
    """Another phone entered this same hand first, and the two agree."""


class HandsDiffer(Conflict):
    """The place on the card for the hand that was sent, `mine`, is taken or is gone."""

    def __init__(self, message: str, mine: Hand, entry: Entry | None = None) -> None:
        super().__init__(message, entry)
        self.mine = mine


class NeedsMending(ValidationError):
    """The change would make some hands invalid. `causes` maps each one's key to the reason."""

    def __init__(self, messages: list[str], causes: dict[str, str]) -> None:
        super().__init__(messages)
        self.causes = causes
