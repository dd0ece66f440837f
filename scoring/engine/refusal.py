"""The one error that the scorer raises, and helpers for wording its messages."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 60


class Refusal(ValueError):
    """Something that cannot be scored. `hand` counts from 1, and is None for the rules."""

    def __init__(self, cause: str, hand: int | None = None) -> None:
        super().__init__(f"Hand {hand}: {cause}" if hand else cause)
        self.cause = cause
        self.hand = hand


def quoted(value: object) -> str:
    """The value as JSON, for a message. A long or deeply nested value is cut short."""
    text = ""
    for piece in json.JSONEncoder(default=str).iterencode(value):
        text += piece
        if len(text) > _LONGEST_QUOTE:
            return text[:_LONGEST_QUOTE] + "..."
    return text


def suggestion(word: object, known: Iterable[object]) -> str:
    """A "Did you mean" sentence if a known word is close to this one, or else ""."""
    words = [one for one in known if isinstance(one, str)]
    close = isinstance(word, str) and get_close_matches(word[:_LONGEST_QUOTE].lower(), words, 1)
    return f' Did you mean "{close[0]}"?' if close else ""
