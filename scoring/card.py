"""The scorecard: a game's facts as they stand after some number of revisions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, Self

from scoring.engine import STANDARD, Hand, Row, Rules, Sheet
from scoring.results import Result, Status


@dataclass(frozen=True)
class Entry:
    """A hand on the card. Its key stays the same through every correction."""

    key: str
    hand: Hand
    dealer: int | None  # not known for an inserted hand
    opened: int  # the revision of its first bid
    revision: int  # the latest that changed it
    voided: bool = False
    corrected: bool = False
    inserted: bool = False
    late_bid: bool = False


@dataclass(frozen=True)
class InPlay:
    """The hand being played: its bids so far, and anything noted along the way."""

    hand: Hand = Hand()  # noqa: RUF009 (frozen)
    opened: int = 0
    closed_at: float | None = None  # when the last bid came in, as a timestamp
    late_bid: bool = False


@dataclass(frozen=True)
class Card:
    rules: Rules = STANDARD
    seats: tuple[int, ...] = ()  # four player ids, or none at all
    dealer: int = 0
    entries: tuple[Entry, ...] = ()  # voided ones included
    in_play: InPlay = InPlay()
    declared: Result | None = None
    declared_in: int = 0  # the latest revision that declared a result or took one back
    abandoned: bool = False
    revision: int = 0
    amended_in: int = 0  # the latest revision that was not plain bidding and scoring
    reshaped_in: int = 0  # the latest that changed the rules or the seats
    # An earlier card's sheet, so that replaying a game scores each hand only once.
    earlier_sheet: Sheet | None = field(default=None, compare=False, repr=False)

    @property
    def sides(self) -> tuple[set[int], set[int]]:
        return set(self.seats[::2]), set(self.seats[1::2])

    def crosses(self, other: "Card") -> bool:
        """Whether anyone is on one side here and on the other there."""
        return any(self.sides[side] & other.sides[1 - side] for side in (0, 1))

    @cached_property
    def standing(self) -> tuple[Entry, ...]:
        """The hands that are not void, in order. Hand 1 is the first of them."""
        return tuple(entry for entry in self.entries if not entry.voided)

    @cached_property
    def sheet(self) -> Sheet:
        """Continues `earlier_sheet`, unless the rules or one of its hands have changed since."""
        hands, sheet = [entry.hand for entry in self.standing], self.earlier_sheet
        if (
            sheet is None
            or sheet.rules != self.rules
            or [row.hand for row in sheet.rows] != hands[: len(sheet.rows)]
        ):
            sheet = Sheet(self.rules)
        return reduce(Sheet.after, hands[len(sheet.rows) :], sheet)

    @cached_property
    def rows(self) -> dict[str, Row]:
        """Each standing hand's row of the sheet, by its key."""
        return {entry.key: row for entry, row in zip(self.standing, self.sheet.rows, strict=True)}

    @property
    def last_key(self) -> str:
        return self.standing[-1].key if self.standing else ""

    def entry(self, key: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.key == key), None)

    def standing_at(self, key: str) -> str:
        """This hand's key or, if it is void, that of the nearest before it that stands."""
        standing = ""
        for entry in self.entries if key else ():
            standing = standing if entry.voided else entry.key
            if entry.key == key:
                break
        return standing

    @property
    def result(self) -> Result | None:
        if self.abandoned:
            return None
        if self.declared or not self.sheet.ended_by:
            return self.declared
        return Result.won_by(self.sheet.winner, self.sheet.totals, self.sheet.ended_by)

    @property
    def status(self) -> Status:
        if self.abandoned:
            return Status.ABANDONED
        return Status.FINISHED if self.result else Status.IN_PLAY

    @property
    def points(self) -> tuple[int | None, int | None]:
        """The result's, or else the running totals. A forfeit has none."""
        result = self.result
        return (result.points or (None, None)) if result else self.sheet.totals

    def bids_itself_after(self, hands: int) -> bool:
        """Whether the hand that comes after so many bids itself."""
        earlier = self.standing[:hands]
        return self.rules.first_hand_bids_itself and all(one.hand.misdeal for one in earlier)

    @classmethod
    def from_snapshot(cls, data: dict[str, Any], entries: Iterable[Entry], in_play: InPlay) -> Self:
        parts: dict[str, Any] = {
            "rules": Rules(**data["rules"]),
            "seats": tuple(data["seats"]),
            "entries": tuple(entries),
            "in_play": in_play,
            "declared": data["declared"] and Result.from_dict(data["declared"]),
        }
        return cls(**data | parts)

    def to_snapshot(self) -> dict[str, Any]:
        """Everything but the hands, which are stored as rows."""
        return {
            "rules": self.rules.to_dict(),
            "seats": list(self.seats),
            "dealer": self.dealer,
            "declared": self.declared and self.declared.to_dict(),
            "declared_in": self.declared_in,
            "abandoned": self.abandoned,
            "revision": self.revision,
            "amended_in": self.amended_in,
            "reshaped_in": self.reshaped_in,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        entries = (Entry(**_with_hand(entry)) for entry in data["entries"])
        return cls.from_snapshot(data, entries, InPlay(**_with_hand(data["in_play"])))

    def to_dict(self) -> dict[str, Any]:
        entries = [_flat(entry) for entry in self.entries]
        return self.to_snapshot() | {"entries": entries, "in_play": _flat(self.in_play)}


def _flat(holder: Entry | InPlay) -> dict[str, Any]:
    said = {name: value for name, value in vars(holder).items() if value is not False}
    return said | {"hand": holder.hand.to_dict()}


def _with_hand(data: dict[str, Any]) -> dict[str, Any]:
    """Reads what `to_dict` wrote, so the hand needs no checking."""
    facts: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in data["hand"].items()}
    return data | {"hand": Hand(**facts)}
