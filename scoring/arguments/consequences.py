"""What a change does to a game, in sentences, from the cards before and after it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from common.words import agree, listed, points
from scoring.card import Card
from scoring.engine import SIDES, Pair, Row
from scoring.models import Game
from scoring.queries.tables import Line, game_after
from scoring.queries.timeline import seated_names
from scoring.results import Result, Status

MAX_HANDS_DETAILED = 3  # more than this share one sentence, since new rules may rescore them all


def consequences(before: Card, after: Card, sides: Sequence[str]) -> list[str]:
    """Sentences that say what the change does. Hands keep the numbers they had before it."""
    return [
        *_hand_sentences(before, after, sides),
        *_bag_penalty_sentences(before, after, sides),
        *_total_sentences(before, after, sides),
        winner_sentence(before, after, sides),
        *_counted_hand_sentences(before, after),
        *(warning for warning in after.sheet.warnings if warning not in before.sheet.warnings),
    ]


def what_changes(game: Game, before: Card, after: Card) -> list[str]:
    """Like `consequences`, but if a player changes sides it says who now has which points."""
    if not before.crosses(after):
        return consequences(before, after, game.side_names)
    names = seated_names([before, after])
    was, now = (
        [" & ".join(names[seat] for seat in card.seats[side::2]) for side in SIDES]
        for card in (before, after)
    )
    sentences = [f"The sides become {now[0]} against {now[1]}."]
    if (score := _score(after)) and any(score):
        sentences.append(f"The points stay with the seats: {_describe_scores(None, score, now)}.")
    if after.result and (winner := after.result.winner) is not None:
        sentences.append(
            f"The winner changes: {_describe_result(after.result, now)}, not {was[winner]}."
        )
    return sentences


def later_game_warning(game: Game, proposed: Card) -> list[str]:
    """A sentence, if the change puts a quick game back in play after its table has moved on."""
    if game.league_id or game.status == Status.IN_PLAY or proposed.status != Status.IN_PLAY:
        return []
    later = Line(game.table, game).next_game if game.table else game_after(game)
    if later is None:
        return []
    if later.status == Status.IN_PLAY:
        return [f"A later game, {later}, is under way, so two games will be in play."]
    return [f"A later game, {later}, has been played since. It stays as it is."]


def headline(game: Game, before: Card, after: Card) -> str:
    """The change in one sentence: the new winner if there is one, or its first consequence."""
    if not changes_winner(before, after):
        return what_changes(game, before, after)[0]
    if before.crosses(after):
        return what_changes(game, before, after)[-1]
    return winner_sentence(before, after, game.side_names)


def changes_winner(before: Card, after: Card) -> bool:
    if before.crosses(after):
        return after.result is not None and after.result.winner is not None
    return (before.result and before.result.outcomes) != (after.result and after.result.outcomes)


def _hand_sentences(before: Card, after: Card, sides: Sequence[str]) -> Iterator[str]:
    for key, row in before.rows.items():
        if key not in after.rows:
            scores = _describe_scores(None, row.points, sides)
            yield f"Hand {row.number} comes off the card, with its {scores}."
    for key, row in after.rows.items():
        if key not in before.rows:
            yield f"A new hand {row.number} scores {_describe_scores(None, row.points, sides)}."
    rescored = [
        (was, now)
        for was, now in _rows_on_both_cards(before, after)
        if was.counted
        and now.counted
        and (
            was.hand != now.hand
            or _points_before_bag_penalties(was) != _points_before_bag_penalties(now)
        )
    ]
    if len(rescored) > MAX_HANDS_DETAILED:
        yield f"{_name_hands([was for was, _ in rescored])} score differently."
        return
    for was, now in rescored:
        if was.points == now.points:
            yield f"Hand {was.number} scores the same."
        else:
            yield f"Hand {was.number} scores {_describe_scores(was.points, now.points, sides)}."


def _bag_penalty_sentences(before: Card, after: Card, sides: Sequence[str]) -> Iterator[str]:
    def named(key: str) -> str:
        return f"hand {before.rows[key].number}" if key in before.rows else "the new hand"

    for side in SIDES:
        was, now = (
            Counter({key: row.sides[side].penalties for key, row in card.rows.items()})
            for card in (before, after)
        )
        for old, new in zip_longest((was - now).elements(), (now - was).elements()):
            if old and new:
                yield f"{sides[side]}’s bag penalty moves from {named(old)} to {named(new)}."
            elif old:
                yield f"{sides[side]}’s bag penalty in {named(old)} disappears."
            else:
                takes = agree(sides[side], "takes", "take")
                yield f"{sides[side]} {takes} a bag penalty in {named(new)}."


def _total_sentences(before: Card, after: Card, sides: Sequence[str]) -> Iterator[str]:
    was, now = _score(before), _score(after)
    if now is None or after.abandoned:
        return
    if was == now:
        yield "The totals stay the same."
    else:
        yield f"The score becomes {_describe_scores(was, now, sides)}."
    had, bags = before.sheet.bags, after.sheet.bags
    if bags != had and after.status == Status.IN_PLAY and after.rules.bag_limit:
        yield f"Bags stand at {_describe_scores(had, bags, sides)}."


def winner_sentence(before: Card, after: Card, sides: Sequence[str]) -> str:
    was, now = before.result, after.result
    if after.abandoned:
        verb = "stays" if before.abandoned else "is"
        return f"The game {verb} abandoned: nobody wins, and it counts for nothing."
    if now is None:
        if was:
            return (
                f"The game reopens: {_describe_result(was, sides, 'no longer ')}, and play goes on."
            )
        return "Play goes on."
    if was is None:
        return f"The game ends: {_describe_result(now, sides)}."
    if was.outcomes == now.outcomes:
        return f"The result stands: {_describe_result(now, sides, 'still ')}."
    if was.winner is not None and now.winner == 1 - was.winner:
        return f"The winner changes: {_describe_result(now, sides)}, not {sides[was.winner]}."
    return f"The result changes: {_describe_result(now, sides)}."


def _describe_result(result: Result, sides: Sequence[str], adverb: str = "") -> str:
    if result.winner is None:
        return f"it is {adverb}a {'double forfeit' if result.by_forfeit else 'tie'}"
    winner, how = sides[result.winner], " by forfeit" if result.by_forfeit else ""
    return f"{winner} {adverb}{agree(winner, 'wins', 'win')}{how}"


def _counted_hand_sentences(before: Card, after: Card) -> Iterator[str]:
    kept = list(_rows_on_both_cards(before, after))
    if dropped := [was for was, now in kept if was.counted and not now.counted]:
        verbs = "stays on the card, but no longer counts"
        if len(dropped) > 1:
            verbs = "stay on the card, but no longer count"
        yield f"{_name_hands(dropped)} {verbs}."
    if revived := [was for was, now in kept if now.counted and not was.counted]:
        yield f"{_name_hands(revived)} {'count' if len(revived) > 1 else 'counts'} again."


def _rows_on_both_cards(before: Card, after: Card) -> Iterator[tuple[Row, Row]]:
    return ((row, after.rows[key]) for key, row in before.rows.items() if key in after.rows)


def _points_before_bag_penalties(row: Row) -> list[int]:
    """A hand's points without bag penalties, which get sentences of their own."""
    return [
        sum(one.points for one in side.lines if one.kind != "bag_penalty") for side in row.sides
    ]


def _score(card: Card) -> Pair | None:
    return card.declared.points if card.declared else card.sheet.totals


def _describe_scores(was: Pair | None, now: Pair, sides: Sequence[str]) -> str:
    """A phrase such as "43 for Ann & Cal, not 44". A side whose number is the same is left out."""
    if was is None:
        return " and ".join(f"{points(now[side])} for {sides[side]}" for side in SIDES)
    return ", and ".join(
        f"{points(now[side])} for {sides[side]}, not {points(was[side])}"
        for side in SIDES
        if was[side] != now[side]
    )


def _name_hands(rows: list[Row]) -> str:
    return f"{'Hands' if len(rows) > 1 else 'Hand'} {listed([row.number for row in rows])}"
