"""Puts the demo together, oldest part first."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from common.keys import new_key
from players.access import Actor
from players.actions.accounts import create_account
from players.actions.leagues import create_league
from players.models import League, Role, User
from players.phones import enrol_phone
from scoring.actions.quick import start_quick_game
from scoring.actions.tables import join_line, open_table
from scoring.engine import PRESETS
from scoring.models import Dispute, Game
from seasons.models import Season
from spadesleague.demo import past, present
from spadesleague.demo.clock import Clock
from spadesleague.demo.club import Club
from spadesleague.demo.family import add_family
from spadesleague.demo.hands import play_out
from spadesleague.demo.tournament import start_a_tournament
from tournaments.models import Tournament

NAME = "Corner Table Spades (made up)"
FAMILY_NAME = "The Sunday Table (made up)"
WEEKS_OLD = 20


@dataclass(frozen=True)
class Demo:
    league: League
    organiser: User
    password: str
    season: Season
    cup: Season  # closed, with playoffs
    mixer: Season
    imported: Season
    tonight: Game  # in play
    open_dispute: Dispute
    decided_dispute: Dispute
    tournament: Tournament  # under way
    quick_game: Game | None  # None where the server keeps league games only
    family: Season  # in a league of its own
    family_organizer: User  # with the same password


@transaction.atomic
def add_demo(time_zone: str = "UTC") -> Demo:
    """Each call adds a league and a family of its own, with the same cards dealt."""
    clock, password = Clock(), new_key()
    name, username = _unused_names(NAME, "demo")
    family_name, family_username = _unused_names(FAMILY_NAME, "sunday")
    with clock.running():
        clock.wait(weeks=-WEEKS_OLD - 1)
        organiser = create_account(username, password)
        club = Club(create_league(name, time_zone, organiser), clock)
        imported = past.import_a_season(club, WEEKS_OLD)
        cup = past.play_a_season_with_playoffs(club, WEEKS_OLD - 1)
        mixer = past.play_a_mixer(club, WEEKS_OLD - 9)
        season = present.play_until_tonight(club)
        tonight = present.start_tonight(club, season)
        present.plan_ahead(club, season)
        tournament = start_a_tournament(club)
        quick_game = _add_quick_game(club) if settings.QUICK_GAMES_OPEN else None
        family_organizer = create_account(family_username, password)
        family = add_family(clock, family_organizer, family_name, time_zone)
    club.league.refresh_from_db()
    decided, still_open = club.league.disputes.all()
    return Demo(
        league=club.league,
        organiser=organiser,
        password=password,
        season=season,
        cup=cup,
        mixer=mixer,
        imported=imported,
        tonight=tonight,
        open_dispute=still_open,
        decided_dispute=decided,
        tournament=tournament,
        quick_game=quick_game,
        family=family,
        family_organizer=family_organizer,
    )


def _unused_names(league: str, user: str) -> tuple[str, str]:
    """Commands find a league by its name, so a second demo gets a number."""
    names = ((f"{league} {n}", f"{user}{n}") if n > 1 else (league, user) for n in count(1))
    return next(
        (name, username)
        for name, username in names
        if not League.objects.filter(name=name).exists()
        and not User.objects.filter(username__iexact=username).exists()
    )


def _add_quick_game(club: Club) -> Game:
    club.clock.moment = club.clock.present - timedelta(minutes=20)
    phone, rules = HttpRequest(), PRESETS["black_350"]
    game = start_quick_game(phone, rules, ["Nana", "Uncle Ray", "Junior", "Auntie Flo"])
    keeper = Actor(Role.SCOREKEEPER, enrol_phone(phone), keeps=True)
    club.score(game, play_out(club.rng, rules, [0.8, 0.6])[:3], keeper)
    table = open_table(game)
    for pair in (("Tasha", "Dre"), ("Big Mike", "Little Mike")):
        join_line(table, pair)
    return game
