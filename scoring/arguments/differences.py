"""The facts that differ between two hands or two cards, as rows of before and after."""

from collections.abc import Mapping
from typing import NamedTuple

from common.words import points, signed
from scoring.card import Card
from scoring.engine import SIDES, Hand
from scoring.models import Game
from scoring.results import Result

NOTHING = "–"


class Fact(NamedTuple):
    """Labels one thing that was recorded, such as "Ann’s bid"."""

    label: str
    side: int | None = None
    seat: int | None = None  # two players may share a name


class Difference(NamedTuple):
    fact: Fact
    was: str
    now: str


def bids_of(hand: Hand, game: Game) -> dict[Fact, str]:
    facts = {
        Fact(f"{name}’s bid", seat % 2, seat): str(bid).replace("_", " ").capitalize()
        for seat, (name, bid) in enumerate(zip(game.names, hand.bids, strict=False))
        if bid is not None
    }
    for side, name in enumerate(game.side_names):
        if bid := hand.team_bids[side]:
            facts[Fact(f"{name}’s bid", side)] = str(bid)
    return facts


def facts_of(hand: Hand, game: Game) -> dict[Fact, str]:
    """A hand's bids, books and rare events, by label. Those not entered are left out."""
    facts = bids_of(hand, game)
    if hand.side_books(0) + hand.side_books(1):
        facts[Fact("Books")] = f"{hand.side_books(0)}–{hand.side_books(1)}"
    for seat, (name, books) in enumerate(zip(game.names, hand.books, strict=False)):
        if books is not None:
            facts[Fact(f"{name}’s books", seat % 2, seat)] = str(books)
    for side, name in enumerate(game.side_names):
        facts |= {
            Fact(f"{name} bid blind", side): "Yes" if hand.blind[side] else "",
            Fact(f"Reneges by {name}", side): str(hand.reneges[side] or ""),
            Fact(f"Adjustment for {name}", side): signed(hand.adjust[side])
            if hand.adjust[side]
            else "",
        }
    facts |= {
        Fact("Note"): hand.note,
        Fact("Misdeal"): "Yes" if hand.misdeal else "",
        Fact("Last hand"): "Yes" if hand.last else "",
    }
    return {fact: value for fact, value in facts.items() if value}


def changed_facts(was: Mapping[Fact, str], now: Mapping[Fact, str]) -> list[Difference]:
    return [
        Difference(fact, was.get(fact, NOTHING), now.get(fact, NOTHING))
        for fact in {**was, **now}
        if was.get(fact) != now.get(fact)
    ]


def differences(
    before: Card, after: Card, hand: str, game: Game, names: Mapping[int, str]
) -> list[Difference]:
    """What differs between two cards in the given hand, the seats and a declared result.

    `names` maps each seated player's id to their name.
    """
    was, now = (_card_facts(card, hand, game, names) for card in (before, after))
    found = changed_facts(was, now)
    if hand:
        for side in SIDES:
            old, new = (_points(card, hand, side) for card in (before, after))
            found.append(Difference(Fact(game.side_names[side], side), old, new))
    return found


def result_facts(result: Result, game: Game) -> dict[Fact, str]:
    facts = {
        Fact(name, side): points(score)
        for side, (name, score) in enumerate(
            zip(game.side_names, result.points or (), strict=False)
        )
    }
    if result.winner is None:
        return facts | {Fact("Winner"): "Double forfeit" if result.by_forfeit else "A tie"}
    how = ", by forfeit" if result.by_forfeit else ""
    return facts | {Fact("Winner"): game.side_names[result.winner] + how}


def _card_facts(card: Card, hand: str, game: Game, names: Mapping[int, str]) -> dict[Fact, str]:
    facts = {Fact(f"Seat {n + 1}", n % 2): names[player] for n, player in enumerate(card.seats)}
    if hand in card.rows:
        facts |= facts_of(card.rows[hand].hand, game)
    return facts | (result_facts(card.declared, game) if card.declared else {})


def _points(card: Card, hand: str, side: int) -> str:
    return signed(card.rows[hand].points[side]) if hand in card.rows else NOTHING
