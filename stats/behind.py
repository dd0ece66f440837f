"""The games or hands behind a figure."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scoring.engine import Row
from scoring.models import Game
from scoring.queries.cards import load_cards
from stats.figures import Figure
from stats.games import Outing, Record
from stats.hands import calls_in, played_rows, side_hand
from stats.ledger import Ledger
from stats.words import isolated

GAME_LISTS: dict[str, tuple[str, Callable[[Record], Sequence[Outing]]]] = {
    "games": ("Games", lambda record: record.outings),
    "margin": ("Average margin", lambda record: record.scored),
    "streak": ("Current streak", lambda record: record.streak),
    "best-streak": ("Longest winning streak", lambda record: record.best_streak),
    "worst-streak": ("Longest losing streak", lambda record: record.worst_streak),
}


class Evidence(NamedTuple):
    key: str
    row: Row
    side: int
    added: int
    tries: int
    own: list[str]  # each player's bid and books, where they were recorded

    @property
    def story(self) -> str:
        """The side's lines on the scorecard."""
        return " · ".join(line.label for line in self.row.sides[self.side].lines)

    @property
    def books(self) -> int:
        return self.row.hand.side_books(self.side)


def outings_behind(ledger: Ledger, figure: Figure, outings: Sequence[Outing]) -> list[Outing]:
    hands = ledger.hands(outing.game for outing in outings)

    def has_any(outing: Outing) -> bool:
        game = hands[outing.game.pk]
        parts = zip(game.sides[outing.side], game.calls[outing.side], strict=True)
        return any(figure.rests_on(hand, calls, outing.chairs) for hand, calls in parts)

    return list(filter(has_any, outings))


def hands_behind(figure: Figure, outings: Sequence[Outing]) -> list[tuple[Outing, list[Evidence]]]:
    """For one page of games: the ledger keeps neither hands' keys nor their labels."""
    games = Game.objects.only("snapshot").in_bulk([outing.game.pk for outing in outings])
    load_cards(games.values())
    return [
        (outing, _evidence(figure, outing, games[outing.game.pk]))
        for outing in outings
        if outing.game.pk in games
    ]


def _evidence(figure: Figure, outing: Outing, game: Game) -> list[Evidence]:
    found = []
    for key, row in played_rows(game.card).items():
        hand, calls = side_hand(row, outing.side), calls_in(row, outing.side)
        if figure.rests_on(hand, calls, outing.chairs):
            own = [
                f"{isolated(who.name)} bid {str(call.bid).replace('_', ' ')}, took {call.books}"
                for who, call in zip(outing.us.players, calls, strict=False)
                if figure.of_call and outing.game.seated and None not in (call.bid, call.books)
            ]
            added, tries = figure.measure(hand, calls, outing.chairs)
            found.append(Evidence(key, row, outing.side, added, tries, own))
    return found
