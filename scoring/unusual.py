"""What the other side should hear of: a hand's rare things, and what a card can be argued on."""

from scoring.card import Card, Entry, InPlay


def rare_facts(holder: Entry | InPlay) -> dict[str, object]:
    """The values of those that this hand has, by their names in a sentence."""
    hand = holder.hand
    facts: dict[str, object] = {
        "an adjustment": any(hand.adjust) and hand.adjust,
        "a renege": any(hand.reneges) and hand.reneges,
        "a misdeal": hand.misdeal,
        "a late bid": holder.late_bid,
    }
    return {name: value for name, value in facts.items() if value}


def disputable_facts(card: Card) -> object:
    """Everything that a player could object to. Equal facts mean that a change was reversed."""
    hands = [(entry.hand, entry.late_bid) for entry in card.standing]
    return hands, rare_facts(card.in_play), card.rules, card.seats, card.declared, card.abandoned
