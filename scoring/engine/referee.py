"""Decides who won a book, from the rank of the cards in each deck."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.engine.refusal import Refusal

SPADES = "S"
SUITS = {"S": ("spade", "♠"), "H": ("heart", "♥"), "C": ("club", "♣"), "D": ("diamond", "♦")}
_RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
_PLACES = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class PlayingCard:
    """A card as it is printed. A joker has no suit, and its rank is "big" or "little"."""

    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + self.pip if self.suit else self.name

    @property
    def code(self) -> str:
        return self.rank + self.suit

    @property
    def pip(self) -> str:
        return SUITS[self.suit][1] if self.suit else "★"

    @property
    def name(self) -> str:
        if not self.suit:
            return f"{self.rank} joker"
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {SUITS[self.suit][0]}s"


@dataclass(frozen=True)
class Verdict:
    place: int  # in the order played, from 0
    why: str


class Deck:
    def __init__(
        self, above_the_ace: Sequence[PlayingCard] = (), removed: Sequence[PlayingCard] = ()
    ) -> None:
        self.above_the_ace, self.removed = above_the_ace, removed
        # The cards that play as each suit, highest first.
        self.suits = {
            suit: [
                card
                for rank in _RANKS
                if (card := PlayingCard(rank, suit)) not in (*above_the_ace, *removed)
            ]
            for suit in SUITS
        }
        self.suits[SPADES][:0] = above_the_ace
        self.cards = {card.code: card for suit in self.suits.values() for card in suit}

    @property
    def trumps(self) -> list[PlayingCard]:
        return self.suits[SPADES]

    def plays_as(self, card: PlayingCard) -> str:
        return SPADES if card in self.trumps else card.suit

    def judge(self, book: Sequence[PlayingCard]) -> Verdict:
        """Says which of four cards, given in the order played, wins and why. Raises Refusal."""
        for card in book:
            if card.code not in self.cards:
                raise Refusal(f"The {card} is not in this deck.")
        if not len(book) == len(set(book)) == len(_PLACES):
            raise Refusal("A book is four different cards.")
        led = self.plays_as(book[0])
        suit = SPADES if any(card in self.trumps for card in book) else led
        winner, *beaten = (card for card in self.suits[suit] if card in book)
        place = book.index(winner)
        why = [
            f"The {winner}, played {_PLACES[place]}, wins.",
            _why_it_wins(led, suit, alone=not beaten),
            *self._deck_notes(book, winner, beaten),
        ]
        return Verdict(place, " ".join(why))

    def _deck_notes(
        self, book: Sequence[PlayingCard], winner: PlayingCard, beaten: list[PlayingCard]
    ) -> list[str]:
        """Sentences that explain what would surprise someone who knows only the usual deck."""
        odd = [
            f"the {card}"
            for card in book
            if card.suit != self.plays_as(card) and (card.suit or card in (book[0], winner))
        ]
        verb = "are spades" if len(odd) > 1 else "is a spade"
        said = [f"In this deck {' and '.join(odd)} {verb}."] if odd else []
        if winner in self.above_the_ace and beaten:
            said.append(f"The {winner} ranks above the {beaten[0]}.")
        return said


def _why_it_wins(led: str, won_in: str, *, alone: bool) -> str:
    opening = f"A {SUITS[led][0]} was led"
    best = "only" if alone else "highest"
    if led == SPADES:
        return f"{opening}, and it is the {best} spade."
    if won_in == SPADES:
        return f"{opening}, but spades are trump and it is the {best} spade."
    return f"{opening}, nobody cut, and it is the {best} {SUITS[led][0]}."


_JOKERS = PlayingCard("big"), PlayingCard("little")
_TWO = {suit: PlayingCard("2", suit) for suit in SUITS}
DECKS = {
    "standard": Deck(),
    "joker_joker_deuce_deuce": Deck((*_JOKERS, _TWO["D"], _TWO["S"]), (_TWO["H"], _TWO["C"])),
    "joker_joker_deuce": Deck((*_JOKERS, _TWO["S"]), (_TWO["H"], _TWO["D"])),
    "joker_joker_ace": Deck(_JOKERS, (_TWO["C"], _TWO["D"])),
}
