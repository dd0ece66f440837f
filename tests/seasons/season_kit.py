"""Seasons with schedules, and their pages."""

from datetime import timedelta

from django.urls import reverse

from common.keys import new_key
from scoring.engine import STANDARD
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from seasons.queries.standings import standings
from tests import kit

TEAMS = [
    Team(("Ann", "Cal"), "Aces"),
    Team(("Bea", "Dee"), "Books"),
    Team(("Eve", "Gus"), "Cuts"),
    Team(("Fay", "Hal"), "Deuces"),
]


def scheduled(teams=TEAMS, *, days_away=1, league=None, format="fixed", **settings):
    league = league or kit.make_league()
    first_night = league.tonight() + timedelta(days=days_away)
    return open_season(league, "Winter", STANDARD, first_night, teams, format=format, **settings)


def team(season, name):
    return next(entrant for entrant in season.entrants.all() if entrant.name == name)


def meeting(season, *names):
    return next(one for one in season.fixtures.all() if set(one.side_names) == set(names))


def phone(season, name):
    return kit.phone_of(season.league.players.get(name=name))


def season_url(name, season):
    return reverse(name, args=[season.league.key, season.pk])


def fixture_url(name, fixture, *more):
    return reverse(name, args=[fixture.season.league.key, fixture.pk, *more])


def seats(league, *names, **more):
    """A seats form as it is sent. A name that is not on the roster is a guest."""
    ids = dict(league.players.values_list("name", "pk"))
    data = {"request_key": new_key()}
    for seat, name in enumerate(names):
        data[f"seat_{seat}"] = ids.get(name, "guest")
        data[f"guest_{seat}"] = "" if name in ids else name
    return data | more


def records(season):
    """Wins, losses and draws by name."""
    season.league.refresh_from_db()
    return {
        r.name: (r.record.wins, r.record.losses, r.record.draws) for r in standings(season).rows
    }


def win(game):
    """Side 0 bids and takes all 13 until it is past 500."""
    return kit.play(game, *[kit.hand([7, 1, 6, 1], 13)] * 4)
