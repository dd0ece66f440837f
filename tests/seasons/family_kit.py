"""A family's phone, its quick games, and the league that they become."""

import re
from urllib.parse import urlencode

from django.urls import reverse

from common.keys import new_key
from players.access import Actor
from players.models import League, Role
from scoring.engine import STANDARD
from scoring.models import Game
from seasons.actions.seasons import open_season
from seasons.models.any_four import ANY_FOUR
from tests import kit

SWEEP = [kit.hand([7, 1, 6, 1], 13)] * 4  # side 0 makes 13 four times: 520 to −80
GROUP = {"name": "The Sunday table", "username": "mom", "password": kit.PASSWORD}


def any_four_season(league=None, **fields):
    league = league or kit.make_league()
    return open_season(league, "All time", STANDARD, league.tonight(), **ANY_FOUR, **fields)


def game_at(response):
    assert response.status_code == 302, kit.words(response)
    return Game.objects.get(key=response.url.split("/")[2])


def start_on(phone, *names):
    seats = {f"player_{number}": name for number, name in enumerate(names, 1)}
    return game_at(phone.post("/", seats | {"rules": "standard", "request_key": new_key()}))


def play_on(phone, *names):
    """A quick game that the first and third names win."""
    keeper = Actor(Role.SCOREKEEPER, phone.phone_id, keeps=True)
    return kit.play(start_on(phone, *names), *SWEEP, by=keeper)


def names_screen(games, season=None):
    path = reverse("keep_standings_finish")
    if season:
        path = reverse("season_bring_finish", args=[season.league.key, season.pk])
    return f"{path}?{urlencode({'games': [game.key for game in games]}, doseq=True)}"


def answers(page, **said):
    """Form data that answers the page's questions: `answers(page, Momma="is mom")`."""
    form = page.context["form"]
    fields = {re.sub(r"Who is |\?", "", field.label): field.name for field in form}
    return {fields[name]: answer for name, answer in said.items()}


def keep_standings(phone, games, **data):
    """Returns the new league's season."""
    response = phone.post(names_screen(games), GROUP | data)
    assert response.status_code == 302, kit.words(response)
    return League.objects.get(key=response.url.split("/")[2]).seasons.get()
