"""What `scoring/card.html` says of a game: the totals, the hand in play and the last hand."""

import json
from typing import Any

from scoring.engine import BOOKS, SIDES, Rules, needs
from scoring.engine.options import Topic
from scoring.engine.rulebook import sentences
from scoring.forms.hand import field_values
from scoring.models import Game
from scoring.results import Status
from scoring.scorecard import hand_labels
from scoring.scorecard.hand_list import side_lines
from scoring.scorecard.stamps import Stamp

MAX_PIPS = 15
BAGS_NEAR = 2


def summary_of(game: Game) -> dict[str, Any]:
    card, result = game.card, game.card.result
    sheet, hand, rules = card.sheet, card.in_play.hand, card.rules
    in_play = card.status == Status.IN_PLAY
    needed = needs(sheet, last=hand.last) if in_play else (None, None)
    bids = [str(bid or "").replace("_", " ") for bid in hand.bids]
    return {
        "rules": rules,
        # Functions, because only the scorekeeper's page asks for them.
        "rules_json": lambda: json.dumps(rules.to_dict(), separators=(",", ":")),
        "rules_text": lambda: _rules_text(rules),
        "in_play": in_play,
        "number": len(card.standing) + 1,
        "sides": [_side(game, side, needed[side]) for side in SIDES],
        "dealer": game.names[card.dealer] if game.names else "",
        "bids": list(zip(game.names, bids, strict=False)),
        "unbid": BOOKS - hand.contract(0) - hand.contract(1),
        "hands_left": rules.hand_limit and rules.hand_limit - sheet.played,
        "reneged": any(hand.reneges),
        "last_hand": hand.last or sheet.time_called,
        "last": side_lines(card.rows.get(card.last_key)),
        "result": result,
        "winner": result and result.winner is not None and game.side_names[result.winner],
        "ending": result and hand_labels.ending_words(card, result.ended_by),
        "state": json.dumps(_state(game), separators=(",", ":")),
    }


def _side(game: Game, side: int, need: str | None) -> dict[str, Any]:
    card = game.card
    rules, sheet, bags = card.rules, card.sheet, card.sheet.bags[side]
    points = card.result.points if card.result else sheet.totals
    limits = ((rules.set_limit, sheet.sets), (rules.set_streak_limit, sheet.set_streaks))
    near_the_limit = rules.bag_limit > BAGS_NEAR and bags >= rules.bag_limit - BAGS_NEAR
    pips = range(rules.bag_limit if rules.bag_limit <= MAX_PIPS else 0)
    return {
        "name": game.side_names[side],
        "total": points[side] if points else "–",
        "won": bool(card.result and card.result.winner == side),
        "bid": hand_labels.bid_words(card.in_play.hand, side),
        "bags": bags,
        "pips": [pip < bags for pip in pips],
        "bags_left": rules.bag_limit - bags if near_the_limit else 0,
        "to_go": rules.target - sheet.totals[side],
        "sets_left": min((limit - sets[side] for limit, sets in limits if limit), default=0),
        "need": need,
    }


def _rules_text(rules: Rules) -> str:
    """The rules in sentences, a line for each topic, to read while the server is out of reach."""
    topics = (" ".join(one.text for one in sentences(rules, topic)) for topic in Topic)
    return "\n".join(filter(None, topics))


def _state(game: Game) -> dict[str, Any]:
    """What the page's script needs to go on to the next hand without the server."""
    card, sheet = game.card, game.card.sheet
    return {
        "version": game.version,
        "shown": str(Stamp.of(game)),
        "inPlay": card.status == Status.IN_PLAY,
        "follows": card.last_key,
        "number": len(card.standing) + 1,
        "dealer": card.dealer,
        "values": field_values(card.in_play.hand),
        "bidsItself": card.sheet.next_bids_itself,
        "sheet": {
            "totals": sheet.totals,
            "bags": sheet.bags,
            "sets": sheet.sets,
            "streaks": sheet.set_streaks,
            "reneges": sheet.reneges,
            "played": sheet.played,
            "timeCalled": sheet.time_called,
            "winner": sheet.winner,
        },
    }
