"""The rare things in a hand that the other side should hear of."""

from scoring.card import Entry, InPlay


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
