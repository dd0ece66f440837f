"""How a game came out. Each side has its own outcome, so a tie and a double forfeit differ."""

from dataclasses import dataclass
from typing import Any, Self

from django.db import models

from scoring.engine import Pair


class Status(models.TextChoices):
    IN_PLAY = "in_play"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Outcome(models.TextChoices):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"


WON = (Outcome.WIN, Outcome.FORFEIT_WIN)

# Values of `ended_by` for results that a person declares. The engine has its own.
FINAL_SCORE = "final_score"
FORFEIT = "forfeit"
RULING = "ruling"
WINNER_ONLY = "winner_only"  # from a sheet that has no scores

MOST_TOTAL = 100_000  # the largest declared score, plus or minus


@dataclass(frozen=True)
class Result:
    outcomes: tuple[Outcome, Outcome]
    points: Pair | None  # None for a forfeit or a winner alone, which count in no average
    ended_by: str

    @classmethod
    def won_by(cls, winner: int | None, points: Pair | None, ended_by: str) -> Self:
        """The result in which this side wins. A winner of None is a tie."""
        outcomes = {
            0: (Outcome.WIN, Outcome.LOSS),
            1: (Outcome.LOSS, Outcome.WIN),
            None: (Outcome.DRAW, Outcome.DRAW),
        }
        return cls(outcomes[winner], points, ended_by)

    @classmethod
    def final_score(cls, first: int, second: int) -> Self:
        winner = None if first == second else int(second > first)
        return cls.won_by(winner, (first, second), FINAL_SCORE)

    @classmethod
    def forfeit(cls, winner: int | None) -> Self:
        """The result in which this side wins by forfeit. A winner of None is a double forfeit."""
        first, second = (
            Outcome.FORFEIT_WIN if side == winner else Outcome.FORFEIT_LOSS for side in (0, 1)
        )
        return cls((first, second), None, FORFEIT)

    @classmethod
    def winner_only(cls, winner: int | None) -> Self:
        """The result of a game that was played, but whose score nobody kept. None is a tie."""
        return cls.won_by(winner, None, WINNER_ONLY)

    @property
    def by_forfeit(self) -> bool:
        return self.ended_by == FORFEIT

    @property
    def winner(self) -> int | None:
        return next((side for side, outcome in enumerate(self.outcomes) if outcome in WON), None)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        first, second = map(Outcome, data["outcomes"])
        return cls((first, second), data["points"] and tuple(data["points"]), data["ended_by"])

    def to_dict(self) -> dict[str, Any]:
        return {
            "outcomes": [outcome.value for outcome in self.outcomes],
            "points": self.points and list(self.points),
            "ended_by": self.ended_by,
        }
