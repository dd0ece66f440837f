"""Adds finished games up into each entrant's record.

A forfeit counts in wins and losses, and never in points or averages.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

# Home, away, their partners where partners rotate, each side's outcome, and each side's points.
# A plain tuple, as the database gives it, because a season may hold ten thousand.
Played = tuple[int, int, int | None, int | None, str, str, int | None, int | None]

LETTERS = {"win": "W", "forfeit_win": "W", "draw": "D", "loss": "L", "forfeit_loss": "L"}


@dataclass
class Record:
    """`wins` and `losses` include forfeits."""

    form: str = ""  # a letter for each game, oldest first
    forfeit_wins: int = 0
    forfeit_losses: int = 0
    points_for: int = 0
    points_against: int = 0
    scored: int = 0  # games that have points
    # Beside each letter of `form`: the opponent, and the opponent's partner or None.
    opponents: tuple[int, ...] = field(default=(), repr=False)
    their_partners: tuple[int | None, ...] = field(default=(), repr=False)

    @property
    def games(self) -> int:
        return len(self.form)

    @property
    def wins(self) -> int:
        return self.form.count("W")

    @property
    def losses(self) -> int:
        return self.form.count("L")

    @property
    def draws(self) -> int:
        return self.form.count("D")

    @property
    def win_percentage(self) -> float:
        """From 0 to 1. A tie is half a win."""
        return (self.wins + self.draws / 2) / self.games if self.form else 0.0

    @property
    def average_margin(self) -> float:
        return (self.points_for - self.points_against) / self.scored if self.scored else 0.0

    @property
    def won_lost(self) -> str:
        """Such as 6–2, or 6–2–1 with a tie."""
        return f"{self.wins}–{self.losses}" + (f"–{self.draws}" if self.draws else "")

    @property
    def streak(self) -> str:
        """Such as W3."""
        latest = self.form[-1:]
        return latest and f"{latest}{len(self.form) - len(self.form.rstrip(latest))}"

    @property
    def last_five(self) -> str:
        return self.form[-5:]

    def against(self, rivals: set[int]) -> "Record":
        """The record against these rivals. A game counts once for each of them who was in it."""
        met = [
            (letter, rival)
            for seat in (self.opponents, self.their_partners)
            for letter, rival in zip(self.form, seat, strict=True)
            if rival in rivals
        ]
        return Record(
            "".join(letter for letter, _ in met), opponents=tuple(rival for _, rival in met)
        )


def tally(games: Iterable[Played], records: Mapping[int, Record]) -> None:
    """Adds games, given oldest first, to the records of those who played them."""
    lines = defaultdict(list)
    for home, away, home_partner, away_partner, outcome_0, outcome_1, points_0, points_1 in games:
        lines[home].append(at_home := (outcome_0, points_0, points_1, away, away_partner))
        lines[away].append(visiting := (outcome_1, points_1, points_0, home, home_partner))
        if home_partner:
            lines[home_partner].append(at_home)
        if away_partner:
            lines[away_partner].append(visiting)

    for entrant, record in records.items():
        if entrant in lines:
            outcomes, ours, theirs, opponents, partners = zip(*lines[entrant], strict=True)
            record.form += "".join(map(LETTERS.__getitem__, outcomes))
            record.forfeit_wins += outcomes.count("forfeit_win")
            record.forfeit_losses += outcomes.count("forfeit_loss")
            record.points_for += sum(filter(None, ours))
            record.points_against += sum(filter(None, theirs))
            record.scored += len(ours) - ours.count(None)
            record.opponents += opponents
            record.their_partners += partners


def credit_unplayed_wins(record: Record, byes: int) -> None:
    """At a tournament a bye is a win, and it and a forfeit earn the team's average points."""
    unplayed = byes + record.forfeit_wins
    if record.scored:
        record.points_for += round(record.points_for * unplayed / record.scored)
        record.points_against += round(record.points_against * unplayed / record.scored)
        record.scored += unplayed
    record.form += "W" * byes
    record.opponents += (0,) * byes
    record.their_partners += (None,) * byes
