"""Who has clinched a playoff spot, and who is out. Neither answer is ever wrong.

A bound on each team's wins settles what it can. With few games left, a search settles the rest.
"""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from seasons.engine.race import BY_WINS, Finish, Race

MAX_EXACT_GAMES = 12

# For some teams, the fewest and the most of their remaining games that they are supposed to win.
Given = Mapping[int, tuple[int, int]]


class Marks(NamedTuple):
    clinched: frozenset[int]
    out: frozenset[int]


def marks(race: Race) -> Marks:
    return Marks(
        frozenset(team for team in race.contenders if is_in(race, team, {})),
        frozenset(team for team in race.records if is_out(race, team, {})),
    )


def is_in(race: Race, team: int, given: Given) -> bool:
    return team in race.contenders and not _Search(race, team, given, making_it=False).possible()


def is_out(race: Race, team: int, given: Given) -> bool:
    return team in race.withdrawn or not _Search(race, team, given, making_it=True).possible()


class _Search:
    """Looks for a finish in which the team could make the playoffs, or could miss them."""

    def __init__(self, race: Race, team: int, given: Given, *, making_it: bool) -> None:
        self.race, self.team, self.given, self.making_it = race, team, given, making_it
        self.wins = dict.fromkeys(race.records, 0)
        self.left = {one: len(games) for one, games in race.games_of.items()}
        self.winners = [0] * len(race.games)

    def possible(self) -> bool:
        race, rivals = self.race, set(self.race.records) - {self.team}
        if len(race.games) > MAX_EXACT_GAMES:
            return self._within_bound(*self._narrow(0, rivals, after_meetings=True))
        # Deciding the team's own games first narrows the bound soonest.
        own = dict(race.games_of[self.team])
        order = [(index, side if self.making_it else 1 - side) for index, side in own.items()]
        order += [(index, 0) for index in range(len(race.games)) if index not in own]
        return self._try(order, 0, rivals)

    def _try(self, undecided: list[tuple[int, int]], ahead: int, close: set[int]) -> bool:
        """Tries the winners of each game, which comes as its index and the side to try first."""
        if any(fewest > most for fewest, most in map(self._wins_range, self.given)):
            return False
        ahead, close = self._narrow(ahead, close)
        if not self._within_bound(ahead, close):
            return False
        if not undecided:
            sure, open_ = Finish(self.race, self.winners, self.wins).cut()
            return self.team in sure | open_ if self.making_it else self.team not in sure
        (index, first), *rest = undecided
        home, away = self.race.games[index]
        matters = any(one in close or one in self.given or one == self.team for one in home + away)
        for side in (first, 1 - first) if matters else (first,):
            self._count(index, side, 1)
            found = self._try(rest, ahead, close)
            self._count(index, side, -1)
            if found:
                return True
        return False

    def _count(self, index: int, winner: int, step: int) -> None:
        self.winners[index] = winner
        for side, teams in enumerate(self.race.games[index]):
            for team in teams:
                self.left[team] -= step
                self.wins[team] += step * (side == winner)

    def _narrow(
        self, ahead: int, close: set[int], after_meetings: bool = False
    ) -> tuple[int, set[int]]:
        """Drops the rivals that can no longer tie the team, and counts those who finish ahead.

        With `after_meetings`, a rival also wins or loses what the team's own results force on it.
        """
        race, team = self.race, self.team
        fewest, most = self._wins_range(team)
        worst, best = self._value(team, fewest, best=False), self._value(team, most, best=True)
        still_close = set()
        for rival in close:
            low, high = self._wins_range(rival)
            if after_meetings:
                meetings = race.meetings_left[team, rival]
                low = max(low, meetings - most)
                high = min(high, self.left[rival] - meetings + self.left[team] - fewest)
            if self._value(rival, low, best=False) > best:
                ahead += rival in race.contenders
            elif self._value(rival, high, best=True) >= worst:
                still_close.add(rival)
        return ahead, still_close

    def _within_bound(self, ahead: int, close: set[int]) -> bool:
        """Whether it is possible at all, were every close rival to fall behind, or to pass."""
        if self.making_it:
            return ahead < self.race.spots
        return ahead + len(close & self.race.contenders) >= self.race.spots

    def _wins_range(self, team: int) -> tuple[int, int]:
        low, high = self.wins[team], self.wins[team] + self.left[team]
        fewest, most = self.given.get(team, (low, high))
        return max(low, fewest), min(high, most)

    def _value(self, team: int, wins: int, *, best: bool) -> tuple[bool, float]:
        """What the team would be ranked on first, at its best or its worst."""
        race = self.race
        ranked, criterion = team in race.ranked, race.criteria[0]
        if criterion in BY_WINS:
            return ranked, race.by_wins[criterion][team][wins]
        if criterion == "total_points" and not race.games_of[team]:
            return ranked, race.records[team].points_for
        return ranked, inf if best else -inf
