"""A house's rules in sentences, with hands worked out under them."""

from dataclasses import dataclass

from scoring.engine.hand import BOOKS, NIL, Bid, Hand
from scoring.engine.options import Option, Topic, some
from scoring.engine.replay import Row, Sheet
from scoring.engine.rules import OPTIONS, PRESETS, STANDARD, Rules


@dataclass(frozen=True)
class Sentence:
    text: str
    usually: str = ""  # what the preset has, where the house differs


@dataclass(frozen=True)
class Example:
    story: str
    row: Row


def sentences(rules: Rules, topic: Topic) -> list[Sentence]:
    changed, preset = rules.differences, PRESETS[rules.preset]
    return [
        Sentence(one.sentence(rules), one.shown(preset) if one in changed else "")
        for one in OPTIONS.values()
        if one.topic == topic
        and not one.idle(rules)
        and (one in changed or _worth_stating(one, rules))
    ]


def _worth_stating(option: Option, rules: Rules) -> bool:
    """Whether the rules page states this option. Rare ones that are off are not, except board."""
    unplayed = option.is_off(rules) or option.value(rules) is False
    return not unplayed or bool(option.value(STANDARD)) or option.name == "board"


def endings(rules: Rules) -> list[str]:
    """The ways that this game can end, in the order that decides between them."""
    played = {
        "a renege": rules.renege == "game",
        "too many reneges": rules.renege_limit and rules.renege != "game",
        "a Boston": rules.boston_wins,
        "too many sets": rules.set_limit or rules.set_streak_limit,
        "the losing score": rules.floor is not None,
        "the points to win": True,
        "the last hand": rules.hand_limit or rules.time_limit,
    }
    return [ending for ending, applies in played.items() if applies]


def examples(rules: Rules) -> list[Example]:
    """Sample hands: a made bid and a set, then a nil and a bag penalty if the rules have them."""
    bid = max(rules.board, 6)
    took = min(bid + 2, BOOKS)
    story = f"Both sides bid {bid}. We take {took} books, and they take {BOOKS - took}."
    found = [Example(story, _example_row(rules, (bid, bid), took))]
    if rules.nil or rules.bag_limit:
        ours, theirs, bags = max(rules.board, 4), max(rules.board, 7), max(rules.bag_limit - 1, 0)
        story = (
            f"One of us bids nil and takes no book. The other bids {ours} and takes {ours}."
            if rules.nil
            else f"We bid {ours} and take {ours}."
        )
        story += f" They bid {theirs} and take {BOOKS - ours}"
        story += f", with {some(bags, 'bag')} already." if bags else "."
        row = _example_row(rules, (ours, theirs), ours, nil=bool(rules.nil), their_bags=bags)
        found.append(Example(story, row))
    return found


def _example_row(
    rules: Rules, contracts: tuple[int, int], took: int, *, nil: bool = False, their_bags: int = 0
) -> Row:
    first: Bid = NIL if nil else None
    hand = Hand(
        bids=(first, None, None, None),
        team_bids=contracts,
        books=(0 if nil else None, None, None, None),
        team_books=(took, BOOKS - took),
    )
    # A contract scores the same however it was arrived at.
    mid_game = Sheet(rules.but(bidding="team"), bags=(0, their_bags), played=1)
    return mid_game.after(hand).rows[0]
