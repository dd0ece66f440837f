"""Stamps tell how much of an open scorecard is out of date, so that a bid costs little to send."""

from datetime import datetime
from typing import NamedTuple, Self

from common.keys import derived_key
from scoring.models import Game


class Stamp(NamedTuple):
    page: str  # changes with everything but a bid, a passed deal and a hand in mid-game
    hands: str  # changes with each hand

    @classmethod
    def of(cls, game: Game) -> Self:
        card = game.card
        page = (
            game.version - card.revision,  # every write that was not a revision
            card.amended_in,  # every revision that was not plain play
            game.league.version if game.league else 0,
            card.status,
            bool(card.last_key),
        )
        return cls("-".join(map(str, page)), str(len(card.entries)))

    @classmethod
    def parse(cls, text: str) -> Self:
        page, _, hands = text.partition(".")
        return cls(page, hands)

    def __str__(self) -> str:
        return f"{self.page}.{self.hands}"


def keys_shape(game: Game, clock_start: datetime) -> str:
    """Changes when the keys must be drawn again. The page's script fills in what was tapped."""
    return derived_key(game.card.rules, game.names, game.side_names, game.each_books, clock_start)
