"""Carrying on a quick game in a copy, when the scorekeeper's phone has died."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import HttpRequest

from common.keys import derived_key
from players.access import Actor
from players.models import Player, Role
from players.phones import enrol_phone
from scoring.actions.games import locked, revise
from scoring.actions.hands import hand_rows
from scoring.actions.quick import start_quick_game
from scoring.actions.tables import copy_table
from scoring.changes import Change, Kind
from scoring.models import Dispute, Game, Hand, Move, Revision

Row = TypeVar("Row", bound=models.Model)
_COPIED_FIELDS = ("played_at", "created_at", "each_books", "dispute_days", "team_0", "team_1")


@transaction.atomic
def copy_game(request: HttpRequest, game: Game, *, request_key: str) -> Game:
    """A new game with the same history, kept by this phone. The original stays as it is."""
    if game.league_id:
        raise ValidationError("A league game is never copied: a player takes up its pad instead.")
    phone = enrol_phone(request)
    key = derived_key("copy", game.key, phone, request_key)
    with locked(game):
        if done := Game.objects.filter(key=key).first():
            return done
        fields = {name: getattr(game, name) for name in _COPIED_FIELDS}
        copy = start_quick_game(
            request,
            game.card.rules,
            game.names,
            key=key,
            copy_of=game,
            table=copy_table(game),
            **fields,
        )
        players = _copy_history(game, copy)
        copy.card = replace(game.card, seats=tuple(players[seat] for seat in game.card.seats))
        Hand.objects.bulk_create(hand_rows(copy))
        copy.status, copy.ended_at, copy.disputed = game.status, game.ended_at, game.disputed
        copy.save(update_fields=["disputed"])
        # This saves the rest of the card, and the result that follows from it.
        revise(copy, Change(Kind.KEEPER, data={"did": "copy"}), by=Actor(Role.SCOREKEEPER, phone))
        return copy


def _copy_history(game: Game, copy: Game) -> dict[int, int]:
    """Copies revisions, disputes and moves. Returns the copy's player ids by the original's."""
    revisions, disputes = list(game.revisions.all()), list(game.disputes.all())
    moves = list(Move.objects.filter(dispute__game=game).order_by("pk"))
    players = dict(zip(game.card.seats, copy.card.seats, strict=True))
    seatings = [row.data for row in revisions] + [row.data for row in disputes]
    former_players = {seat for data in seatings for seat in data.get("seats", ())} - set(players)
    for player in Player.objects.filter(pk__in=former_players):
        players[player.pk] = Player.objects.create(name=player.name).pk
    for data in seatings:
        if "seats" in data:
            data["seats"] = [players[seat] for seat in data["seats"]]

    copy.revisions.all().delete()  # its own start, which nobody has seen
    ids = {"game_id": {game.pk: copy.pk}, "player_id": players}
    revised = _duplicate(Revision, revisions, **ids)
    disputed = _duplicate(Dispute, disputes, **ids)
    _duplicate(Move, moves, dispute_id=disputed, revision_id=revised, player_id=players)
    return players


def _duplicate(model: type[Row], rows: list[Row], **ids: Mapping[Any, int]) -> dict[int, int]:
    """Saves copies of the rows, with the foreign keys in `ids` mapped. Returns new ids by old."""
    old_ids = [row.pk for row in rows]
    for row in rows:
        row.pk = None
        for field, new in ids.items():
            setattr(row, field, new.get(getattr(row, field)))
    model._default_manager.bulk_create(rows)
    return {old: row.pk for old, row in zip(old_ids, rows, strict=True)}
