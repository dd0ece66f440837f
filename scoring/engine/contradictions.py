"""Finds options that conflict. The scorer accepts any combination; the rules form warns of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.engine.hand import BOOKS
from scoring.engine.rules import Rules
from scoring.engine.side import TEN_BID


@dataclass(frozen=True)
class Contradiction:
    option: str  # the form shows the warning beside this option
    why: str
    playable: bool = True  # some house may really play this way


def contradictions(rules: Rules) -> Iterator[Contradiction]:
    for one in rules.differences:
        zeroed = not (one.choices or one.value(rules))  # a 0 is meant to have no effect
        if one.unless and one.idle(rules) and not zeroed:
            yield Contradiction(one.name, f"This has no effect while {one.unless.because}.")
    if rules.floor is not None and rules.floor >= rules.target:
        why = f"A side would lose by reaching {rules.target}. Lower this, or switch it off."
        yield Contradiction("floor", why, playable=False)
    elif rules.floor is not None and rules.floor >= 0:
        why = "Both sides start at 0, so one poor hand would lose. A losing score is usually minus."
        yield Contradiction("floor", why)
    if rules.blind_nil and not rules.nil:
        why = "Nil is off, but blind nil is on. Switch it off too if nobody may go nil."
        yield Contradiction("blind_nil", why)
    if 0 < rules.blind_nil < rules.nil:
        why = f"A blind nil would be worth less than a nil, which is {rules.nil}."
        yield Contradiction("blind_nil", why)
    if 2 * rules.board > BOOKS:
        why = f"Two bids of {rules.board} need more than 13 books, so they cannot both be made."
        yield Contradiction("board", why)
    if 0 < rules.blind_bid_min < rules.board:
        why = f"Board is {rules.board}, so a blind contract cannot be lower than that."
        yield Contradiction("blind_bid_min", why)
    if rules.ten_bid_made and rules.blind_bid_min >= TEN_BID:
        why = "A bid of ten wins its flat sum, blind or not, so bidding blind would gain nothing."
        yield Contradiction("blind_bid_min", why)
    if rules.bag_limit and not rules.bag_penalty:
        why = "A penalty of 0 costs nothing. To play without one, switch bag penalties off."
        yield Contradiction("bag_penalty", why)
    if 0 < rules.set_limit <= rules.set_streak_limit:
        why = f"A side is already out when its sets in all reach {rules.set_limit}."
        yield Contradiction("set_streak_limit", why)
