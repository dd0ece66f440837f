"""The one error that the scorer raises, and the wording that its causes share."""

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
    """As a game file would spell it, cut short however long or deep it is."""
    text = ""
    for piece in json.JSONEncoder(default=str).iterencode(value):
        text += piece
        if len(text) > _LONGEST_QUOTE:
            return text[:_LONGEST_QUOTE] + "..."
    return text


def suggestion(word: object, known: Iterable[object]) -> str:
    """A sentence to add to a cause, where a known word is close to this one."""
    words = [one for one in known if isinstance(one, str)]
    close = isinstance(word, str) and get_close_matches(word[:_LONGEST_QUOTE].lower(), words, 1)
    return f' Did you mean "{close[0]}"?' if close else ""
