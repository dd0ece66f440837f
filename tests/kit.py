"""People, leagues and games for tests."""

import re
from datetime import date
from functools import reduce
from html import unescape

from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from common.keys import new_key
from players.access import HOST, Actor
from players.actions.leagues import make_secrets
from players.models import Claim, League, Organiser, Phone, Player, Role, User
from players.phones import PHONE_COOKIE, phone_id
from scoring import changes
from scoring.actions.games import revise, start_game
from scoring.card import Card
from scoring.engine import STANDARD, Hand
from scoring.fold import after
from scoring.models import Game, Keeper
from scoring.results import Result
from scoring.signals import results_changed
from seasons.models import Entrant, Season, SeasonGame

NAMES = ("Ann", "Bea", "Cal", "Dee")  # Ann & Cal are side 0
PASSWORD = "big joker little joker"


def new_phone():
    """A test client with a phone's cookie. Its row's id is `.phone_id`."""
    client = Client()
    client.COOKIES = {PHONE_COOKIE: new_key()}
    client.cookies.load(client.COOKIES)
    client.phone_id = Phone.objects.create(id=phone_id(client)).pk
    return client


def make_league(name="Friday Night Spades", names=(*NAMES, "Eve", "Fay", "Gus", "Hal"), **fields):
    league = League.objects.create(name=name, **fields)
    make_secrets(league)
    Player.objects.bulk_create(Player(league=league, name=name) for name in names)
    return league


def players_of(league, *names):
    return [league.players.get(name=name) for name in names or NAMES]


def phone_of(player):
    """A phone that holds this player's name. `.actor` is who actions take it for."""
    client = new_phone()
    Claim.objects.create(
        phone_id=client.phone_id, league=player.league, player=player, approved_at=timezone.now()
    )
    client.actor = Actor(Role.PLAYER, client.phone_id, player.pk)
    return client


def organiser_of(league, name="Olga", player=None):
    """A signed-in organizer's client, with `.user` and `.actor`."""
    client = new_phone()
    client.user = User.objects.create_user(f"{name.lower()}-{new_key()}", password=PASSWORD)
    post = Organiser.objects.create(league=league, user=client.user, name=name, player=player)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    client.actor = Actor(Role.ORGANISER, None, player and player.pk, post.pk)
    return client


def keeper_of(game, client=None):
    """Gives a phone the pad."""
    client = client or new_phone()
    Keeper.objects.create(game=game, phone_id=client.phone_id)
    was = getattr(client, "actor", Actor())
    client.actor = was.but(role=Role.SCOREKEEPER, phone_id=client.phone_id, keeps=True)
    return client


def quick_game(rules=STANDARD, names=NAMES, **fields):
    players = [Player.objects.create(name=name) for name in names]
    return start_game(rules, players, by=HOST, **fields)


def league_game(league, rules=STANDARD, names=NAMES, **fields):
    return start_game(rules, players_of(league, *names), by=HOST, league=league, **fields)


def hand(bids, books, **more):
    """`hand([4, 3, 3, 2], 8)`: four bids or two, then side 0's books or all four players'."""
    facts = {"bids" if len(bids) == 4 else "team_bids": bids}
    facts |= {"team_books": [books, 13 - books]} if isinstance(books, int) else {"books": books}
    return Hand.from_dict(facts | more)


def play(game, *hands, by=HOST):
    for one in hands:
        revise(game, changes.score(one, follows=game.card.last_key), by=by)
    return game


def make_season(league, name="Winter", rules=STANDARD, first_night=date(2026, 1, 2), **fields):
    return Season.objects.create(
        league=league, name=name, options=rules.to_dict(), first_night=first_night, **fields
    )


def make_entrant(season, team_name="", players=(), **fields):
    first, second = [*(players_of(season.league, *players) if players else ()), None, None][:2]
    return Entrant.objects.create(
        season=season, team_name=team_name, first=first, second=second, **fields
    )


def season_game(home, away, result=None, *, fixture=None, number=1, **fields):
    """Between two teams. `result` is a Result or two scores; without one the game is in play."""
    season = home.season
    seats = [home.first, away.first, home.second, away.second]
    game = start_game(
        season.rules,
        seats if all(seats) else (),
        by=HOST,
        result=Result.final_score(*result) if isinstance(result, tuple) else result,
        league=season.league,
        team_0=home.team_name,
        team_1=away.team_name,
        **fields,
    )
    SeasonGame.objects.create(
        game=game, season=season, home=home, away=away, fixture=fixture, number=number
    )
    results_changed.send(Game, games=Game.objects.filter(pk=game.pk))
    return game


def folded(made):
    """The card that these changes add up to, from nothing."""
    return reduce(after, made, Card())


def words(response):
    """A page as it is read."""
    return " ".join(unescape(strip_tags(re.sub("</t[dh]>", " ", response.text))).split())


def at(route, game_or_league, *more):
    return reverse(route, args=[game_or_league.key, *more])


def correct_score(game, *points):
    result = Result.final_score(*points)
    revise(game, changes.declare(result, replaces=game.card.declared_in), by=HOST)
