"""How long a format takes, and what would make it fit. Every series is taken at its full length."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil

from seasons.engine.knockout import Knockout, Side, Spot, knockout
from seasons.engine.waves import finish_times

FEWEST_TEAMS = 3
SHORTEST_GAME = 10  # minutes


@dataclass(frozen=True)
class Plan:
    """A format: rounds paired by record, a bracket, or rounds and then a bracket."""

    rounds: int = 0
    cut: int = 0  # the teams that go on to a bracket after the rounds
    double: bool = False
    third_place: bool = False
    reset_final: bool = False
    best_of: int = 1
    final_best_of: int = 1

    def bracket(self, teams: int) -> Knockout | None:
        size = min(self.cut, teams) if self.rounds else teams
        if size < 2:
            return None
        if self.double:
            return knockout(size, double=True, reset=self.reset_final)
        return knockout(size, third_place=self.third_place)

    def games_at(self, bracket: Knockout, spot: Spot) -> int:
        if bracket.pairings[spot].side == Side.THIRD_PLACE:
            return 1
        return self.final_best_of if spot[0] >= bracket.rounds else self.best_of

    def waves(self, teams: int, tables: int) -> int:
        """How many games' time the whole day takes."""
        return self.rounds * waves_a_round(teams, tables) + self.bracket_waves(teams, tables)

    def bracket_waves(self, teams: int, tables: int) -> int:
        if not (bracket := self.bracket(teams)):
            return 0
        ends = finish_times(bracket, tables, lambda spot: self.games_at(bracket, spot))
        return max(ends.values())

    def sure_games(self, teams: int) -> int:
        """The games that even the unluckiest team plays."""
        if self.rounds:
            return self.rounds - teams % 2 * ceil(self.rounds / teams)
        if teams == FEWEST_TEAMS and not self.double:  # the top seed plays only the final
            return (min(self.best_of, self.final_best_of) + 1) // 2
        return (1 + self.double) * (self.best_of + 1) // 2


@dataclass(frozen=True)
class Remedies:
    """Each would make a format fit on its own. None where no such change is enough."""

    tables: int | None
    minutes: int | None
    teams: int | None
    rounds: int | None


def waves_a_round(teams: int, tables: int) -> int:
    return ceil(teams // 2 / tables)


def remedies(plan: Plan, teams: int, tables: int, minutes: int, available: int) -> Remedies:
    """The smallest changes that end the day within `available` minutes."""

    def fits(plan: Plan = plan, teams: int = teams, tables: int = tables) -> bool:
        return plan.waves(teams, tables) * minutes <= available

    shorter = available // plan.waves(teams, tables)
    return Remedies(
        tables=_first(range(tables + 1, teams // 2 + 1), lambda n: fits(tables=n)),
        minutes=shorter if shorter >= SHORTEST_GAME else None,
        teams=_first(range(teams - 1, FEWEST_TEAMS - 1, -1), lambda n: fits(teams=n)),
        rounds=_first(range(plan.rounds - 1, 0, -1), lambda n: fits(replace(plan, rounds=n))),
    )


def _first(tries: range, fits: Callable[[int], bool]) -> int | None:
    return next(iter(tries[bisect_left(tries, True, key=fits) :]), None)
