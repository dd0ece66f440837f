"""A few sentences on a game, from its card alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice

from common.words import listed, points, some
from scoring.card import Card
from scoring.engine import BLIND_NIL, BOOKS, SIDES
from scoring.models import Game
from scoring.results import FORFEIT, RULING, Result
from stats.hands import comeback, played_rows, turning_hand
from stats.words import bidi_isolated, score, times

MAX_HIGHLIGHTS = 2
CLOSE_MARGIN = 30  # points
_ENDINGS = {
    "boston": "{winner} took all 13 books, and a Boston ends the conversation.",
    "renege": "A renege cost {loser} the game.",
    "sets": "One set too many sent {loser} home.",
    "floor": "It ended when {loser} hit the floor.",
    RULING: "An organizer's ruling settled it.",
}


def recap(game: Game) -> str:
    """A few sentences on how the game went, or "" until it is over."""
    card, result = game.card, game.card.result
    if not result:
        return ""
    sides = side_names(game)
    if result.ended_by == FORFEIT:
        if result.winner is None:
            return f"A double forfeit: {sides[0]} and {sides[1]} both take a loss."
        return f"{sides[result.winner]} won by forfeit over {sides[1 - result.winner]}."
    if result.winner is None:
        at = f", {score(*result.points)}" if result.points else ""
        return f"{sides[0]} and {sides[1]} finished in a tie{at}. Nobody gets to talk."
    winner, loser = sides[result.winner], sides[1 - result.winner]
    seats = [bidi_isolated(name) for name in game.names] or sides * 2
    ending = _ENDINGS.get(result.ended_by, "").format(winner=winner, loser=loser)
    sentences = [
        _headline(card, result, winner, loser),
        ending,
        _turning_point(card, winner if ending else "They"),
        *islice(_highlights(card, sides, seats), MAX_HIGHLIGHTS),
    ]
    return " ".join(filter(None, sentences))


def scoreline(game: Game) -> str:
    """The names and the score, as a title."""
    names, result = side_names(game), game.card.result
    totals = result.points if result else game.card.sheet.totals
    if not totals or not (result or game.card.standing):
        return " vs. ".join(names)
    return ", ".join(f"{names[side]} {points(totals[side])}" for side in SIDES)


def side_names(game: Game) -> list[str]:
    return [bidi_isolated(name) or f"Side {n}" for n, name in enumerate(game.side_names, 1)]


def _headline(card: Card, result: Result, winner: str, loser: str) -> str:
    if not result.points:
        return f"{winner} beat {loser}."
    ours, theirs = result.points[::-1] if result.winner == 1 else result.points
    if ours - theirs >= card.rules.target / 2:
        verbs = ["ran {} off the table", "took {} to school", "showed {} the door"]
    elif 0 < ours - theirs <= CLOSE_MARGIN:
        verbs = ["slipped past {}", "edged {}", "got by {} on a prayer"]
    else:
        verbs = ["beat {}", "handled {}", "took care of {}"]
    # The score picks the wording, so that a game always reads the same.
    verb = verbs[(ours + theirs) % len(verbs)].format(loser)
    length = f", in {_length(card)}" if not card.declared else ""
    return f"{winner} {verb}, {score(ours, theirs)}{length}."


def _length(card: Card) -> str:
    """Misdeals are named, because the card numbers them among its hands."""
    hands = some(card.sheet.played, "hand")
    misdeals = sum(row.counted and row.hand.misdeal for row in card.sheet.rows)
    return f"{hands} and {some(misdeals, 'misdeal')}" if misdeals else hands


def _turning_point(card: Card, winner: str) -> str:
    row, side = turning_hand(card), card.sheet.winner or 0
    if not row or card.sheet.played < 2:
        return ""
    rows = played_rows(card).values()
    if all(one.totals[side] > one.totals[1 - side] for one in rows):
        return f"{winner} led from the first hand, and hand {row.number} did the most damage."
    down = f"trailed by {comeback(card)}, then " if comeback(card) > CLOSE_MARGIN else ""
    if row.number == max(one.number for one in rows):
        return f"{winner} {down}took it on the very last hand."
    return f"{winner} {down}went ahead for good on hand {row.number}."


def _highlights(card: Card, sides: list[str], seats: list[str]) -> Iterator[str]:
    """Yields sentences on the game's notable events, the rarest first."""
    nils: Counter[int] = Counter()
    bostons, blind_nils = defaultdict(list), defaultdict(list)  # hand numbers, by name
    bag_cost = [0, 0]
    for row in played_rows(card).values():
        for side in SIDES:
            if row.hand.side_books(side) == BOOKS and card.sheet.ended_by != "boston":
                bostons[sides[side]].append(row.number)
            for line in row.sides[side].lines:
                if line.kind == "bag_penalty":
                    bag_cost[side] -= line.points
                elif line.kind == "nil" and line.seat is not None:
                    if row.hand.bids[line.seat] == BLIND_NIL:
                        blind_nils[seats[line.seat]].append(row.number)
                    else:
                        nils[line.seat] += 1
    if bostons:
        yield f"{_feats(bostons, 'ran', 'Boston')}: all 13 books."
    if blind_nils:
        yield f"{_feats(blind_nils, 'made', 'blind nil')}, on faith."
    if nils:
        most = max(nils.values())
        makers = [seats[seat] for seat in sorted(nils) if nils[seat] == most]
        each = " each" if len(makers) > 1 else ""
        yield f"{listed(makers)}{each} made {'a nil' if most == 1 else f'{most} nils'}."
    sets = card.sheet.sets
    if max(sets) > 1:
        side = sets.index(max(sets))
        yield f"{sides[side]} got set {times(sets[side])}: big bids, short books."
    if max(bag_cost):
        side = bag_cost.index(max(bag_cost))
        yield f"Bags cost {sides[side]} {bag_cost[side]} points. Bid what you have."


def _feats(hands: Mapping[str, list[int]], verb: str, feat: str) -> str:
    """Such as "Ann ran Bostons on hands 1 and 3, and Bea on hand 4"."""
    clauses: list[str] = []
    for name, numbers in hands.items():
        several = len(numbers) > 1
        did = "" if clauses else f" {verb} {f'{feat}s' if several else f'a {feat}'}"
        clauses.append(f"{name}{did} on hand{'s' * several} {listed(numbers)}")
    return ", and ".join(clauses)
