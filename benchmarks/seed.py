"""Creates the made-up leagues that the benchmark measures."""

import random
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from common.batch import Batch
from common.keys import new_key
from players.access import HOST, Actor
from players.actions.leagues import create_league
from players.actions.roster import add_players
from players.live import touch_league
from players.models import Claim, Phone, Player, Role
from players.phones import hashed
from scoring import changes
from scoring.actions.games import RESULT_FIELDS, revise, show_card, start_game
from scoring.actions.hands import hand_rows, save_hands
from scoring.card import Card
from scoring.engine import STANDARD, Hand, Sheet
from scoring.fold import after
from scoring.models import Game, Revision, Seat
from scoring.results import Result, Status
from seasons.actions.schedule import draw_schedule
from seasons.models import Entrant, Fixture, Season, SeasonGame

TEAMS = 30
GAMES_PER_WEEK = 45  # three rounds a night
_BATCH = 2000
_OVERBID = (-1, -1, 0, 0, 1)
_random = random.Random(13)

Played = tuple[Game, list[changes.Change]]  # a game, and the changes to store after its start


def random_hand() -> Hand:
    """Each side bids about what it takes."""
    books = _random.randint(4, 9)
    ours, theirs = (max(took + _random.choice(_OVERBID), 4) for took in (books, 13 - books))
    bids = ours // 2, theirs // 2, ours - ours // 2, theirs - theirs // 2
    return Hand(bids=bids, team_books=(books, 13 - books))


def next_hand(sheet: Sheet) -> Hand:
    """Returns a random hand that does not end the game."""
    while sheet.after(hand := random_hand()).ended_by:
        pass
    return hand


def fields_of(hand: Hand) -> dict[str, Any]:
    return {f"bid{seat}": bid for seat, bid in enumerate(hand.bids)} | {"split": hand.team_books[0]}


def score(game: Game) -> None:
    revise(game, changes.score(next_hand(game.card.sheet), follows=game.card.last_key), by=HOST)


def copy_data() -> Path:
    """Copies the database into a second data folder, and returns that folder."""
    (folder := settings.DATA_DIR / "copy").mkdir()
    with closing(sqlite3.connect(folder / Path(connection.settings_dict["NAME"]).name)) as copy:
        connection.connection.backup(copy)
    return folder


def use_database_in(folder: Path) -> None:
    """Points this process's connection at the database in that data folder."""
    connection.close()
    connection.settings_dict["NAME"] = folder / Path(connection.settings_dict["NAME"]).name


class League:
    """Thirty pairs under Standard rules, and a phone that holds each player's name."""

    @transaction.atomic
    def __init__(
        self,
        name: str,
        games: int = 0,
        *,
        scheduled: bool = False,
        hands: bool = True,
        history: bool = False,
    ) -> None:
        """Without `hands`, its finished games are final scores alone.

        With `history` they have a revision for every bid and hand, and otherwise only the first.
        """
        league = create_league(name, "America/Chicago")
        players = add_players(league, [f"Player {number}" for number in range(2 * TEAMS)])
        self.season = Season.objects.create(
            league=league,
            name="Made up",
            format=Season.Format.FIXED if scheduled else Season.Format.OPEN,
            options=STANDARD.to_dict(),
            first_night=(timezone.now() - timedelta(weeks=games // GAMES_PER_WEEK + 1)).date(),
            rounds_a_night=3,
            meetings=games // (TEAMS * (TEAMS - 1) // 2) + 1,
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
        fixtures = self._scheduled(games) if scheduled else self._unscheduled(games)
        cards = [_finished_game(hands, history) for _ in range(min(games, 200))]
        if games and hands:
            # `change_a_result` changes the first game, which replays it, so its history is whole.
            self._add_results([fixtures.pop(0)], [_finished_game(hands, history=True)])
        for done in range(0, len(fixtures), _BATCH):
            self._add_results(fixtures[done : done + _BATCH], cards)
        touch_league(league.pk)

    def secret_at(self, game: Game, seat: int) -> str:
        """Returns the cookie of a seated player's phone. Seat 0 keeps the score."""
        return self.secrets[game.card.seats[seat]]

    @transaction.atomic
    def table(self, hands: int, teams: Sequence[Entrant] = ()) -> Game:
        """Starts a game between `teams`, or two random ones, and scores that many hands."""
        home, away = teams or _random.sample(self.teams, 2)
        players = _seated(home, away)
        keeper = Actor(Role.SCOREKEEPER, hashed(self.secrets[players[0].pk]), players[0].pk)
        game = start_game(STANDARD, players, by=keeper, league=self.season.league)
        SeasonGame.objects.create(game=game, season=self.season, home=home, away=away)
        _add_hands(game, hands)
        return game

    def change_a_result(self) -> int:
        """Changes one final score, and returns the version that the league should then have."""
        league = self.season.league
        league.refresh_from_db(fields=["version"])
        game = league.games.filter(status=Status.FINISHED).earliest("pk")
        revise(game, changes.declare(_final_score(), replaces=game.card.declared_in), by=HOST)
        return league.version + 1

    def _scheduled(self, games: int) -> list[Fixture]:
        draw_schedule(self.season, self.teams)
        teams = {team.pk: team for team in self.teams}
        fixtures = list(self.season.fixtures.all()[:games])
        for fixture in fixtures:
            fixture.home, fixture.away = teams[fixture.home_id], teams[fixture.away_id]
        return fixtures

    def _unscheduled(self, games: int) -> list[Fixture]:
        """Returns random pairings and their dates, as unsaved matches."""
        now, meetings = timezone.now(), (_random.sample(self.teams, 2) for _ in range(games))
        return [
            Fixture(home=home, away=away, starts_at=now - timedelta(weeks=to_go / GAMES_PER_WEEK))
            for to_go, (home, away) in zip(range(games, 0, -1), meetings, strict=True)
        ]

    def _add_results(self, fixtures: Sequence[Fixture], cards: Sequence[Played]) -> None:
        """Adds finished games in bulk."""
        games, links, seats, hands, revisions = [], [], [], [], []
        for fixture in fixtures:
            (model, later), players = _random.choice(cards), _seated(fixture.home, fixture.away)
            game = Game(league=self.season.league, played_at=fixture.starts_at)
            for field in RESULT_FIELDS:
                setattr(game, field, getattr(model, field))
            game.ended_at = fixture.starts_at
            game.snapshot = model.snapshot | {"seats": [player.pk for player in players]}
            game.card = model.card
            games.append(game)
            hands += hand_rows(game)
            start = changes.start(STANDARD, game.snapshot["seats"])
            revisions += [_revision(game, n, one) for n, one in enumerate([start, *later], 1)]
            sides = {"home": fixture.home, "away": fixture.away, "fixture_id": fixture.pk}
            links.append(SeasonGame(game=game, season=self.season, **sides))
            seats += [Seat(game=game, number=n, player=one) for n, one in enumerate(players)]
        Game.objects.bulk_create(games)
        SeasonGame.objects.bulk_create(links)
        Seat.objects.bulk_create(seats)
        Batch(hands).write()
        Batch(revisions).write()


def _add_hands(game: Game, hands: int) -> None:
    """Stores the rows that scoring this many hands would, in one write."""
    before, revisions = game.card, []
    for _ in range(hands):
        change = changes.score(next_hand(game.card.sheet), follows=game.card.last_key)
        show_card(game, after(game.card, change), change.at)
        revisions.append(_revision(game, game.card.revision, change))
    game.version += hands
    game.save()
    save_hands(game, before)
    Revision.objects.bulk_create(revisions)


def _revision(game: Game, number: int, change: changes.Change) -> Revision:
    facts = {"kind": change.kind, "hand": change.hand, "data": change.data, "role": Role.HOST}
    return Revision(game=game, number=number, request_key=f"{game.key}{number}", **facts)


def _seated(home: Entrant, away: Entrant) -> list[Player]:
    return [one for pair in zip(home.players, away.players, strict=True) for one in pair]


def _final_score() -> Result:
    points = [_random.randint(500, 560), _random.randint(-100, 499)]
    return Result.final_score(*_random.sample(points, 2))


def _finished_game(hands: bool, history: bool) -> Played:
    """Returns an unsaved game, whose card and result are copied to many others."""
    card = Card(declared=None if hands else _final_score())
    if history:
        card = after(card, changes.start(STANDARD))
    made = []
    while not card.result:
        hand, follows = random_hand(), card.last_key
        bids = enumerate(hand.bids) if history else ()
        taps = [changes.bid({f"bids.{seat}": bid}, follows=follows) for seat, bid in bids]
        for change in [*taps, changes.score(hand, follows=follows)]:
            card = after(card, change)
            made.append(change)
    show_card(game := Game(), card, timezone.now())
    return game, made if history else []
