"""Forms for one hand's bids and books, used by the scorecard, corrections and disputes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from django import forms

from common.fields import NoteField
from scoring.engine import BLIND_NIL, BOOKS, NIL, SIDES, Hand, Refusal, Rules
from scoring.engine.checks import check_hand
from scoring.engine.hand import MOST_COUNT, MOST_POINTS
from scoring.models import Game
from scoring.play import tapped
from scoring.scorecard.keypad import Keypad, clashes

SEATS = range(4)
# The fields that can be filled in before the books, and the part of a hand that each sets.
IN_PLAY_FIELDS = {
    **{f"bid{seat}": f"bids.{seat}" for seat in SEATS},
    **{f"team{side}": f"team_bids.{side}" for side in SIDES},
    **{f"blind{side}": f"blind.{side}" for side in SIDES},
    **{f"renege{side}": f"reneges.{side}" for side in SIDES},
    **{f"adjust{side}": f"adjust.{side}" for side in SIDES},
    "note": "note",
    "last": "last",
}


class CountField(forms.IntegerField):
    def __init__(self, low: int, high: int, what: str) -> None:
        message = f"{what} must be a whole number from {low:,} to {high:,}."
        errors = dict.fromkeys(["invalid", "min_value", "max_value"], message)
        super().__init__(min_value=low, max_value=high, required=False, error_messages=errors)


class BidField(forms.Field):
    def to_python(self, value: Any) -> int | str | None:
        if value in self.empty_values or value in (NIL, BLIND_NIL):
            return value or None
        if value not in map(str, range(1, BOOKS + 1)):
            raise forms.ValidationError("A bid is nil, or a number from 1 to 13.")
        return int(value)


class InPlayForm(forms.Form):
    """The hand in play, as far as it has been entered. Every field is optional."""

    bid0, bid1, bid2, bid3 = (BidField(required=False) for _ in SEATS)
    team0, team1 = (CountField(0, BOOKS, "A contract") for _ in SIDES)
    blind0, blind1 = (forms.BooleanField(required=False) for _ in SIDES)
    renege0, renege1 = (CountField(0, MOST_COUNT, "A count of reneges") for _ in SIDES)
    adjust0, adjust1 = (CountField(-MOST_POINTS, MOST_POINTS, "An adjustment") for _ in SIDES)
    note = NoteField(required=False)
    last = forms.BooleanField(required=False)

    def taps(self, names: Iterable[str] = IN_PLAY_FIELDS) -> dict[str, Any]:
        counts = ("renege0", "renege1", "adjust0", "adjust1")
        data = self.cleaned_data | {name: self.cleaned_data[name] or 0 for name in counts}
        return {IN_PLAY_FIELDS[name]: data[name] for name in names if name in IN_PLAY_FIELDS}


class HandForm(InPlayForm):
    """A whole hand. Once valid, `hand` is what was entered. Draw it with `scoring/keys.html`.

    The `hand` argument gives the initial values. `rules` are the game's unless given.
    """

    split = CountField(0, BOOKS, "A side's books")  # side 0's
    books0, books1, books2, books3 = (CountField(0, BOOKS, "A player's books") for _ in SEATS)
    misdeal = forms.CharField(required=False)  # "pass" also moves the deal on

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        game: Game,
        hand: Hand | None = None,
        rules: Rules | None = None,
        bids_itself: bool = False,
        dealer: int | None = None,
        **options: Any,
    ) -> None:
        self.game, self.rules = game, rules or game.card.rules
        self.hand = hand or Hand()
        self.bids_itself, self.dealer = bids_itself, dealer
        self.each_books = game.each_books or None not in self.hand.books
        options["initial"] = field_values(self.hand) | options.get("initial", {})
        super().__init__(data, **options)

    @cached_property
    def keypad(self) -> Keypad:
        values = {name: self[name].value() for name in self.fields}
        return Keypad(self.rules, self.game.names, self.game.side_names, self.dealer, values)

    @property
    def clashes(self) -> str:
        return json.dumps(clashes(self.rules), separators=(",", ":"))

    @property
    def key_prefix(self) -> str:
        return self.add_prefix("")

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if data["misdeal"]:
            self.hand = Hand(misdeal=True)
            return
        unused = ("bid", "team", "blind") if self.bids_itself else ()
        hand = tapped(Hand(), self.taps(n for n in IN_PLAY_FIELDS if not n.startswith(unused)))
        if self.rules.team_bidding:
            doubled = [side for side in SIDES if len(hand.nil_seats(side)) == 2]
            hand = tapped(hand, {f"team_bids.{side}": 0 for side in doubled})
        if data["split"] is not None:
            hand = tapped(hand, self._books(hand, [data["split"], BOOKS - data["split"]]))
        if any(hand.adjust) and not hand.note:
            raise forms.ValidationError("An adjustment needs a reason. Say what it is for.")
        try:
            check_hand(self.rules, hand, bids_itself=self.bids_itself)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.cause) from None
        self.hand = hand

    def _books(self, hand: Hand, split: Sequence[int]) -> dict[str, Any]:
        taps: dict[str, Any] = {"team_books": split}
        for side in SIDES:
            seats = (side, side + 2) if self.each_books else hand.nil_seats(side)
            own = {seat: self.cleaned_data[f"books{seat}"] for seat in seats}
            given = [books for books in own.values() if books is not None]
            # If only one partner's books are given, the other took the rest of the side's.
            rest = split[side] - given[0] if len(given) == 1 and given[0] <= split[side] else None
            taps |= {f"books.{seat}": rest if n is None else n for seat, n in own.items()}
        return taps


def field_values(hand: Hand) -> dict[str, Any]:
    """The fields' values that would give this hand. Empty ones are left out."""
    values: dict[str, Any] = {"misdeal": "same"} if hand.misdeal else {}
    for name, place in IN_PLAY_FIELDS.items():
        fact, _, index = place.partition(".")
        if value := getattr(hand, fact)[int(index)] if index else getattr(hand, fact):
            values[name] = value
    if hand.side_books(0) + hand.side_books(1):
        values["split"] = hand.side_books(0)
    return values | {f"books{seat}": n for seat, n in enumerate(hand.books) if n is not None}
