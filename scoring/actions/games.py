"""Starting a game, and the one way to change it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from common.keys import new_key
from common.slots import ask_slot
from players.access import Actor
from players.live import announce, touch_league
from players.locks import current_ids, lock_league
from players.models import Player
from scoring import changes
from scoring.actions.hands import save_hands
from scoring.actions.telling import tell_of_revision
from scoring.card import Card
from scoring.changes import Change, Kind
from scoring.engine import Rules
from scoring.fold import after
from scoring.models import Game, Keeper, Revision, Seat, Table
from scoring.queries.keeping import grounds_for_pad
from scoring.results import Result, Status
from scoring.signals import results_changed

RESULT_FIELDS = ("status", "outcome_0", "outcome_1", "points_0", "points_1", "ended_by")
MAX_REVISIONS = 2000  # twice what the longest game's bids and hands take
EXTRA_REVISIONS = 100  # past that, so that a full game can still be ruled on and ended


@transaction.atomic
def start_game(
    rules: Rules,
    players: Sequence[Player] = (),
    *,
    by: Actor,
    dealer: int = 0,
    result: Result | None = None,
    reason: str = "",
    **fields: Any,
) -> Game:
    """Starts a game that the starter's phone scores, or with a `result`, records one.

    `fields` are the game's own, such as `league`, `played_at` or `team_0`.
    """
    game = Game(**fields)
    if game.league_id:
        touch_league(game.league_id)
    change = changes.start(rules, [player.pk for player in players], dealer=dealer, result=result)
    change = change.made_at(game.created_at)
    show_card(game, after(Card(), change), change.at)
    game.save()
    revision = _save_revision(game, change, by, reason, new_key())
    _save_seats(game)
    tell_of_revision(revision, Card())
    if by.phone_id and not result:
        Keeper.objects.create(game=game, phone_id=by.phone_id, **grounds_for_pad(game, by))
    return game


@contextmanager
def locked(game: Game) -> Iterator[None]:
    """Locks the game's league, its table and the game, and brings `game` up to date.

    It raises the table's version and the game's. The league is locked too, because any hand may
    turn out to be the last, but its version is left alone. See `players.locks` for the order.
    """
    try:
        while True:
            with transaction.atomic():
                table_id = game.table_id
                _take_locks(game)
                if game.table_id == table_id:
                    yield
                    announce(("game", game.pk))
                    return
                # It was given a table meanwhile. Start over, so that the table is locked first.
                transaction.set_rollback(True)
            reload(game)
    except Exception:
        if not transaction.get_connection().needs_rollback:
            reload(game)
        raise


def revise(
    game: Game, change: Change, *, by: Actor, reason: str = "", request_key: str = ""
) -> Revision:
    """Applies a change, once for each request key. The caller checks who may make it."""
    with locked(game):
        if request_key and (done := game.revisions.filter(request_key=request_key).first()):
            return done
        _check_room(game, change, by)
        before, was = game.card, _standings_facts(game)
        show_card(game, after(before, change), change.at)
        save_hands(game, before)
        if game.card.seats != before.seats:
            game.reseated = True
            if game.card.crosses(before) and not ask_slot("game_counts", game):
                game.team_0 = game.team_1 = ""  # an exhibition, and no longer between those teams
                game.save(update_fields=["team_0", "team_1"])
            game.seats.all().delete()
            _save_seats(game)
        game.save(update_fields=[*RESULT_FIELDS, "ended_at", "reseated", "snapshot"])
        revision = _save_revision(game, change, by, reason, request_key or new_key())
        unseated = set(before.seats) - set(game.card.seats)
        told = tell_of_revision(revision, before, current_ids(list(unseated)) if unseated else ())
        # A league's stats read finished games' hands, but nothing of a game in play.
        counted = game.status == Status.FINISHED and change.kind != Kind.KEEPER
        changed = _standings_facts(game) != was
        if game.league_id and (told or counted or changed):
            touch_league(game.league_id)
        if game.league_id and changed:
            results_changed.send(Game, games=Game.objects.filter(pk=game.pk))
            if game.card.seats != before.seats:
                reload(game)  # its season may have given it to other teams
        return revision


def show_card(game: Game, card: Card, at: datetime) -> None:
    """Sets the snapshot and the result fields from a card. Saves neither them nor hands."""
    result = card.result
    if result and game.status != Status.FINISHED:
        game.ended_at = at
    game.card, game.snapshot, game.status = card, card.to_snapshot(), card.status
    game.outcome_0, game.outcome_1 = result.outcomes if result else ("", "")
    game.points_0, game.points_1 = card.points
    game.ended_by = result.ended_by if result else ""


def reload(game: Game) -> None:
    game.refresh_from_db()
    for derived in ("card", "players"):
        vars(game).pop(derived, None)


def _check_room(game: Game, change: Change, by: Actor) -> None:
    may_use_extra = by.organises or change.kind in (Kind.ABANDON, Kind.DECLARE)
    if game.card.revision >= MAX_REVISIONS + (EXTRA_REVISIONS if may_use_extra else 0):
        raise ValidationError(
            f"A game holds at most {MAX_REVISIONS:,} changes, and this one is full. "
            "Start a new game."
        )


def _take_locks(game: Game) -> None:
    if game.league_id:
        lock_league(game.league_id)
    if game.table_id:
        Table.objects.filter(pk=game.table_id).update(version=F("version") + 1)
        announce(("table", game.table_id))
    unchanged = Game.objects.filter(pk=game.pk, version=game.version)
    game.version += 1
    if not unchanged.update(version=game.version):
        Game.objects.filter(pk=game.pk).update(version=F("version") + 1)
        reload(game)


def _standings_facts(game: Game) -> object:
    return game.status, game.card.result, game.card.seats


def _save_seats(game: Game) -> None:
    seated = current_ids(game.card.seats)
    if len(set(seated)) < len(seated):
        raise ValidationError("Two of those names were merged into one player. Pick four again.")
    Seat.objects.bulk_create(
        Seat(game=game, number=number, player_id=player_id)
        for number, player_id in enumerate(seated)
    )
    vars(game).pop("players", None)


def _save_revision(
    game: Game, change: Change, by: Actor, reason: str, request_key: str
) -> Revision:
    return Revision.objects.create(
        game=game,
        number=game.card.revision,
        kind=change.kind,
        hand=change.hand,
        data=change.data,
        created_at=change.at,
        reason=reason,
        request_key=request_key,
        **by.signature,
    )
