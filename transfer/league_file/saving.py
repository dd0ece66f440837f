"""Stores a file's checked rows, in the file's order, under new ids."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Model

from players.actions.leagues import make_secrets
from players.models import NAME_LENGTH, Player, User
from scoring.actions.hands import hand_rows
from scoring.models import Dispute, Game, Revision, Seat
from seasons.actions.consequences import advance_all
from seasons.actions.lasting_teams import tie_entrants
from seasons.models import SeasonGame
from transfer.actions.batch import Batch
from transfer.league_file.format import with_seats
from transfer.league_file.parts import PARTS, forward_references
from transfer.league_file.reading import Contents

_NUMEROUS: tuple[type[Model], ...] = (Revision, SeasonGame)


def save_contents(contents: Contents, seats: list[Seat], user: User) -> None:
    rows = {model: list(by_id.values()) for model, by_id in contents.rows.items()}
    players = contents.of(Player)
    # Most rows need no id back, so they are prepared before the write lock is taken.
    in_order = _referred_to(contents, _NUMEROUS)
    in_order |= {id(row) for row in rows[Revision] if row.data.get("seats")}
    hands = [hand for game in contents.of(Game).values() for hand in hand_rows(game)]
    batches = [Batch(seats), Batch(hands)]
    for model in _NUMEROUS:
        batches.append(Batch([row for row in rows[model] if id(row) not in in_order]))
        rows[model] = [row for row in rows[model] if id(row) in in_order]

    def new_id(file_id: int) -> int:
        return players[file_id].pk

    with transaction.atomic():
        with _forward_references_set_last(contents):
            for part in PARTS:
                for row in (of_part := rows[part.model]):
                    if isinstance(row, Game):
                        row.snapshot = with_seats(row.snapshot, new_id)
                    elif isinstance(row, Revision | Dispute):
                        row.data = with_seats(row.data, new_id)
                part.model._base_manager.bulk_create(of_part, batch_size=500)
            for batch in batches:
                batch.write()
        contents.league.organisers.create(user=user, name=user.username[:NAME_LENGTH])
        make_secrets(contents.league)
        tie_entrants(contents.league.pk)  # a file of format 1 has no teams
        advance_all(contents.league.seasons.all())  # an earlier version may have left one behind


def _referred_to(contents: Contents, models: tuple[type[Model], ...]) -> set[int]:
    """The `id()` of each object of these models that another row refers to."""
    return {
        id(getattr(row, field.name))
        for part in PARTS
        for field in part.fields
        if field.related_model in models
        for row in contents.of(part.model).values()
    }


@contextmanager
def _forward_references_set_last(contents: Contents) -> Iterator[None]:
    """Clears the fields that refer to rows not stored yet, and saves them afterward."""
    waiting = [
        (row, field.name, target)
        for part in PARTS
        for field in forward_references(part)
        for row in contents.of(part.model).values()
        if (target := getattr(row, field.name))
    ]
    for row, name, _ in waiting:
        setattr(row, name, None)
    yield
    for row, name, target in waiting:
        setattr(row, name, target)
        row.save(update_fields=[name])
