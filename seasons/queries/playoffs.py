"""The bracket, worked out from the confirmed seeds and the results."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import inf
from typing import NamedTuple

from scoring.results import FORFEIT, WON, Status
from seasons.engine.bracket import Match, Series, Spot, deciding_match, fill, onward, places
from seasons.engine.knockout import Knockout, Place
from seasons.models import Fixture, Playoff, Ruling, Season, SeasonGame, Seed
from seasons.queries.standings import Row, counted_games, standings, standings_from


def playoff_of(season: Season) -> Playoff | None:
    return getattr(season, "playoff", None)


def bracket_of(season: Season) -> "Bracket | None":
    """The season's bracket, or None until the seeds are confirmed."""
    playoff = playoff_of(season)
    return Bracket(playoff) if playoff and playoff.confirmed_at else None


def in_seeding_order(rows: Iterable[Row], preferred: list[int]) -> list[int]:
    """Entrant ids by rank. Among tied teams, those in `preferred` come first, in its order."""
    position = {entrant: index for index, entrant in enumerate(preferred)}
    return [row.id for row in sorted(rows, key=lambda r: (r.rank or inf, position.get(r.id, inf)))]


def proposed_seeds(rows: Iterable[Row], size: int, absent: Collection[int] = ()) -> list[int]:
    return [row.id for row in rows if not row.withdrawn and row.id not in absent][:size]


class Stored(NamedTuple):
    """The columns of a playoff match that the bracket needs. They load faster than its model."""

    pk: int
    home: int
    away: int
    games: int
    starts_at: datetime
    on_hold: bool


@dataclass
class Bracket:
    """A season's playoffs. It caches what it reads, so make a new one after any write."""

    playoff: Playoff

    @cached_property
    def blank(self) -> Knockout:
        return self.playoff.blank

    @cached_property
    def names(self) -> dict[int, str]:
        """Each team's name, by entrant id."""
        entrants = self.playoff.season.entrants.select_related("first", "second")
        return {entrant.pk: entrant.name for entrant in entrants}

    @cached_property
    def rows(self) -> dict[int, Row]:
        """The standings used for seeding. In an open season, games after seeding are left out."""
        season, confirmed_at = self.playoff.season, self.playoff.confirmed_at
        if season.is_open and confirmed_at:
            before = counted_games(season).filter(created_at__lte=confirmed_at)
            table = standings_from(season, before)
        else:
            table = standings(season)
        return {row.id: row for row in table.rows}

    @cached_property
    def _all_seeds(self) -> list[Seed]:
        return list(self.playoff.seeds.order_by("number"))

    @cached_property
    def seeds(self) -> list[Seed]:
        return [seed for seed in self._all_seeds if seed.number]

    @cached_property
    def seeded(self) -> list[int]:
        return [seed.entrant_id for seed in self.seeds]

    @cached_property
    def passed_over(self) -> list[int]:
        return [seed.entrant_id for seed in self._all_seeds if not seed.number]

    @cached_property
    def earned(self) -> list[int]:
        """The seeds that today's standings give, keeping the organizer's own choices."""
        if self.playoff.fixed_seeds:
            return self.seeded
        out = {*self.passed_over, *(row.id for row in self.rows.values() if row.withdrawn)}
        rows = [row for row in self.rows.values() if row.id in self.seeded or row.id not in out]
        by_place = sorted(self.seeds, key=lambda seed: seed.place or 0)
        order = in_seeding_order(rows, [seed.entrant_id for seed in by_place])
        earned = dict(zip(by_place, order, strict=False))
        return [earned.get(seed, seed.entrant_id) for seed in self.seeds]

    @property
    def seeds_moved(self) -> bool:
        """Whether the standings now give other seeds, which the organizer has not declined."""
        return self.earned not in (self.seeded, [seed.declined_id for seed in self.seeds])

    @cached_property
    def forfeiting(self) -> set[int]:
        return {seed.entrant_id for seed in self.seeds if seed.forfeits}

    @cached_property
    def due_to_forfeit(self) -> set[int]:
        """Seeded teams that withdrew, and any that came back after others had played on."""
        withdrawn = self.playoff.seeds.filter(number__gt=0, entrant__withdrawn_at__isnull=False)
        out = set(withdrawn.values_list("entrant", flat=True))
        for team in self.forfeiting - out:
            given_up = {spot for spot, one in self.matches.items() if one.forfeited_by == team}
            if (onward(self.matches, given_up) - given_up) & self.played.keys():
                out.add(team)
        return out

    @cached_property
    def stored(self) -> dict[Spot, Stored]:
        fixtures = self.playoff.season.fixtures.filter(playoff_slot__isnull=False).order_by()
        rows = fixtures.values_list("playoff_round", "playoff_slot", *Stored._fields)
        return {(row[0], row[1]): Stored(*row[2:]) for row in rows}

    @cached_property
    def fixtures(self) -> dict[Spot, Fixture]:
        return {
            (fixture.playoff_round, fixture.playoff_slot): fixture
            for fixture in self.playoff.season.fixtures.filter(playoff_slot__isnull=False)
            if fixture.playoff_round and fixture.playoff_slot is not None
        }

    @cached_property
    def rulings(self) -> list[Ruling]:
        return list(self.playoff.rulings.select_related("organiser", "player", "fixture"))

    @cached_property
    def games(self) -> dict[int, list[SeasonGame]]:
        """By match id, in order, without the abandoned."""
        links = SeasonGame.objects.filter(fixture__in=self.fixtures.values())
        links = links.not_abandoned().order_by("number")
        games = defaultdict(list)
        for link in links.select_related("game").defer("game__snapshot"):
            games[link.fixture_id or 0].append(link)
        return dict(games)

    @cached_property
    def played(self) -> dict[Spot, Series]:
        ruled = {(ruling.fixture_id, ruling.kind): ruling.winner_id for ruling in self.rulings}
        links = self.playoff.season.games.filter(fixture__playoff_slot__isnull=False)
        results = links.not_abandoned().order_by("number")
        winners: dict[int | None, list[int | None]] = {}
        in_play = set()
        for pk, home, away, status, outcome_0, outcome_1 in results.values_list(
            "fixture", "home", "away", "game__status", "game__outcome_0", "game__outcome_1"
        ):
            so_far = winners.setdefault(pk, [])
            if status == Status.FINISHED:
                so_far.append(home if outcome_0 in WON else away if outcome_1 in WON else None)
            else:
                in_play.add(pk)
        return {
            spot: Series(
                (row.home, row.away),
                row.games,
                tuple(winners[row.pk]),
                overruled_for=ruled.get((row.pk, Ruling.Kind.STANDS)),
                level_goes_to=ruled.get((row.pk, Ruling.Kind.THROUGH)),
                in_play=row.pk in in_play,
            )
            for spot, row in self.stored.items()
            if row.pk in winners
        }

    @cached_property
    def matches(self) -> dict[Spot, Match]:
        """Every match that is really played, in the order of their numbers."""
        return self.drawn_with(self.seeded)

    def drawn_with(self, seeds: list[int]) -> dict[Spot, Match]:
        return fill(self.blank, seeds, self.played, self.forfeiting)

    def fed_by(self, spot: Spot) -> set[Spot]:
        """The stored matches that come just before this one, looking back past any forfeits."""
        return {
            found
            for feeder in self.blank.pairings[spot].feeders
            for found in ({feeder} if feeder in self.stored else self.fed_by(feeder))
        }

    def upset_by(self, seeds: list[int]) -> list[Spot]:
        """The matches already begun that these seeds would give to other teams."""
        return [
            spot
            for spot, match in self.drawn_with(seeds).items()
            if match.in_conflict and not (self.seeds and self.matches[spot].in_conflict)
        ]

    def seeds_without(self, team: int) -> list[int]:
        """The seeds with the next best team in place of this one, or none if that cannot be."""
        out = {*self.seeded, *self.passed_over}
        next_best = [] if self.playoff.fixed_seeds else proposed_seeds(self.rows.values(), 1, out)
        seeds = [one for one in self.seeded if one != team] + next_best
        possible = next_best and len(seeds) == self.playoff.size and not self.upset_by(seeds)
        return seeds if possible else []

    @property
    def seeds_to_follow(self) -> bool:
        """Whether the seeds moved and can be updated without affecting a match already begun."""
        return self.seeds_moved and not self.upset_by(self.earned)

    @cached_property
    def unsettled(self) -> list[Match]:
        """Matches not yet begun whose row is missing, has other teams, or should not exist."""
        return [
            match
            for spot, match in self.matches.items()
            if not match.series and not _is_current(self.stored.get(spot), match)
        ]

    @cached_property
    def holds_to_change(self) -> dict[int, bool]:
        """By id, the matches whose `on_hold` is out of date, with what it should be."""
        changes = {}
        for spot, row in self.stored.items():
            match = self.matches[spot]
            on_hold = bool(match.series and (match.forfeited_by or not match.sound))
            if on_hold != row.on_hold:
                changes[row.pk] = on_hold
        return changes

    @property
    def out_of_date(self) -> bool:
        """Whether anything stored has yet to follow the results."""
        forfeits_changed = self.due_to_forfeit != self.forfeiting
        return bool(
            self.seeds_to_follow or forfeits_changed or self.unsettled or self.holds_to_change
        )

    @property
    def final(self) -> Match:
        """The match that names the champion: the final, or its reset."""
        return deciding_match(self.blank, self.matches)

    @property
    def champion(self) -> int | None:
        return self.final.winner

    @cached_property
    def places(self) -> dict[int, Place]:
        """The final place of each team that has finished, the best first."""
        return places(self.blank, self.matches)

    @property
    def done(self) -> set[Spot]:
        """The matches that are decided, or not needed."""
        return {spot for spot, match in self.matches.items() if match.winner or not match.needed}

    @property
    def ready(self) -> list[Match]:
        """The matches whose next game can start, the longest road ahead first."""
        playable = (match for match in self.matches.values() if match.playable)
        idle = (match for match in playable if not (match.series and match.series.in_play))
        return sorted(idle, key=lambda match: self.blank.priority[match.spot])

    def name_of(self, spot: Spot) -> str:
        return self.blank.names[spot]

    def state(self, spot: Spot) -> str:
        """How a match stands, in a few words. It is empty for one that has yet to begin."""
        match = self.matches[spot]
        if match.in_conflict or match.level or match.held:
            return "Waiting for a ruling"
        if match.forfeited_by:
            return "By forfeit"
        if not match.needed:
            return "Not needed"
        if not match.series:
            return "If needed" if spot == self.blank.reset and not match.sound else ""
        games = [link.game for link in self.games.get(self.stored[spot].pk, [])]
        if any(game.reopened for game in games):
            return "Reopened"
        if not match.sound:
            return "Waiting for an earlier round"
        if not match.winner:
            return "In play" if match.series.in_play else f"Game {len(games) + 1} next"
        if match.series.overruled_for or match.series.wins[0] == match.series.wins[1]:
            return "By ruling"
        return "By forfeit" if games and games[-1].ended_by == FORFEIT else "Finished"


def _is_current(row: Stored | None, match: Match) -> bool:
    """A match that has not begun has a row while it can be played, and only then."""
    if not match.playable:
        return row is None
    return row is not None and (row.home, row.away) == match.due
