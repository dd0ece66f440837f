"""What a change does to a game, in sentences, from the cards before and after it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from common.words import listed, points
from scoring.card import Card
from scoring.engine import SIDES, Pair, Row
from scoring.models import Game
from scoring.queries.timeline import seated_names
from scoring.results import Result, Status

MOST_SPELLED_OUT = 3  # hands. New rules may rescore every one.


def consequences(before: Card, after: Card, sides: Sequence[str]) -> list[str]:
    """Hands go by the numbers that they have before the change."""
    return [
        *_hands(before, after, sides),
        *_bag_penalties(before, after, sides),
        *_totals(before, after, sides),
        winner_sentence(before, after, sides),
        *_counting(before, after),
        *(warning for warning in after.sheet.warnings if warning not in before.sheet.warnings),
    ]


def what_changes(game: Game, before: Card, after: Card) -> list[str]:
    """The consequences, or where somebody changes sides, whose the same points become."""
    if not before.crosses(after):
        return consequences(before, after, game.side_names)
    names = seated_names([before, after])
    was, now = (
        [" & ".join(names[seat] for seat in card.seats[side::2]) for side in SIDES]
        for card in (before, after)
    )
    sentences = [f"The sides become {now[0]} against {now[1]}."]
    if (score := _score(after)) and any(score):
        sentences.append(f"The points stay with the seats: {_instead(None, score, now)}.")
    if after.result and (winner := after.result.winner) is not None:
        sentences.append(f"The winner changes: {_outcome(after.result, now)}, not {was[winner]}.")
    return sentences


def headline(game: Game, before: Card, after: Card) -> str:
    """A new winner, or else the first consequence."""
    if not changes_winner(before, after):
        return what_changes(game, before, after)[0]
    if before.crosses(after):
        return what_changes(game, before, after)[-1]
    return winner_sentence(before, after, game.side_names)


def changes_winner(before: Card, after: Card) -> bool:
    if before.crosses(after):
        return after.result is not None and after.result.winner is not None
    return (before.result and before.result.outcomes) != (after.result and after.result.outcomes)


def _hands(before: Card, after: Card, sides: Sequence[str]) -> Iterator[str]:
    for key, row in before.rows.items():
        if key not in after.rows:
            scores = _instead(None, row.points, sides)
            yield f"Hand {row.number} comes off the card, with its {scores}."
    for key, row in after.rows.items():
        if key not in before.rows:
            yield f"A new hand {row.number} scores {_instead(None, row.points, sides)}."
    rescored = [
        (was, now)
        for was, now in _kept(before, after)
        if was.counted and now.counted and (was.hand != now.hand or _earned(was) != _earned(now))
    ]
    if len(rescored) > MOST_SPELLED_OUT:
        yield f"{_numbers([was for was, _ in rescored])} score differently."
        return
    for was, now in rescored:
        if was.points == now.points:
            yield f"Hand {was.number} scores the same."
        else:
            yield f"Hand {was.number} scores {_instead(was.points, now.points, sides)}."


def _bag_penalties(before: Card, after: Card, sides: Sequence[str]) -> Iterator[str]:
    def called(key: str) -> str:
        return f"hand {before.rows[key].number}" if key in before.rows else "the new hand"

    for side in SIDES:
        was, now = (
            Counter({key: row.sides[side].penalties for key, row in card.rows.items()})
            for card in (before, after)
        )
        for old, new in zip_longest((was - now).elements(), (now - was).elements()):
            if old and new:
                yield f"{sides[side]}’s bag penalty moves from {called(old)} to {called(new)}."
            elif old:
                yield f"{sides[side]}’s bag penalty in {called(old)} disappears."
            else:
                yield f"{sides[side]} draw a bag penalty in {called(new)}."


def _totals(before: Card, after: Card, sides: Sequence[str]) -> Iterator[str]:
    was, now = _score(before), _score(after)
    if now is None or after.abandoned:
        return
    if was == now:
        yield "The totals stay the same."
    else:
        yield f"The score becomes {_instead(was, now, sides)}."
    had, bags = before.sheet.bags, after.sheet.bags
    if bags != had and after.status == Status.IN_PLAY and after.rules.bag_limit:
        yield f"Bags stand at {_instead(had, bags, sides)}."


def winner_sentence(before: Card, after: Card, sides: Sequence[str]) -> str:
    was, now = before.result, after.result
    if after.abandoned:
        verb = "stays" if before.abandoned else "is"
        return f"The game {verb} abandoned: nobody wins, and it counts for nothing."
    if now is None:
        if was:
            return f"The game reopens: {_outcome(was, sides, 'no longer ')}, and play goes on."
        return "Play goes on."
    if was is None:
        return f"The game ends: {_outcome(now, sides)}."
    if was.outcomes == now.outcomes:
        return f"The result stands: {_outcome(now, sides, 'still ')}."
    if was.winner is not None and now.winner == 1 - was.winner:
        return f"The winner changes: {_outcome(now, sides)}, not {sides[was.winner]}."
    return f"The result changes: {_outcome(now, sides)}."


def _outcome(result: Result, sides: Sequence[str], adverb: str = "") -> str:
    if result.winner is None:
        return f"it is {adverb}a {'draw' if result.points else 'double forfeit'}"
    return f"{sides[result.winner]} {adverb}win{'' if result.points else ' by forfeit'}"


def _counting(before: Card, after: Card) -> Iterator[str]:
    kept = list(_kept(before, after))
    if dropped := [was for was, now in kept if was.counted and not now.counted]:
        verbs = "stays on the card, but no longer counts"
        if len(dropped) > 1:
            verbs = "stay on the card, but no longer count"
        yield f"{_numbers(dropped)} {verbs}."
    if revived := [was for was, now in kept if now.counted and not was.counted]:
        yield f"{_numbers(revived)} {'count' if len(revived) > 1 else 'counts'} again."


def _kept(before: Card, after: Card) -> Iterator[tuple[Row, Row]]:
    return ((row, after.rows[key]) for key, row in before.rows.items() if key in after.rows)


def _earned(row: Row) -> list[int]:
    """A hand's points without bag penalties, which get sentences of their own."""
    return [
        sum(one.points for one in side.lines if one.kind != "bag_penalty") for side in row.sides
    ]


def _score(card: Card) -> Pair | None:
    return card.declared.points if card.declared else card.sheet.totals


def _instead(was: Pair | None, now: Pair, sides: Sequence[str]) -> str:
    """Such as "43 for Ann & Cal, not 44". A side whose figure stays is left out."""
    if was is None:
        return " and ".join(f"{points(now[side])} for {sides[side]}" for side in SIDES)
    return ", and ".join(
        f"{points(now[side])} for {sides[side]}, not {points(was[side])}"
        for side in SIDES
        if was[side] != now[side]
    )


def _numbers(rows: list[Row]) -> str:
    return f"{'Hands' if len(rows) > 1 else 'Hand'} {listed([row.number for row in rows])}"
