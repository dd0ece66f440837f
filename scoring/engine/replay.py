"""A whole game: each hand scored in turn, until one ends it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from scoring.engine.checks import blind_refusal, check_hand
from scoring.engine.counts import counts
from scoring.engine.hand import BOOKS, SIDES, Hand, Pair
from scoring.engine.refusal import Refusal
from scoring.engine.rules import Rules
from scoring.engine.side import SideScore, score_side, score_unbid_side


@dataclass(frozen=True, slots=True)
class Row:
    """One hand on the sheet, with the totals and bags as they stood after it."""

    number: int
    hand: Hand
    sides: tuple[SideScore, SideScore]
    totals: Pair
    bags: Pair
    counted: bool = True
    bid_itself: bool = False

    @property
    def points(self) -> Pair:
        return self.sides[0].points, self.sides[1].points


@dataclass(frozen=True)
class Sheet:
    """A game's score sheet: a row for each hand, and how the game stands after the last."""

    rules: Rules
    rows: tuple[Row, ...] = ()
    totals: Pair = (0, 0)
    bags: Pair = (0, 0)
    sets: Pair = (0, 0)
    set_streaks: Pair = (0, 0)
    played: int = 0  # counted hands, less misdeals
    time_called: bool = False
    winner: int | None = None
    ended_by: str | None = None
    warnings: tuple[str, ...] = ()
    reneges: Pair = (0, 0)

    @property
    def next_bids_itself(self) -> bool:
        return self.rules.first_hand_bids_itself and not self.played

    def after(self, hand: Hand) -> "Sheet":
        """This sheet with one more hand on it. Raises Refusal."""
        number = len(self.rows) + 1
        try:
            check_hand(self.rules, hand, bids_itself=self.next_bids_itself)
        except Refusal as refusal:
            raise Refusal(refusal.cause, number) from None
        if self.winner is not None or hand.misdeal:
            idle = SideScore(bags=self.bags[0]), SideScore(bags=self.bags[1])
            row = Row(number, hand, idle, self.totals, self.bags, counted=self.winner is None)
            return replace(self, rows=(*self.rows, row))

        us, them = sides = self._score(hand)
        totals = self.totals[0] + us.points, self.totals[1] + them.points
        row = Row(number, hand, sides, totals, (us.bags, them.bags), True, self.next_bids_itself)
        sheet = Sheet(
            self.rules,
            rows=(*self.rows, row),
            totals=totals,
            bags=row.bags,
            sets=(self.sets[0] + us.was_set, self.sets[1] + them.was_set),
            set_streaks=(
                self.set_streaks[0] + 1 if us.was_set else 0,
                self.set_streaks[1] + 1 if them.was_set else 0,
            ),
            played=self.played + 1,
            time_called=self.time_called or hand.last,
            warnings=self.warnings + self._warnings(hand, number),
            reneges=(self.reneges[0] + hand.reneges[0], self.reneges[1] + hand.reneges[1]),
        )
        return sheet.judged(hand)

    def _score(self, hand: Hand) -> tuple[SideScore, SideScore]:
        if self.next_bids_itself:
            hand = _without_bids(hand)
        count = counts(self.rules, hand, bids_itself=self.next_bids_itself)
        us, them = (
            score_unbid_side(self.rules, hand, side, count=count[side])
            if self.next_bids_itself
            else score_side(self.rules, hand, side, count=count[side], bags_before=self.bags[side])
            for side in SIDES
        )
        return us, them

    def _warnings(self, hand: Hand, number: int) -> tuple[str, ...]:
        if self.next_bids_itself:
            has_bids = hand != _without_bids(hand)
            return (f"Hand {number} bids itself, so its bids are not used.",) if has_bids else ()
        return tuple(
            f"Hand {number}: {why}"
            for side in SIDES
            if hand.went_blind(side) and (why := blind_refusal(self.rules, self.totals, side))
        )

    def judged(self, hand: Hand) -> "Sheet":
        """This sheet with its winner set, if the hand just scored ends the game.

        Only the first ending that applies is used. If it applies to both sides and their totals
        are tied, play goes on.
        """
        rules, totals = self.rules, self.totals
        at_limit = self.time_called or 0 < rules.hand_limit <= self.played
        favored = {
            "renege": [1 - s for s in SIDES if self._out_on_reneges(s, hand)],
            "boston": [s for s in SIDES if rules.boston_wins and hand.side_books(s) == BOOKS],
            "sets": [1 - s for s in SIDES if self._at_set_limit(s)],
            "floor": [1 - s for s in SIDES if rules.floor is not None and totals[s] <= rules.floor],
            "target": [s for s in SIDES if totals[s] >= rules.target],
            "limit": list(SIDES) if at_limit else [],
        }
        for ended_by, sides in favored.items():
            if len(sides) == 2 and totals[0] == totals[1]:
                break
            if sides:
                return replace(self, winner=max(sides, key=totals.__getitem__), ended_by=ended_by)
        return self

    def _out_on_reneges(self, side: int, hand: Hand) -> bool:
        one_is_enough = self.rules.renege == "game" and hand.reneges[side] > 0
        return one_is_enough or 0 < self.rules.renege_limit <= self.reneges[side]

    def _at_set_limit(self, side: int) -> bool:
        return (
            0 < self.rules.set_limit <= self.sets[side]
            or 0 < self.rules.set_streak_limit <= self.set_streaks[side]
        )


def replay(rules: Rules, hands: Iterable[Hand]) -> Sheet:
    return reduce(Sheet.after, hands, Sheet(rules))


def refusals(rules: Rules, hands: Iterable[Hand]) -> list[Refusal]:
    """Every hand that these rules refuse, where `replay` stops at the first."""
    found = []
    bids_itself = rules.first_hand_bids_itself
    for number, hand in enumerate(hands, 1):
        try:
            check_hand(rules, hand, bids_itself=bids_itself)
        except Refusal as refusal:
            found.append(Refusal(refusal.cause, number))
        bids_itself = bids_itself and hand.misdeal
    return found


def _without_bids(hand: Hand) -> Hand:
    return replace(hand, bids=Hand.bids, team_bids=Hand.team_bids, blind=Hand.blind)
