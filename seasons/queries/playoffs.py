"""The bracket, worked out from the confirmed seeds and the results."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf

from scoring.results import WON, Status
from seasons.engine.bracket import Match, Series, Spot, draw, round_name, rounds_for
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


@dataclass
class Bracket:
    """A season's playoffs. It caches what it reads, so make a new one after any write."""

    playoff: Playoff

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
        return {
            spot: Series(
                (fixture.home_id, fixture.away_id),
                fixture.games,
                tuple(_winner(link) for link in links if link.game.status == Status.FINISHED),
                overruled_for=ruled.get((fixture.pk, Ruling.Kind.STANDS)),
                level_goes_to=ruled.get((fixture.pk, Ruling.Kind.THROUGH)),
            )
            for spot, fixture in self.fixtures.items()
            if (links := self.games.get(fixture.pk))
        }

    @cached_property
    def matches(self) -> dict[Spot, Match]:
        return self.drawn_with(self.seeded)

    def drawn_with(self, seeds: list[int]) -> dict[Spot, Match]:
        return draw(seeds, self.played, third_place=self.playoff.third_place)

    def upset_by(self, seeds: list[int]) -> list[Spot]:
        """The matches already begun that these seeds would give to other teams."""
        return [
            spot
            for spot, match in self.drawn_with(seeds).items()
            if match.in_conflict and not (self.seeds and self.matches[spot].in_conflict)
        ]

    @property
    def seeds_to_follow(self) -> bool:
        """Whether the seeds moved and can be updated without affecting a match already begun."""
        return self.seeds_moved and not self.upset_by(self.earned)

    @property
    def unsettled(self) -> list[Match]:
        """Matches not yet begun whose match is missing, has other teams, or should not exist."""
        return [
            match
            for spot, match in self.matches.items()
            if not match.series and not _fixture_is_current(self.fixtures.get(spot), match)
        ]

    @property
    def final(self) -> Match:
        return self.matches[rounds_for(self.playoff.size), 0]

    def name_of(self, spot: Spot) -> str:
        return round_name(spot, self.playoff.size)


def _winner(link: SeasonGame) -> int | None:
    if link.game.outcome_0 in WON:
        return link.home_id
    return link.away_id if link.game.outcome_1 in WON else None


def _fixture_is_current(fixture: Fixture | None, match: Match) -> bool:
    """A match has a match once both its teams are known, and not before."""
    if not match.sound:
        return fixture is None
    return fixture is not None and (fixture.home_id, fixture.away_id) == match.due
