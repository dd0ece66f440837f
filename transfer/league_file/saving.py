"""Stores a file's checked rows, in the file's order, under new ids."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Model

from players.models import NAME_LENGTH, Player, User
from scoring.models import Dispute, Game, Move, Notice, Revision, Seat
from seasons.models import Season, SeasonGame
from transfer.actions.batch import Batch
from transfer.league_file.parts import PARTS, with_seats
from transfer.league_file.reading import Contents


def save_contents(contents: Contents, seats: list[Seat], user: User) -> None:
    rows = {model: list(by_id.values()) for model, by_id in contents.rows.items()}
    players, revisions = contents.of(Player), rows[Revision]
    # Most of a file needs no id back, so it is made ready before the write lock is taken.
    named = {id(row.revision) for row in rows[Move] + rows[Notice]}
    named |= {id(row) for row in revisions if row.data.get("seats")}
    rows[Revision] = [row for row in revisions if id(row) in named]
    plain = [row for row in revisions if id(row) not in named]
    batches = [Batch(plain), Batch(rows.pop(SeasonGame)), Batch(seats)]

    def new_id(file_id: int) -> int:
        return players[file_id].pk

    with (
        transaction.atomic(),
        _set_last(rows[Player], "merged_into"),
        _set_last(rows[Season], "champion"),
    ):
        for part in PARTS:
            for row in (of_part := rows.get(part.model, [])):
                if isinstance(row, Game):
                    row.snapshot = with_seats(row.snapshot, new_id)
                elif isinstance(row, Revision | Dispute):
                    row.data = with_seats(row.data, new_id)
            part.model._base_manager.bulk_create(of_part, batch_size=500)
        for batch in batches:
            batch.write()
        contents.league.organisers.create(user=user, name=user.username[:NAME_LENGTH])


@contextmanager
def _set_last(rows: Iterable[Model], name: str) -> Iterator[None]:
    """For a field that refers to a row which is not stored yet."""
    waiting = [(row, target) for row in rows if (target := getattr(row, name))]
    for row, _ in waiting:
        setattr(row, name, None)
    yield
    for row, target in waiting:
        setattr(row, name, target)
        row.save(update_fields=[name])
