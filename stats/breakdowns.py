"""Breakdowns: the games or hands that a stat was worked out from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scoring.engine import Row
from scoring.models import Game
from scoring.queries.cards import load_cards
from stats.games import Outing, Record
from stats.hands import played_rows, player_hands, side_hand
from stats.ledger import Ledger
from stats.measures import Stat
from stats.words import bidi_isolated

GAME_LISTS: dict[str, tuple[str, Callable[[Record], Sequence[Outing]]]] = {
    "games": ("Games", lambda record: record.outings),
    "margin": ("Average margin", lambda record: record.scored),
    "streak": ("Current streak", lambda record: record.streak),
    "best-streak": ("Longest winning streak", lambda record: record.best_streak),
    "worst-streak": ("Longest losing streak", lambda record: record.worst_streak),
}


class CountedHand(NamedTuple):
    key: str
    row: Row
    side: int
    added: int
    tries: int
    own: list[str]  # each player's bid and books, where they were recorded

    @property
    def arithmetic(self) -> str:
        """How the side's points add up, as the scorecard words it."""
        return " · ".join(line.label for line in self.row.sides[self.side].lines)

    @property
    def books(self) -> int:
        return self.row.hand.side_books(self.side)


def counted_outings(ledger: Ledger, stat: Stat, outings: Sequence[Outing]) -> list[Outing]:
    hands = ledger.hands(outing.game for outing in outings)

    def has_any(outing: Outing) -> bool:
        game = hands[outing.game.pk]
        parts = zip(game.sides[outing.side], game.players[outing.side], strict=True)
        return any(stat.counts_hand(hand, players, outing.chairs) for hand, players in parts)

    return list(filter(has_any, outings))


def counted_hands(stat: Stat, outings: Sequence[Outing]) -> list[tuple[Outing, list[CountedHand]]]:
    """Reads the cards of one page of games, because the ledger keeps no hand keys or labels."""
    games = Game.objects.only("snapshot").in_bulk([outing.game.pk for outing in outings])
    load_cards(games.values())
    return [
        (outing, _counted_in_game(stat, outing, games[outing.game.pk]))
        for outing in outings
        if outing.game.pk in games
    ]


def _counted_in_game(stat: Stat, outing: Outing, game: Game) -> list[CountedHand]:
    found = []
    for key, row in played_rows(game.card).items():
        hand, players = side_hand(row, outing.side), player_hands(row, outing.side)
        if stat.counts_hand(hand, players, outing.chairs):
            own = [
                f"{bidi_isolated(who.name)} bid {str(one.bid).replace('_', ' ')}, took {one.books}"
                for who, one in zip(outing.us.players, players, strict=False)
                if stat.of_player and outing.game.seated and None not in (one.bid, one.books)
            ]
            added, tries = stat.measure(hand, players, outing.chairs)
            found.append(CountedHand(key, row, outing.side, added, tries, own))
    return found
