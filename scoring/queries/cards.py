"""Reads many games' cards with one query for their hands, where `game.card` makes one each."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.db.models import QuerySet

from scoring.models import Game
from scoring.models.hands import rows_by_game

BATCH_SIZE = 200


def load_cards(games: Iterable[Game]) -> None:
    """Sets `card` on each of these games."""
    remaining = iter(games)
    while batch := list(islice(remaining, BATCH_SIZE)):
        rows = rows_by_game([game.pk for game in batch])
        for game in batch:
            game.card = game.card_from(rows[game.pk])


def with_cards(games: QuerySet[Game]) -> Iterator[Game]:
    """Yields the games with their cards loaded, holding only one batch in memory."""
    remaining = games.iterator(BATCH_SIZE)
    while batch := list(islice(remaining, BATCH_SIZE)):
        load_cards(batch)
        yield from batch
