"""What `scoring/rules_sheet.html` draws, for a game or for a season."""

from itertools import zip_longest
from typing import Any

from django.http import QueryDict

from scoring.engine import Rules
from scoring.engine.options import Topic
from scoring.engine.referee import DECKS, SUITS, Deck
from scoring.engine.rulebook import endings, examples, sentences


def rules_page(rules: Rules, asked: QueryDict) -> dict[str, Any]:
    deck = DECKS[rules.deck]
    return {
        "rules": rules,
        "said": {topic.name.lower(): sentences(rules, topic) for topic in Topic},
        "examples": examples(rules),
        "endings": endings(rules),
        "deck": deck,
        "referee": _referee(deck, asked),
    }


def _referee(deck: Deck, asked: QueryDict) -> dict[str, Any]:
    """The context for "who won that book". The cards picked so far come in the query string."""
    codes = [] if "again" in asked else asked.getlist("played") + asked.getlist("card")
    book = [deck.cards[code] for code in dict.fromkeys(codes) if code in deck.cards]
    if "back" in asked:
        book = book[:-1][:3]
    elif len(book) > 4:  # a fifth card leads the next book
        book = book[4:8]
    return {
        "book": book,
        "places": list(zip_longest(("Led", "2nd", "3rd", "4th"), book)),
        "verdict": deck.judge(book) if len(book) == 4 else None,
        "suits": {f"{SUITS[suit][0]}s": cards for suit, cards in deck.suits.items()},
    }
