"""Made-up leagues for the benchmark to ask about."""

import random
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from players.access import HOST, Actor
from players.actions.leagues import create_league
from players.actions.roster import add_players
from players.keys import new_key
from players.live import touch_league
from players.models import Claim, Phone, Player, Role
from players.phones import hashed
from scoring import changes
from scoring.actions.games import revise, start_game
from scoring.engine import STANDARD, Hand
from scoring.models import Game, Revision, Seat
from scoring.results import Result
from seasons.models import Entrant, Season, SeasonGame

TEAMS = 30
LONG_GAME = STANDARD.but(target=5000)  # so that no game ends before its fifteenth hand
_BATCH = 2000
_dice = random.Random(13)


def random_hand() -> Hand:
    books = _dice.randint(4, 9)
    return Hand(bids=tuple(_dice.randint(2, 4) for _ in range(4)), team_books=(books, 13 - books))


def fields_of(hand: Hand) -> dict[str, Any]:
    return {f"bid{seat}": bid for seat, bid in enumerate(hand.bids)} | {"split": hand.team_books[0]}


class League:
    """Thirty pairs, and a phone that holds each player's name."""

    @transaction.atomic
    def __init__(self, name: str) -> None:
        league = create_league(name, "America/Chicago")
        players = add_players(league, [f"Player {number}" for number in range(2 * TEAMS)])
        self.season = Season.objects.create(
            league=league,
            name="Made up",
            options=STANDARD.to_dict(),
            first_night=(timezone.now() - timedelta(weeks=20)).date(),
        )
        self.teams = Entrant.objects.bulk_create(
            Entrant(season=self.season, first=first, second=second)
            for first, second in zip(players[::2], players[1::2], strict=True)
        )
        self.secrets = {player.pk: new_key() for player in players}
        for player_id, secret in self.secrets.items():
            phone = Phone.objects.create(id=hashed(secret))
            Claim.objects.create(
                phone=phone, league=league, player_id=player_id, approved_at=timezone.now()
            )

    def secret_at(self, game: Game, seat: int) -> str:
        """The cookie of a seated player's phone. Seat 0 keeps the score."""
        return self.secrets[game.card.seats[seat]]

    @transaction.atomic
    def table(self, hands: int) -> Game:
        """A game in play, with every bid and hand entered as at a table."""
        home, away, players = self._draw()
        keeper = Actor(Role.SCOREKEEPER, hashed(self.secrets[players[0].pk]), players[0].pk)
        game = start_game(LONG_GAME, players, by=keeper, league=self.season.league)
        SeasonGame.objects.create(game=game, season=self.season, home=home, away=away)
        for _ in range(hands):
            score(game, random_hand())
        return game

    @transaction.atomic
    def add_results(self, count: int, *, hands: int) -> None:
        """Copies of one game's card, so that rows are of a real size, each with its own score."""
        model = self.table(hands)
        revise(model, changes.declare(Result.final_score(500, 0), replaces=0), by=HOST)
        for done in range(1, count, _BATCH):
            self._copy(model, min(_BATCH, count - done))
        touch_league(self.season.league_id)

    def change_a_result(self) -> None:
        game = Game.objects.filter(league=self.season.league, status="finished").earliest("pk")
        revise(game, changes.declare(_random_result(), replaces=game.card.declared_in), by=HOST)

    def _copy(self, model: Game, count: int) -> None:
        draws = [self._draw() for _ in range(count)]
        games = Game.objects.bulk_create(_copy_of(model) for _ in draws)
        pairs = list(zip(games, draws, strict=True))
        SeasonGame.objects.bulk_create(
            SeasonGame(game=game, season=self.season, home=home, away=away)
            for game, (home, away, _) in pairs
        )
        Seat.objects.bulk_create(
            Seat(game=game, number=number, player=player)
            for game, (_, _, players) in pairs
            for number, player in enumerate(players)
        )
        Revision.objects.bulk_create(
            Revision(game=game, number=1, kind="start", data={}, role=Role.HOST) for game in games
        )

    def _draw(self) -> tuple[Entrant, Entrant, list[Player]]:
        home, away = _dice.sample(self.teams, 2)
        return (
            home,
            away,
            [one for pair in zip(home.players, away.players, strict=True) for one in pair],
        )


def score(game: Game, hand: Hand) -> None:
    revise(game, changes.score(hand, follows=game.card.last_key), by=HOST)


def _random_result() -> Result:
    points = [_dice.randint(500, 560), _dice.randint(-100, 499)]
    return Result.final_score(*_dice.sample(points, 2))


def _copy_of(model: Game) -> Game:
    result = _random_result()
    game = Game(league_id=model.league_id, snapshot=model.snapshot, status=model.status)
    game.played_at = game.ended_at = timezone.now() - timedelta(minutes=_dice.randrange(200_000))
    game.outcome_0, game.outcome_1 = result.outcomes
    game.points_0, game.points_1 = result.points or (0, 0)
    return game
