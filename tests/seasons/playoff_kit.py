"""A season whose standings are known, and its playoffs."""

from datetime import UTC, datetime
from itertools import combinations

from seasons.actions.playoffs import confirm_seeds, plan_playoffs
from seasons.engine.bracket import rounds_for
from seasons.models import Entrant, Fixture, Playoff, Season
from seasons.queries.playoffs import Bracket
from tests import kit

NAMES = ("Aces", "Bags", "Cutters", "Deuces", "Eights", "Fives")
FIRST_ROUND = datetime(2026, 3, 6, 19, tzinfo=UTC)


def bracket_in(season):
    return Bracket(Playoff.objects.get(season=season))


def field_of(size, games=1, **plan):
    """A knockout with no season before it, seeded in the order of entry."""
    season = kit.make_season(kit.make_league(), format=Season.Format.FIXED)
    teams = Entrant.objects.bulk_create(
        Entrant(season=season, team_name=f"Team {number}") for number in range(size)
    )
    playoff = plan_playoffs(season, size, starts_at=FIRST_ROUND, **plan)
    confirm_seeds(season, [team.pk for team in teams], playoff.lengths(games, games), fixed=True)
    return season


class Ladder:
    """Each team has beaten every one after it in the alphabet."""

    def __init__(self, size=4, format=Season.Format.FIXED):
        self.league = kit.make_league()
        self.season = kit.make_season(self.league, format=format)
        self.teams = {name: kit.make_entrant(self.season, name) for name in NAMES[:size]}
        self.games = {
            (home, away): kit.season_game(self.teams[home], self.teams[away], (500, 300))
            for home, away in combinations(self.teams, 2)
        }
        self.address = [self.league.key, self.season.pk]

    def seed(self, *names, best_of=None, **plan):
        plan_playoffs(self.season, len(names), starts_at=FIRST_ROUND, **plan)
        seeds = [self.teams[name].pk for name in names]
        confirm_seeds(self.season, seeds, best_of or [1] * rounds_for(len(names)))
        return self

    def fixtures(self):
        """Those in the bracket, by their teams."""
        in_bracket = Fixture.objects.filter(season=self.season, playoff_slot__isnull=False)
        return {f"{fixture.home} vs. {fixture.away}": fixture for fixture in in_bracket}

    def play(self, match, result=(500, 300)):
        fixture = self.fixtures()[match]
        number = fixture.played.count() + 1
        return kit.season_game(fixture.home, fixture.away, result, fixture=fixture, number=number)
