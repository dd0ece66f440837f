"""A knockout with its teams and results filled in. `knockout.py` has the blank bracket.

A match is a spot in the bracket. A series is what has been played there.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from seasons.engine.knockout import Knockout, Place, Source, knockout, seed_lines
from seasons.engine.knockout import Spot as Spot
from seasons.engine.knockout import rounds_for as rounds_for

Teams = tuple[int | None, int | None]


@dataclass(frozen=True)
class Series:
    teams: tuple[int, int]
    best_of: int
    winners: tuple[int | None, ...] = ()  # of each finished game; None if neither team won
    overruled_for: int | None = None  # advances whatever the games say
    level_goes_to: int | None = None  # advances if the series ends tied
    in_play: bool = False  # one of its games is unfinished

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
    forfeited_by: int | None = None  # a team that withdrew before this was decided
    needed: bool = True  # False for a reset final once the final has settled it
    held: bool = False  # it follows a match whose changed winner awaits a ruling

    @property
    def teams(self) -> Teams:
        return self.series.teams if self.series else self.due

    @property
    def in_conflict(self) -> bool:
        """Whether its games began without a team that now belongs here, or were not needed."""
        if not self.series:
            return False
        return not self.needed or any(team and team not in self.teams for team in self.due)

    @property
    def sound(self) -> bool:
        """Whether both teams are known, and any games here are between them."""
        return all(self.due) and self.needed and not self.held and not self.in_conflict

    @property
    def winner(self) -> int | None:
        if self.bye:
            return self.due[0]
        if not (self.series or self.forfeited_by) or not self.sound:
            return None
        if self.series and not self.forfeited_by:
            return self.series.winner
        return self.due[self.due[0] == self.forfeited_by]

    @property
    def loser(self) -> int | None:
        (first, second), winner = self.teams, self.winner
        return winner and (second if winner == first else first)

    @property
    def level(self) -> bool:
        """Whether the series is over and tied."""
        return bool(self.series and self.sound and self.series.over and not self.winner)

    @property
    def playable(self) -> bool:
        """Whether its teams should be playing it: it is ready to start, or under way."""
        return self.sound and not self.winner and not self.level


def round_name(spot: Spot, size: int) -> str:
    """A round of single elimination as exports spell it. Pages use `Knockout.names`."""
    to_go = rounds_for(size) - spot[0]
    if to_go == 0:
        return "Third place" if spot[1] else "Final"
    return {1: "Semi-final", 2: "Quarter-final"}.get(to_go, f"Round {spot[0]}")


def draw(
    seeds: Sequence[int], played: Mapping[Spot, Series], *, third_place: bool = False
) -> dict[Spot, Match]:
    """Fills in single elimination, with a match for each bye as well."""
    matches = fill(knockout(len(seeds), third_place=third_place), seeds, played)
    for slot, seed in enumerate(seed_lines(len(seeds))[::2]):
        matches.setdefault((1, slot), Match((1, slot), (seeds[seed - 1], None), (), bye=True))
    return dict(sorted(matches.items()))


def fill(
    bracket: Knockout,
    seeds: Sequence[int],
    played: Mapping[Spot, Series],
    withdrawn: Collection[int] = (),
) -> dict[Spot, Match]:
    """Every match that is really played. `seeds` are best first; `withdrawn` teams forfeit."""
    matches: dict[Spot, Match] = {}

    def team_from(source: Source) -> int | None:
        if source.spot:
            return matches[source.spot].loser if source.loser else matches[source.spot].winner
        return source.seed and seeds[source.seed - 1]

    for spot, pairing in bracket.pairings.items():
        home, away = pairing.sources
        due, series = (team_from(home), team_from(away)), played.get(spot)
        # A seed's feeder in the second round is its bye, so that feeders line up with teams.
        feeders = (home.spot or (1, 2 * spot[1]), away.spot or (1, 2 * spot[1] + 1))
        match = Match(spot, due, feeders if spot[0] > 1 else (), series)
        if pairing.if_needed and due[1] and due[1] == matches[bracket.final].due[0]:
            match = replace(match, needed=False)
        gone = [team for team in due if team and team in withdrawn]
        if gone and match.sound and not (series and (series.winner or series.in_play)):
            match = replace(match, forfeited_by=_first_to_leave(gone, spot, played))
        matches[spot] = match

    if in_doubt := {match.spot for match in overturned(matches)}:
        for spot in onward(matches, in_doubt) - in_doubt:
            if matches[spot].playable:
                matches[spot] = replace(matches[spot], held=True)
    return matches


def _first_to_leave(gone: list[int], spot: Spot, played: Mapping[Spot, Series]) -> int:
    """Which withdrawn team forfeits here. Of two, it is not one that went on to play later."""
    if len(gone) == 1:
        return gone[0]
    later = {team for at, series in played.items() if at[0] > spot[0] for team in series.teams}
    return gone[0] if gone[-1] in later else gone[-1]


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
        _origin(matches, feeder, team, match.teams)
        for match in matches.values()
        if match.in_conflict
        for feeder, team in zip(match.feeders, match.due, strict=False)
        if team and (team not in match.teams or not match.needed)
    }
    return [matches[spot] for spot in sorted(spots) if spot in matches]


def _origin(matches: Mapping[Spot, Match], feeder: Spot, team: int, played_on: Teams) -> Spot:
    """The match that sent a team on in another's place, looking back past any forfeits."""
    match = matches.get(feeder)
    if match and match.forfeited_by and match.feeders and not set(match.due) & set(played_on):
        earlier = match.feeders[match.due.index(team)]
        if earlier in matches:  # and so not a bye
            return _origin(matches, earlier, team, played_on)
    return feeder


def deciding_match(bracket: Knockout, matches: Mapping[Spot, Match]) -> Match:
    """The match whose winner is the champion: the final, or its reset unless that is not needed."""
    reset = matches[bracket.reset] if bracket.reset else None
    return reset if reset and (reset.needed or reset.series) else matches[bracket.final]


def places(bracket: Knockout, matches: Mapping[Spot, Match]) -> dict[int, Place]:
    """The final place of each team that has finished, the best first."""
    last = deciding_match(bracket, matches)
    found = [(last.winner, Place(1, 1)), (last.loser, Place(2, 2))]
    if third := matches.get((bracket.rounds, 1)):
        found += [(third.winner, Place(3, 3)), (third.loser, Place(4, 4))]
    found += [(matches[spot].loser, place) for spot, place in bracket.loser_places.items()]
    return {team: place for team, place in sorted(found, key=lambda one: one[1]) if team}
