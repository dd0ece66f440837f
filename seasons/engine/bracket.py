"""Single elimination for any number of teams.

A match is a place in the bracket, named by its round (from 1) and its slot (from 0, top to
bottom). The third-place game is slot 1 of the last round. A series is what has been played there.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Spot = tuple[int, int]
Teams = tuple[int | None, int | None]


@dataclass(frozen=True)
class Series:
    teams: tuple[int, int]
    best_of: int
    winners: tuple[int | None, ...] = ()  # of each finished game; None if neither team won
    overruled_for: int | None = None  # advances whatever the games say
    level_goes_to: int | None = None  # advances if the series ends tied

    @property
    def wins(self) -> tuple[int, int]:
        return self.winners.count(self.teams[0]), self.winners.count(self.teams[1])

    @property
    def over(self) -> bool:
        left = self.best_of - len(self.winners)
        return left <= 0 or abs(self.wins[0] - self.wins[1]) > left

    @property
    def winner(self) -> int | None:
        if self.overruled_for or not self.over:
            return self.overruled_for
        first, second = self.wins
        if first == second:
            return self.level_goes_to
        return self.teams[0 if first > second else 1]


@dataclass(frozen=True)
class Match:
    spot: Spot
    due: Teams  # the teams that the seeds and earlier results put here; None if not known yet
    feeders: tuple[Spot, ...]
    series: Series | None = None
    bye: bool = False

    @property
    def teams(self) -> Teams:
        return self.series.teams if self.series else self.due

    @property
    def in_conflict(self) -> bool:
        """Whether its games began without a team that now belongs here."""
        return any(team and team not in self.teams for team in self.due)

    @property
    def sound(self) -> bool:
        """Whether both teams are known, and any games here are between them."""
        return all(self.due) and not self.in_conflict

    @property
    def winner(self) -> int | None:
        if self.bye:
            return self.due[0]
        return self.series.winner if self.series and self.sound else None

    @property
    def loser(self) -> int | None:
        first, second = self.teams
        return self.winner and (second if self.winner == first else first)

    @property
    def level(self) -> bool:
        """Whether the series is over and tied."""
        return bool(self.series and self.sound and self.series.over and not self.winner)


def rounds_for(size: int) -> int:
    return (size - 1).bit_length()


def round_name(spot: Spot, size: int) -> str:
    to_go = rounds_for(size) - spot[0]
    if to_go == 0:
        return "Third place" if spot[1] else "Final"
    return {1: "Semi-final", 2: "Quarter-final"}.get(to_go, f"Round {spot[0]}")


def draw(
    seeds: Sequence[int], played: Mapping[Spot, Series], *, third_place: bool = False
) -> dict[Spot, Match]:
    """Builds every match, round by round. `seeds` are best first, and the best get the byes."""
    last = rounds_for(len(seeds))
    lines = [0]
    for _ in range(last):  # each seed meets its mirror, so the top two meet only in the final
        lines = [seed for line in lines for seed in (line, 2 * len(lines) - 1 - line)]

    matches: dict[Spot, Match] = {}
    for slot, (high, low) in enumerate(zip(lines[::2], lines[1::2], strict=True)):
        bye = low >= len(seeds)
        due: Teams = seeds[high], None if bye else seeds[low]
        matches[1, slot] = Match((1, slot), due, (), played.get((1, slot)), bye)
    for number in range(2, last + 1):
        for slot in range(2 ** (last - number)):
            upper, lower = matches[number - 1, 2 * slot], matches[number - 1, 2 * slot + 1]
            spot, due = (number, slot), (upper.winner, lower.winner)
            matches[spot] = Match(spot, due, (upper.spot, lower.spot), played.get(spot))
    if third_place and len(seeds) >= 4:
        spot, feeders = (last, 1), matches[last, 0].feeders
        upper, lower = (matches[feeder] for feeder in feeders)
        matches[spot] = Match(spot, (upper.loser, lower.loser), feeders, played.get(spot))
    return matches


def onward(matches: Mapping[Spot, Match], spots: Iterable[Spot]) -> set[Spot]:
    """These spots, and every one that they lead to."""
    reached = set(spots)
    for match in matches.values():
        if reached.intersection(match.feeders):
            reached.add(match.spot)
    return reached


def overturned(matches: Mapping[Spot, Match]) -> list[Match]:
    """Matches whose winner changed after the games that follow them had begun."""
    spots = {
        feeder
        for match in matches.values()
        for feeder, team in zip(match.feeders, match.due, strict=False)
        if team and team not in match.teams
    }
    return [matches[spot] for spot in sorted(spots)]
