"""Recognizes sheets that are not one game a row, and says what they are instead."""

import re
from collections import defaultdict

from transfer.sheets.cells import fold, games_in
from transfer.sheets.columns import Column
from transfer.sheets.draft import Draft
from transfer.sheets.guess_names import repeats_a_side
from transfer.sheets.headings import BOTH_SCORES, POINTS, Holds, named

ADVICE = "Put one game on each row, with both sides and their scores."
STANDINGS = "This looks like a standings table, not a list of games."
GRID = "This looks like a grid, in which a row is a round or a team, not one game."
ONE_SIDE = "This looks like a row for each player or team, so a row is only one side of a game."
ONE_CELL = "Both sides are in one cell, and each needs a column of its own."

_WINS = re.compile(r"(games |matches |total )?(w|wins|won)")
_LOSSES = re.compile(r"(games |matches |total )?(l|losses|lost)")
_STANDINGS_WORD = re.compile(r"rank|pos|position|place|record|w l( t)?|gp|gb|pct|played|streak")
_PLACE = re.compile(r"(table|court|board|lane|field|pitch|week|wk|round|rd) (\d+|[a-z])")


def other_shape(draft: Draft) -> str:
    """What the sheet is, if it is not one game a row."""
    sides = draft.side(0) + draft.side(1)
    said = [found for column in sides if (found := named(column.words))]
    opposed = any(side == 1 for _, side in said) or len(said) == 4
    if _is_grid(draft, opposed) or _has_matches_side_by_side(draft):
        return GRID
    if not opposed and _has_standings_headings(draft):
        return STANDINGS
    scored = any(column.numbers for column in draft.columns)
    if len(sides) == 1 and sides[0].has_matchups:
        return ONE_CELL
    if len(sides) == 1 and scored:
        once = len(sides[0].names) == len(sides[0].values)
        return STANDINGS if once and not draft.holding(Holds.DATE) else ONE_SIDE
    return ONE_SIDE if _has_one_score(draft, opposed) or _lists_games_twice(draft) else ""


def _is_grid(draft: Draft, opposed: bool) -> bool:
    columns = draft.columns
    headings = {fold(column.heading) for column in columns if column.heading}
    crossed = any(
        len(column.names) == len(column.values) > 2 and column.names <= headings
        for column in columns[:2]
    )
    places = [c for c in columns if _PLACE.match(c.words) and not (opposed and c.numeric)]
    places = [c for c in places if c.values and not (opposed and c.paired)]
    matchups = [c for c in columns if c.has_matchups]
    return crossed or bool(matchups[1:]) or (bool(places[1:]) and not _is_ranking(draft, places))


def _has_matches_side_by_side(draft: Draft) -> bool:
    """Whether both sides' headings come again, over more names."""
    headings = {column.words for column in draft.side(0) + draft.side(1)} - {""}
    unread = [c for c in draft.at(draft.holding(Holds.NOTHING)) if c.words in headings]
    return (
        sum(not column.numeric and not repeats_a_side(column, draft.columns) for column in unread)
        > 1
    )


def _is_ranking(draft: Draft, rounds: list[Column]) -> bool:
    """A score for each round, and a total, make a standings table."""
    return all(c.numeric for c in rounds) and any("total" in c.words for c in draft.columns)


def _has_standings_headings(draft: Draft) -> bool:
    words = [c.words for c in draft.columns if c.values and (c.numeric or c.paired)]
    record = any(map(_WINS.fullmatch, words)) and any(map(_LOSSES.fullmatch, words))
    ranked = any(map(_STANDINGS_WORD.fullmatch, words))
    rounds = [column for column in draft.columns if _PLACE.match(column.words)]
    ranked |= bool(rounds[1:]) and _is_ranking(draft, rounds)
    # In a dated sheet, W and L are more likely the winner's and the loser's scores.
    return {"wins", "losses"} <= set(words) or (
        (record or ranked) and not draft.holding(Holds.DATE)
    )


def _has_one_score(draft: Draft, opposed: bool) -> bool:
    """Whether a row has a name, a partner or an opponent, and that one's score alone."""
    scores = draft.at(draft.holding(*BOTH_SCORES))
    personal = not opposed or any(
        re.match(r"partner|opp", column.words) for column in draft.columns
    )
    return personal and len(scores) == 1 and bool(scores[0].numbers) and scores[0].numeric


def _lists_games_twice(draft: Draft) -> bool:
    """Whether games are there once from each side."""
    home, away = draft.side(0), draft.side(1)
    scores = _scores_by_row(draft)
    opponents = any(column.words.startswith("opp") for column in away)
    if not (home and away and (scores or opponents)):
        return False
    homes, aways = _names_by_row(home), _names_by_row(away)
    when = draft.at(draft.holding(Holds.DATE))
    ways = defaultdict(list)
    for row in range(len(home[0].cells)):
        points = scores[row] if scores else ("", "")
        if opponents or not set(points) <= {"", "0", "1"}:
            first, second = (*homes[row], points[0]), (*aways[row], points[1])
            night = when[0].cells[row] if when else ""
            ways[night, frozenset([first, second])].append(first)
    twice = sum(len(firsts) for firsts in ways.values() if len(set(firsts)) > 1)
    return 2 * twice > len(home[0].cells) > (1 if opponents else 3)


def _names_by_row(side: list[Column]) -> list[list[str]]:
    return list(map(sorted, zip(*(map(fold, column.cells) for column in side), strict=True)))


def _scores_by_row(draft: Draft) -> list[tuple[str, str]]:
    home, away = (draft.at(draft.holding(what)) for what in POINTS)
    if home and away:
        return list(zip(home[0].cells, away[0].cells, strict=True))
    both = draft.at(draft.holding(*BOTH_SCORES))
    games = (games_in(cell) for cell in (both[0].cells if both else ()))
    return [(str(one[0][0]), str(one[0][1])) if one else ("", "") for one in games]
