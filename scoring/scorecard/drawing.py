"""The scorecard as every watcher sees it: drawn once for each version, with nobody's controls."""

import json
from collections.abc import Set
from functools import lru_cache
from gzip import compress
from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe

from common.version_cache import cached_for_version
from scoring.card import Card, Entry
from scoring.engine import BOOKS, SIDES, Row, blind_refusal, needs
from scoring.forms.hand import field_values
from scoring.models import Game
from scoring.queries.disputes import disputed_hands
from scoring.results import Status
from scoring.scorecard import table_talk

PARTS = ("heading", "scores", "last", "hands")
MOST_PIPS = 15
BAGS_NEAR = 2


def drawn(game: Game) -> dict[str, SafeString]:
    """The parts of the card, each with an id to be swapped in by."""
    return {part: mark_safe(html.decode()) for part, html in zip(PARTS, _parts(game), strict=True)}


def fragment(game: Game) -> bytes:
    return b"".join(_parts(game))


def packed_fragment(game: Game) -> bytes:
    """Gzipped once for all its watchers."""
    return cached_for_version(
        ("packed", game.key, game.pk), _version(game), lambda: compress(fragment(game), 6)
    )


def _version(game: Game) -> tuple[int, int | None]:
    # Players' names belong to the league.
    return game.version, game.league.version if game.league else None


def _parts(game: Game) -> list[bytes]:
    """Kept as bytes, because one minus sign doubles the size of a string."""

    def draw() -> list[bytes]:
        context = _context(game)
        return [_render(f"scoring/card.html#{part}", context).encode() for part in PARTS]

    return cached_for_version(("card", game.key, game.pk), _version(game), draw)


def hand_rows(game: Game, card: Card) -> SafeString:
    disputed = disputed_hands(game) if card is game.card else set()
    return mark_safe(
        "".join(
            _hand_row(game.key, entry.key, card.rows.get(entry.key), _marks(card, entry, disputed))
            for entry in card.entries
        )
    )


def _marks(card: Card, entry: Entry, disputed: Set[str]) -> tuple[str, ...]:
    marks = {
        "Disputed": entry.key in disputed,
        "Corrected": entry.corrected,
        "Inserted": entry.inserted,
        "Late bid change": entry.late_bid,
        "Not counted": not entry.voided and not card.rows[entry.key].counted,
    }
    return tuple(mark for mark, applies in marks.items() if applies)


# A new hand leaves the rows above it as they were. There is room for a full hall's.
@lru_cache(maxsize=4096)
def _hand_row(game_key: str, key: str, row: Row | None, marks: tuple[str, ...]) -> str:
    context = {"game_key": game_key, "key": key, "row": row, "marks": marks, "sides": _halves(row)}
    return _render("scoring/hand_row.html", context)


def _render(name: str, context: dict[str, Any]) -> SafeString:
    # Localising its numbers would take longer than all the rest of the card.
    return Engine.get_default().get_template(name).render(Context(context, use_l10n=False))


def _halves(row: Row | None) -> list[dict[str, Any]]:
    if row is None or row.hand.misdeal:
        return []
    return [
        {
            "words": table_talk.play_words(row.hand, side),
            "notes": table_talk.note_words(row, side),
            "points": row.points[side],
            "total": row.totals[side],
        }
        for side in SIDES
    ]


def _context(game: Game) -> dict[str, Any]:
    card, result = game.card, game.card.result
    sheet, hand, rules = card.sheet, card.in_play.hand, card.rules
    in_play = card.status == Status.IN_PLAY
    needed = needs(sheet, last=hand.last) if in_play else (None, None)
    return {
        "game": game,
        "card": card,
        "rules": rules,
        "in_play": in_play,
        "number": len(card.standing) + 1,
        "sides": [_side(game, side, needed[side]) for side in SIDES],
        "dealer": game.names[card.dealer] if game.names else "",
        "bids": [(name, str(bid or "").replace("_", " ")) for name, bid in _bids(game)],
        "unbid": BOOKS - hand.contract(0) - hand.contract(1),
        "hands_left": rules.hand_limit and rules.hand_limit - sheet.played,
        "reneged": any(hand.reneges),
        "last_hand": hand.last or sheet.time_called,
        "last": _halves(card.rows.get(card.last_key)),
        "result": result,
        "winner": result and result.winner is not None and game.side_names[result.winner],
        "ending": result and table_talk.ending_words(card, result.ended_by),
        "state": json.dumps(_state(game), separators=(",", ":")),
    }


def _bids(game: Game) -> list[tuple[str, Any]]:
    return list(zip(game.names, game.card.in_play.hand.bids, strict=False))


def _side(game: Game, side: int, need: str | None) -> dict[str, Any]:
    card = game.card
    rules, sheet, bags = card.rules, card.sheet, card.sheet.bags[side]
    points = card.result.points if card.result else sheet.totals
    limits = ((rules.set_limit, sheet.sets), (rules.set_streak_limit, sheet.set_streaks))
    near_the_limit = rules.bag_limit > BAGS_NEAR and bags >= rules.bag_limit - BAGS_NEAR
    pips = range(rules.bag_limit if rules.bag_limit <= MOST_PIPS else 0)
    return {
        "name": game.side_names[side],
        "total": points[side] if points else "–",
        "won": bool(card.result and card.result.winner == side),
        "bid": table_talk.bid_words(card.in_play.hand, side),
        "bags": bags,
        "pips": mark_safe("".join("<b></b>" if pip < bags else "<i></i>" for pip in pips)),
        "bags_left": rules.bag_limit - bags if near_the_limit else 0,
        "to_go": rules.target - sheet.totals[side],
        "sets_left": min((limit - sets[side] for limit, sets in limits if limit), default=0),
        "need": need,
    }


def _state(game: Game) -> dict[str, Any]:
    """What the page's script needs to go on to the next hand without the server."""
    card = game.card
    return {
        "version": game.version,
        "follows": card.last_key,
        "number": len(card.standing) + 1,
        "dealer": card.dealer,
        "values": field_values(card.in_play.hand),
        "bidsItself": card.sheet.next_bids_itself,
        "notBlind": [blind_refusal(card.rules, card.sheet.totals, side) for side in SIDES],
        # When these change the page needs new keys, or new notices and buttons.
        "keys": [card.reshaped_in, game.each_books, game.names],
        "controls": [card.amended_in, game.version - card.revision, card.status],
    }
