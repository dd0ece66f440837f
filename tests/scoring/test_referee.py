from itertools import permutations
from random import Random

import pytest

from scoring.engine import OPTIONS, Refusal
from scoring.engine.referee import DECKS, PlayingCard

# Each suit as it plays, from the top, trumps first.
ORDERS = {
    "standard": """
        AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S 2S
        AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H
        AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D 2D
        AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 3C 2C""",
    "joker_joker_deuce_deuce": """
        big little 2D 2S AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S
        AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H
        AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D
        AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 3C""",
    "joker_joker_deuce": """
        big little 2S AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S
        AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H
        AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D
        AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 3C 2C""",
    "joker_joker_ace": """
        big little AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S 2S
        AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H
        AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D
        AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 3C""",
}
DEUCES = "joker_joker_deuce_deuce"


def judged(deck, codes):
    return DECKS[deck].judge([DECKS[deck].cards[code] for code in codes])


@pytest.mark.parametrize("deck", OPTIONS["deck"].choices)
def test_each_deck_follows_its_stated_order(deck):
    suits = [line.split() for line in ORDERS[deck].strip().splitlines()]
    stands = {code: (n, rank) for n, suit in enumerate(suits) for rank, code in enumerate(suit)}
    assert len(stands) == 52
    assert set(DECKS[deck].cards) == set(stands)
    dice = Random(3)
    for pair in permutations(stands, 2):
        book = [*pair, *dice.sample([code for code in stands if code not in pair], 2)]
        best = book[0]
        for code in book:
            (suit, rank), (best_suit, best_rank) = stands[code], stands[best]
            if rank < best_rank if suit == best_suit else suit == 0:
                best = code
        assert book[judged(deck, book).place] == best, book
    assert [card.code for card in DECKS[deck].trumps] == suits[0]


@pytest.mark.parametrize(
    ("deck", "book", "why"),
    [
        (
            DEUCES,
            "AS 2S 2D 3S",
            "The 2♦, played third, wins. A spade was led, and it is the highest spade. "
            "In this deck the 2♦ is a spade. The 2♦ ranks above the 2♠.",
        ),
        (
            DEUCES,
            "2D AD KD 3H",
            "The 2♦, played first, wins. A spade was led, and it is the only spade. "
            "In this deck the 2♦ is a spade.",
        ),
        (
            DEUCES,
            "AD 2D little KD",
            "The little joker, played third, wins. A diamond was led, but spades are trump and it "
            "is the highest spade. In this deck the 2♦ and the little joker are spades. "
            "The little joker ranks above the 2♦.",
        ),
        (
            "standard",
            "AD KD 3S QD",
            "The 3♠, played third, wins. A diamond was led, but spades are trump and it is the "
            "only spade.",
        ),
        (
            "standard",
            "2D AH 9D KC",
            "The 9♦, played third, wins. A diamond was led, nobody cut, and it is the highest "
            "diamond.",
        ),
    ],
)
def test_it_says_why(deck, book, why):
    assert judged(deck, book.split()).why == why


def test_a_card_is_played_once_and_only_if_it_is_in_the_deck():
    with pytest.raises(Refusal, match="four different cards"):
        judged("standard", ["AS", "AS", "KS", "QS"])
    with pytest.raises(Refusal, match="The 2♥ is not in this deck"):
        DECKS[DEUCES].judge([PlayingCard(rank, "H") for rank in "2345"])
