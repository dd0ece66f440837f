"""Ratings: openskill's Plackett-Luce model, over a league's games in the order played."""

from array import array
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from stats.games import FinishedGame, Lineup

PROVISIONAL_UNDER = 5  # rated games
START = 1500
POINTS_PER_MU = 20

_MODEL = PlackettLuce()
_NEWCOMER = (_MODEL.mu, _MODEL.sigma)
_RANKS: dict[int | None, list[float]] = {0: [0, 1], 1: [1, 0], None: [0, 0]}

Units = tuple[str, ...]  # the slugs of players, or of a team with none


class Rating(NamedTuple):
    points: int
    games: int  # of whichever of its players has fewest

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_UNDER


class RatingChange(NamedTuple):
    game: FinishedGame
    points: int  # the rating after the game
    change: int


class _Step(NamedTuple):
    chairs: Units  # side 0's two, then side 1's
    winner: int | None
    after: "array[float]"  # each chair's mu and sigma


class Ratings:
    def __init__(self, games: Iterable[FinishedGame], earlier: "Ratings | None" = None) -> None:
        """Rates the games, reusing `earlier`'s work up to the first game that has changed."""
        self._games: list[FinishedGame] = []
        self._steps: list[_Step] = []
        self._skills: dict[str, tuple[float, float]] = {}
        self._counts: Counter[str] = Counter()
        known = iter(earlier._steps if earlier else ())
        for game in games:
            home, away = map(_chairs, game.lineups)
            if not home or not away or set(home) & set(away):
                continue
            step = next(known, None)
            if not step or (step.chairs, step.winner) != (home + away, game.winner):
                known, step = iter(()), self._rate(home, away, game.winner)
            self._games.append(game)
            self._steps.append(step)
            skills = zip(step.after[::2], step.after[1::2], strict=True)
            self._skills.update(zip(step.chairs, skills, strict=True))
            self._counts.update(set(step.chairs))

    def of(self, units: Units) -> Rating:
        mus = [self._skills.get(unit, _NEWCOMER)[0] for unit in units]
        return Rating(_points(mus), min(self._counts[unit] for unit in units))

    def history(self, units: Units) -> list[RatingChange]:
        """The rating after each game that any of these units played."""
        mus = dict.fromkeys(units, _MODEL.mu)
        moves: list[RatingChange] = []
        for game, step in zip(self._games, self._steps, strict=True):
            if not mus.keys().isdisjoint(step.chairs):
                mus |= {u: step.after[2 * n] for n, u in enumerate(step.chairs) if u in mus}
                points = _points(mus.values())
                moves.append(
                    RatingChange(game, points, points - (moves[-1].points if moves else START))
                )
        return moves

    def chance(self, ours: Units, theirs: Units) -> float:
        """The probability that `ours` wins. A single unit counts as both partners."""
        return _MODEL.predict_win([self._team((ours * 2)[:2]), self._team((theirs * 2)[:2])])[0]

    def _team(self, units: Units) -> list[PlackettLuceRating]:
        return [_MODEL.rating(*self._skills.get(unit, _NEWCOMER)) for unit in units]

    def _rate(self, home: Units, away: Units, winner: int | None) -> _Step:
        sides = _MODEL.rate([self._team(home), self._team(away)], ranks=_RANKS[winner])
        after = [value for side in sides for one in side for value in (one.mu, one.sigma)]
        return _Step(home + away, winner, array("d", after))


@lru_cache(maxsize=2_000)
def _chairs(lineup: Lineup) -> Units:
    """openskill adds up a side's skills, so a team with no players sits in both its chairs."""
    return tuple(sorted([who.slug for who in lineup.people * 2][:2]))


def _points(mus: Iterable[float]) -> int:
    return round(START + POINTS_PER_MU * (fmean(mus) - _MODEL.mu))
