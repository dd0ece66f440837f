"""The made-up people, their phones, and how they play a game."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from random import Random

from django.http import HttpRequest

from players.access import Actor
from players.actions.claims import pick_name
from players.actions.roster import add_players
from players.models import League, Player, Role
from players.phones import enrol_phone
from scoring import changes
from scoring.actions.games import revise
from scoring.engine import Hand
from scoring.models import Game
from seasons.actions.games import start_fixture
from seasons.actions.teams import Team
from seasons.models import Fixture
from spadesleague.demo.clock import Clock
from spadesleague.demo.hands import play_out

SEED = 6
SKILLS = {
    Team(("Ann", "Cal"), "Book Club"): 1.0,
    Team(("Bea", "Dee"), "Big Joker"): 0.85,
    Team(("Marcus", "Renée"), "Nil Nation"): 0.7,
    Team(("Otis", "Pearl"), "Board Members"): 0.6,
    Team(("Imani", "Theo"), "Sandbaggers"): 0.45,
    Team(("Luis", "Mei"), "Two Possibles"): 0.35,
    Team(("Gus", "Nadia"), "Cut Once"): 0.2,
    Team(("Hal", "Yvonne"), "Deuces Wild"): 0.0,
}
TEAMS = list(SKILLS)
SUBSTITUTE = "Jo"


class Club:
    """The first of each pair has joined on a phone. The other names are left for visitors."""

    def __init__(self, league: League, clock: Clock) -> None:
        self.league, self.clock, self.rng = league, clock, Random(SEED)
        self.tonight = league.night_of(clock.present)
        post = league.organisers.get()
        self.organiser = Actor(Role.ORGANISER, organiser_id=post.pk)
        names = [*(name for team in TEAMS for name in team.names), SUBSTITUTE]
        self.players = dict(zip(names, add_players(league, names), strict=True))
        self.phones: dict[int, str] = {}
        for team in TEAMS:
            player, phone = self.players[team.names[0]], enrol_phone(HttpRequest())
            pick_name(league, player, phone)
            self.phones[player.pk] = phone

    def weeks_ago(self, weeks: int) -> date:
        return self.tonight - timedelta(weeks=weeks)

    def set_clock(self, night: date, hour: int) -> None:
        self.clock.moment = datetime.combine(night, time(hour), self.league.zone)

    def actor_among(self, players: Sequence[Player]) -> Actor:
        """Returns an actor for the first of these players who has joined on a phone."""
        player = next(player for player in players if player.pk in self.phones)
        return Actor(Role.PLAYER, self.phones[player.pk], player.pk)

    def keeper(self, players: Sequence[Player]) -> Actor:
        return self.actor_among(players).but(role=Role.SCOREKEEPER, keeps=True)

    def skills(self, fixture: Fixture) -> list[float]:
        skill = {name: value for team, value in SKILLS.items() for name in team.names}
        return [sum(skill[one.name] for one in side) / 2 for side in sides_of(fixture)]

    def deal(self, fixture: Fixture, planted: Mapping[int, Hand] | None = None) -> list[Hand]:
        return play_out(self.rng, fixture.rules, self.skills(fixture), planted)

    def start_match(self, fixture: Fixture, seats: Sequence[Player] = ()) -> Game:
        self.clock.wait(minutes=self.rng.uniform(1, 6))
        home, away = sides_of(fixture)
        return start_fixture(
            fixture, by=self.actor_among(home + away), players=seats, dealer=self.rng.randrange(4)
        )

    def score(self, game: Game, hands: Sequence[Hand], by: Actor | None = None) -> None:
        by = by or self.keeper(game.players[::2] + game.players[1::2])
        for hand in hands:
            self.clock.wait(seconds=self.rng.randint(40, 80))
            if not hand.misdeal:
                self.bid(game, hand, by)
                self.clock.wait(seconds=self.rng.randint(130, 220))
            revise(game, changes.score(hand, follows=game.card.last_key), by=by)

    def bid(self, game: Game, hand: Hand, by: Actor) -> None:
        taps = {
            f"{name}.{place}": bid
            for name in ("bids", "team_bids")
            for place, bid in enumerate(getattr(hand, name))
            if bid is not None
        }
        revise(game, changes.bid(taps, follows=game.card.last_key), by=by)

    def play(self, fixture: Fixture, planted: Mapping[int, Hand] | None = None) -> Game:
        game = self.start_match(fixture)
        self.score(game, self.deal(fixture, planted))
        return game


def sides_of(fixture: Fixture) -> list[list[Player]]:
    return [[player for entrant in side for player in entrant.players] for side in fixture.sides]
