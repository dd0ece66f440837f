"""What happened in one hand: the facts, with no scores."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Final, Literal

from scoring.engine.refusal import Refusal, quoted, suggestion

BOOKS: Final = 13
SIDES: Final = (0, 1)
NIL: Final = "nil"
BLIND_NIL: Final = "blind_nil"
MOST_POINTS: Final = 10_000
MOST_COUNT: Final = 1_000
MOST_HANDS: Final = 200
LONGEST_NOTE: Final = 500

Bid = int | Literal["nil", "blind_nil"] | None
Pair = tuple[int, int]


@dataclass(frozen=True)
class Hand:
    """One hand's bids and books. The fields are the keys of a hand in a game file.

    Tuples of four are indexed by seat, and tuples of two by side. None means "not given".
    """

    bids: tuple[Bid, ...] = (None,) * 4
    team_bids: tuple[int | None, ...] = (None, None)
    books: tuple[int | None, ...] = (None,) * 4
    team_books: tuple[int | None, ...] = (None, None)
    blind: tuple[bool, ...] = (False, False)
    reneges: tuple[int, ...] = (0, 0)
    adjust: tuple[int, ...] = (0, 0)
    note: str = ""
    misdeal: bool = False
    last: bool = False

    def nil_seats(self, side: int) -> tuple[int, ...]:
        return tuple(seat for seat in (side, side + 2) if self.bids[seat] in (NIL, BLIND_NIL))

    def contract(self, side: int) -> int:
        """The team bid, or the sum of the numeric bids. 0 for a side with two nils."""
        own = (bid for bid in self.bids[side::2] if isinstance(bid, int))
        return self.team_bids[side] or sum(own)

    def side_books(self, side: int) -> int:
        together = self.team_books[side]
        return sum(n or 0 for n in self.books[side::2]) if together is None else together

    def went_blind(self, side: int) -> bool:
        return self.blind[side] or BLIND_NIL in self.bids[side::2]

    @classmethod
    def from_dict(cls, data: Any) -> "Hand":
        """Reads a hand, checking types and ranges. `check_hand` checks it against the rules."""
        if not isinstance(data, dict):
            raise Refusal('A hand must be an object, such as {"misdeal": true}.')
        if data.get("misdeal") is True:
            return cls(misdeal=True)
        given = {
            key: _checked_value(key, value) for key, value in data.items() if value is not None
        }
        if "bids" in given:
            given["bids"] = tuple(NIL if bid == 0 else bid for bid in given["bids"])
        return cls(**given)

    def to_dict(self) -> dict[str, Any]:
        """The hand as a game file holds it, without the keys that are at their defaults."""
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, default in _DEFAULTS.items()
            if (value := getattr(self, name)) != default
        }


_DEFAULTS = {field.name: field.default for field in fields(Hand)}


def _between(low: int, high: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and low <= value <= high


def _is_books(value: Any) -> bool:
    return value is None or _between(0, BOOKS)(value)


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


_KEY_CHECKS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "bids": (
        lambda bid: bid in (NIL, BLIND_NIL) or _is_books(bid),
        'four bids, each 1 to 13, "nil" or "blind_nil"',
    ),
    "team_bids": (_is_books, "two contracts of at most 13"),
    "books": (_is_books, "four counts from 0 to 13"),
    "team_books": (_is_books, "two counts from 0 to 13"),
    "blind": (_is_flag, "two of true or false"),
    "reneges": (_between(0, MOST_COUNT), f"two counts from 0 to {MOST_COUNT:,}"),
    "adjust": (
        _between(-MOST_POINTS, MOST_POINTS),
        f"two whole numbers from -{MOST_POINTS:,} to {MOST_POINTS:,}",
    ),
    "note": (
        lambda note: isinstance(note, str) and len(note) <= LONGEST_NOTE,
        f"text of at most {LONGEST_NOTE} characters",
    ),
    "misdeal": (_is_flag, "true or false"),
    "last": (_is_flag, "true or false"),
}


def _checked_value(key: str, value: Any) -> Any:
    if key not in _KEY_CHECKS:
        advice = suggestion(key, _KEY_CHECKS) or f" The keys are {', '.join(_KEY_CHECKS)}."
        raise Refusal(f"{quoted(key)} is not a key of a hand.{advice}")
    fits, expected = _KEY_CHECKS[key]
    default = _DEFAULTS[key]
    if not isinstance(default, tuple):
        if fits(value):
            return value
    elif isinstance(value, list | tuple) and len(value) == len(default) and all(map(fits, value)):
        return tuple(value)
    raise Refusal(f'"{key}" must be {expected}, not {quoted(value)}.')
