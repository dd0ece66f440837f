"""`start_game` and `revise` for thousands of games: the same rows, in a few statements.

It only declares results and changes seats, so it never has a hand's row to write.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.utils import timezone

from common.batch import Batch
from common.keys import new_key
from players.access import Actor
from players.models import NOTE_LENGTH, Player
from scoring import changes
from scoring.actions.games import RESULT_FIELDS, show_card
from scoring.actions.telling import tell_of_results
from scoring.card import Card
from scoring.changes import Change
from scoring.engine import Rules
from scoring.fold import after
from scoring.models import Game, Revision, Seat
from scoring.results import Result

MARK = "import-"  # begins the request key of each revision made here; no form's key has a hyphen


class BulkGames:
    """Call `start` and `revise`, then `prepare`, and `write` inside the transaction."""

    def __init__(self, by: Actor) -> None:
        self.signature, self.now, self.key = by.signature, timezone.now(), new_key()
        self.started: list[Game] = []
        self.revised: list[Game] = []
        self.reseated: list[int] = []
        self.revisions: list[Revision] = []
        self.seats: list[Seat] = []
        self.new_players: list[tuple[dict[str, Any], Sequence[Player]]] = []

    def start(
        self, rules: Rules, players: Sequence[Player], result: Result, reason: str, **fields: Any
    ) -> Game:
        game = Game(created_at=self.now, **fields)
        change = changes.start(rules, _ids(players), result=result)
        self._apply(game, Card(), change, reason)
        self._seat(game, change, players)
        self.started.append(game)
        return game

    def revise(
        self, game: Game, result: Result | None, players: Sequence[Player] | None, reason: str
    ) -> None:
        """Also saves the game's date and team names. `players` of None leaves the seats.

        The game is not marked `reseated`: the sheet has already said whose game it is.
        """
        declare = changes.declare(result, replaces=game.card.declared_in)
        self._apply(game, game.card, declare, reason)
        if players is not None:
            reseat = changes.reseat(_ids(players))
            self._apply(game, game.card, reseat, reason)
            self._seat(game, reseat, players)
            self.reseated.append(game.pk)
        self.revised.append(game)

    def prepare(self) -> None:
        late = ["snapshot", "data"] if self.new_players else []
        changed = [*RESULT_FIELDS, "ended_at", "snapshot", "played_at", "team_0", "team_1"]
        self.game_rows = Batch(self.started, late=late)
        self.other_rows = [
            Batch(self.revised, update=changed, late=late),
            Batch(self.revisions, late=late),
            Batch(self.seats),
        ]

    def write(self, league_id: int) -> None:
        for holder, players in self.new_players:
            holder["seats"] = [player.pk for player in players]
        revised = Game.objects.filter(pk__in=[game.pk for game in self.revised])
        revised.update(version=F("version") + 1)
        old_seats = Seat.objects.filter(game__in=self.reseated)
        seated_before = list(old_seats.values_list("game", "player"))
        old_seats.delete()
        self.game_rows.write()
        made = Game.objects.filter(league=league_id, created_at=self.now)
        ids = dict(made.values_list("key", "pk"))
        for game in self.started:
            game.id = ids[game.key]
        for batch in self.other_rows:
            batch.write()
        # Only revised games are news. A sheet's new games are old results being filed.
        ours = Revision.objects.filter(game__in=revised, created_at=self.now).order_by("number")
        tell_of_results(list({one.game_id: one for one in ours}.values()), seated_before)

    def _apply(self, game: Game, card: Card, change: Change, reason: str) -> None:
        show_card(game, after(card, change), self.now)
        revision = Revision(
            game=game,
            number=game.card.revision,
            kind=change.kind,
            data=change.data,
            created_at=self.now,
            reason=reason[:NOTE_LENGTH],
            request_key=f"{MARK}{self.key}-{game.card.revision}",
            **self.signature,
        )
        self.revisions.append(revision)

    def _seat(self, game: Game, change: Change, players: Sequence[Player]) -> None:
        self.seats += [Seat(game=game, number=n, player=one) for n, one in enumerate(players)]
        if not all(player.pk for player in players):
            self.new_players += [(change.data, players), (game.snapshot, players)]


def _ids(players: Sequence[Player]) -> list[int]:
    """A new player has a stand-in, until `write`."""
    return [player.pk or -1 - seat for seat, player in enumerate(players)]
