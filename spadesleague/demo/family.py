"""A made-up family of five. Their quick games became standings, and they play on Sundays."""

from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from players.access import Actor
from players.models import Player, Role, User
from players.phones import enrol_phone
from scoring import changes
from scoring.actions.games import revise, start_game
from scoring.engine import PRESETS
from scoring.models import Game
from seasons.actions.bringing import keep_standings
from seasons.actions.games import start_open_game
from seasons.actions.whos_here import set_present
from seasons.models import Season
from seasons.queries.whos_here import tonight_in
from spadesleague.demo.clock import Clock
from spadesleague.demo.hands import play_out

SEED = 5
RULES = PRESETS["black_350"]
SKILLS = {"Mom": 0.9, "Momma": 0.9, "Grandpa": 0.8, "Dad": 0.4, "Keisha": 0.6, "Jay": 0.2}
QUICK_GAMES = [("Mom", "Dad", "Keisha", "Jay"), ("Grandpa", "Momma", "Jay", "Dad")]
GAMES_A_SUNDAY = 3


def add_family(clock: Clock, user: User, name: str, time_zone: str) -> Season:
    """Three Sundays on Mom's phone, the first of quick games. All five are here tonight."""
    rng, phone, zone = Random(SEED), enrol_phone(HttpRequest()), ZoneInfo(time_zone)
    keeper = Actor(Role.SCOREKEEPER, phone, keeps=True)
    day = clock.present.astimezone(zone).date() - timedelta(days=2)
    last_sunday = datetime.combine(day - timedelta(days=day.isoweekday() % 7), time(15), zone)

    def play(game: Game) -> Game:
        skills = [sum(SKILLS[one] for one in game.names[side::2]) / 2 for side in (0, 1)]
        for hand in play_out(rng, RULES, skills):
            clock.wait(minutes=rng.uniform(3, 5))
            revise(game, changes.score(hand, follows=game.card.last_key), by=keeper)
        clock.wait(minutes=5)
        return game

    clock.moment = last_sunday - timedelta(weeks=2)
    games = [
        play(start_game(RULES, [Player.objects.create(name=one) for one in names], by=keeper))
        for names in QUICK_GAMES
    ]
    season = keep_standings(user, phone, name, time_zone, games, {"momma": "Mom"}, plays_as="Mom")
    everyone = list(season.league.roster)
    keeper = keeper.but(player_id=season.league.roster.get(name="Mom").pk)
    for weeks_ago in (1, 0):
        clock.moment = last_sunday - timedelta(weeks=weeks_ago)
        set_present(season, everyone)
        for _ in range(GAMES_A_SUNDAY):
            next_game = tonight_in(season).next_game
            assert next_game
            play(start_open_game(season, next_game.seats, by=keeper))
    clock.moment = clock.present
    set_present(season, everyone)
    return season
