"""The race for the playoffs, and who makes the cut in one way that it could end.

The order is that of `ranking.py`, followed only through the ties that straddle the cut.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from seasons.engine.records import Record

Side = tuple[int, ...]  # one team, or two players where partners rotate
Game = tuple[Side, Side]
BY_WINS = ("win_percentage", "wins")


@dataclass(frozen=True)
class Race:
    records: Mapping[int, Record]
    games: Sequence[Game]  # all that remain
    spots: int
    criteria: Sequence[str]
    min_games: int = 0
    withdrawn: frozenset[int] = frozenset()  # they count in tie-breaks, but take no spot

    @cached_property
    def contenders(self) -> frozenset[int]:
        return frozenset(self.records) - self.withdrawn

    @cached_property
    def games_of(self) -> dict[int, list[tuple[int, int]]]:
        """Each team's remaining games, as an index into `games` and the team's side."""
        found: dict[int, list[tuple[int, int]]] = {team: [] for team in self.records}
        for index, game in enumerate(self.games):
            for side, teams in enumerate(game):
                for team in teams:
                    found[team].append((index, side))
        return found

    @cached_property
    def meetings_left(self) -> Counter[tuple[int, int]]:
        pairs = [pair for home, away in self.games for pair in product(home, away)]
        return Counter([*pairs, *((away, home) for home, away in pairs)])

    @cached_property
    def meetings_played(self) -> Counter[tuple[int, int, str]]:
        """How many games a team has against a rival with each result: W, L or D."""
        return Counter(
            (team, rival, letter)
            for team, record in self.records.items()
            for seat in (record.opponents, record.their_partners)
            for letter, rival in zip(record.form, seat, strict=True)
            if rival
        )

    @cached_property
    def ranked(self) -> frozenset[int]:
        """Those who will have played the season's minimum. The rest are listed after them."""
        return frozenset(team for team in self.records if self._length(team) >= self.min_games)

    @cached_property
    def by_wins(self) -> dict[str, dict[int, list[float]]]:
        """For each of `BY_WINS`: each team's final value with 0, 1, 2… more wins."""
        found: dict[str, dict[int, list[float]]] = {criterion: {} for criterion in BY_WINS}
        for team, record in self.records.items():
            wins = range(record.wins, record.wins + len(self.games_of[team]) + 1)
            ties, length = record.draws / 2, self._length(team) or 1
            found["wins"][team] = list(wins)
            found["win_percentage"][team] = [(won + ties) / length for won in wins]
        return found

    def _length(self, team: int) -> int:
        return self.records[team].games + len(self.games_of[team])


class Cut(NamedTuple):
    sure: set[int]
    open: set[int]  # tied for the other spots, or waiting on points


@dataclass
class Finish:
    """One way that the remaining games could go."""

    race: Race
    winners: Sequence[int]  # the winning side of each game
    wins: Mapping[int, int]  # how many of those games each team won
    scores: Sequence[tuple[float, float]] | None = None  # winner's, then loser's; None if unknown

    def cut(self) -> Cut:
        race = self.race
        spots_left = race.spots - len(race.ranked & race.contenders)
        if spots_left < 0:
            return self._cut(set(race.ranked), race.spots)
        rest = self._cut(set(race.records) - race.ranked, spots_left)
        return Cut(rest.sure | (race.ranked & race.contenders), rest.open)

    def _cut(self, group: set[int], spots: int) -> Cut:
        contenders = group & self.race.contenders
        if not spots or len(contenders) <= spots:
            return Cut(contenders if spots else set(), set())
        for criterion in self.race.criteria:
            values = self._values(criterion, group)
            if len(values) < len(group):
                return _cut_on_points_to_come(contenders, values, spots)
            line = sorted((values[team] for team in contenders), reverse=True)[spots - 1]
            tied = {team for team in group if values[team] == line}
            if tied != group:
                above = {team for team in contenders if values[team] > line}
                rest = self._cut(tied, spots - len(above))
                return Cut(above | rest.sure, rest.open)
        return Cut(set(), contenders)

    def _values(self, criterion: str, group: set[int]) -> dict[int, float]:
        """Each team's final value, leaving out any that depends on unknown points."""
        if criterion in BY_WINS:
            values = self.race.by_wins[criterion]
            return {team: values[team][self.wins[team]] for team in group}
        if criterion == "head_to_head":
            return self._head_to_head(group)
        known = (team for team in group if self.scores or not self.race.games_of[team])
        return {team: self._points(criterion, team) for team in known}

    def _head_to_head(self, group: set[int]) -> dict[int, float]:
        race, values = self.race, {}
        for team in group:
            won, games = 0.0, 0
            for rival in group - {team}:
                wins, losses, ties = (race.meetings_played[team, rival, one] for one in "WLD")
                if not (met := wins + losses + ties + race.meetings_left[team, rival]):
                    return dict.fromkeys(group, 0)  # it counts only when all have met
                won, games = won + wins + ties / 2, games + met
            for index, side in race.games_of[team]:
                if self.winners[index] == side:
                    won += len(group.intersection(race.games[index][1 - side]))
            values[team] = won / games
        return values

    def _points(self, criterion: str, team: int) -> float:
        record, games = self.race.records[team], self.race.games_of[team]
        ours, theirs = float(record.points_for), float(record.points_against)
        if self.scores:
            for index, side in games:
                lost = self.winners[index] != side
                ours += self.scores[index][lost]
                theirs += self.scores[index][not lost]
        if criterion == "average_margin":
            return (ours - theirs) / (record.scored + len(games) or 1)
        return ours


def _cut_on_points_to_come(contenders: set[int], final: Mapping[int, float], spots: int) -> Cut:
    """A team with games to play could land anywhere. The others keep their `final` order."""
    cut = Cut(set(), contenders - final.keys())
    finished = contenders & final.keys()
    for team in finished:
        ahead = sum(final[rival] > final[team] for rival in finished)
        behind = sum(final[rival] < final[team] for rival in finished)
        if len(contenders) - behind <= spots:
            cut.sure.add(team)
        elif ahead < spots:
            cut.open.add(team)
    return cut
