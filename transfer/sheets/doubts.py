"""Reasons to ask about a guess, seen in what its columns would make of the rows."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from common.words import listed
from seasons.engine.identity import partners_in
from transfer.sheets.cells import fold, quoted, whole_number
from transfer.sheets.columns import SAMPLE_SIZE
from transfer.sheets.draft import Draft
from transfer.sheets.guess_names import repeats_a_side
from transfer.sheets.headings import (
    BOTH_SCORES,
    POINTS,
    STATISTIC,
    TEAMS,
    Holds,
    named,
    says_winner,
)

_BETWEEN_NAMES = re.compile(r" ?[,;&/+] ?| (?:and|-|vs?\.?|versus) ")
# What keepers write beside a name: a record, a seed, a score or a winner's mark.
_MARK = re.compile(r"^(?:\(\d+\)|#\d+|\*+) ?| ?(?:\(\d+(?:-\d+)+\)|\((?:[wl]|ff?)\)|[*✓]+)$")
_ENDS_IN_NUMBER = re.compile(r"(.*\D) \(?-?(\d{1,4})\)?")
_RESULT_WORD = re.compile(
    r"\b(res|win|won|los|margin|diff|spread|(book|trick|bag|bid|nil|hand|loner|euchre)s?\b)"
)
_SCORE_IN_TEXT = re.compile(r"(?<![\d/:-])\d{1,4} ?(?:-|to) ?\d{1,4}(?![\d/:-]| ?[ap]\.?m\b)")


def doubts_about(draft: Draft) -> list[str]:
    checks = (
        _odd_names,
        _marked_names,
        _unread_names,
        _unread_dates,
        _unread_results,
        _unread_games,
        _winning_scores,
        _unrelated_scores,
        _rows_of_hands,
    )
    return draft.doubts + [doubt for check in checks for doubt in check(draft)]


def _odd_names(draft: Draft) -> Iterator[str]:
    teams = draft.at(draft.holding(*TEAMS))
    names = {fold(name): name for column in teams for name in column.values}
    parts = {name: set(_BETWEEN_NAMES.split(name)) for name in names}
    uses = Counter(part for own in parts.values() for part in own)
    for name, own in parts.items():
        # Ann & Cal beside Ann & Bea is only a change of partners.
        shuffled = "," in name and all(uses[part] > 1 for part in own)
        if len(own) > 1 and (shuffled or own <= names.keys()):
            yield f"{quoted(names[name])} would be a team, but it seems to be made of other names."
            break
    scored = draft.holding(*POINTS, *BOTH_SCORES)
    for column in teams:
        if column.paired or (column.numeric and column.high and not scored):
            yield f"The teams would come from {column}, which seems to hold scores."
        elif column.has_matchups:
            yield f"The teams would come from {column}, which seems to name both sides."
    if not scored and _end_in_scores(list(names)):
        yield f"The names in {listed(teams)} seem to have scores in them."


def _end_in_scores(names: list[str]) -> bool:
    """Aces 21 and Bags 15 do. Team 21 and Team 15 don't, nor do Aces 1 and Bags 2."""
    found = [match for name in names if (match := _ENDS_IN_NUMBER.fullmatch(name))]
    several_names = len({match[1] for match in found}) > 1
    return 2 * len(found) > len(names) and several_names and any(int(m[2]) > 5 for m in found)


def _marked_names(draft: Draft) -> Iterator[str]:
    first_seen: dict[str, str] = {}
    for name in (name for column in draft.side(0) + draft.side(1) for name in column.values):
        other = first_seen.setdefault(_MARK.sub("", fold(name)), name)
        if fold(other) != fold(name):
            yield (
                f"{quoted(other)} and {quoted(name)} would be two names."
                " If they are one, take the records, seeds or marks out of the sheet."
            )
            return


def _unread_names(draft: Draft) -> Iterator[str]:
    """More columns of the same teams mean that a row holds more than one match."""
    sides = draft.side(0) + draft.side(1)
    names = {name for column in sides for name in column.names}
    headings = {column.words for column in sides} - {""}
    more = [
        column
        for column in draft.at(draft.holding(Holds.NOTHING))
        if not (column.numeric or column.incidental)
        and (column.words in headings or column.mostly(lambda cell: fold(cell) in names))
        and not repeats_a_side(column, sides)
    ]
    if more[1:] or any(named(column.words) == ("team", None) for column in more):
        yield f"There are more teams in {listed(more, most=6)}, which would not be read."


def _unread_dates(draft: Draft) -> Iterator[str]:
    """Games must not be dated today while their real dates go unread."""
    unread = [c for c in draft.at(draft.holding(Holds.NOTHING)) if c.numbers and c.numeric]
    dates = [c for c in unread if re.fullmatch(r"month|time ?stamp|(played|created) at", c.words)]
    if dates and not draft.holding(Holds.DATE):
        yield (
            f"The dates in {dates[0]} cannot be read, so new games would be dated today."
            " To keep them, add a Date column with dates like 2026-09-14."
        )


def _unread_results(draft: Draft) -> Iterator[str]:
    """Rows must not become matches to play while their results go unread."""
    if any(column.values for column in draft.at(draft.holding(*POINTS, *BOTH_SCORES))):
        return
    for column in draft.at(draft.holding(Holds.NOTHING, Holds.NOTE, Holds.ID)):
        scores = any(_SCORE_IN_TEXT.search(fold(cell)) for cell in column.values)
        if scores and not (column.dated and "/" in column.values[0]) and column.words != "id":
            yield f"No scores were read, but there seem to be some in {column}."
            return
    sides = draft.side(0) + draft.side(1)
    if draft.holding(Holds.WINNER) or any(says_winner(column.words) for column in sides):
        return
    for column in draft.at(draft.holding(Holds.NOTHING)):
        if _RESULT_WORD.search(column.words) and column.names - {"0"}:
            yield f"The rows would be matches still to play, but {column} seems to hold results."
            return
    if not any(column.heading for column in draft.columns) and not draft.holding(Holds.DATE):
        yield "The sheet has no headings, dates or scores, so each row would be a match to play."
    elif not any(named(column.words) for column in sides) and any(c.heading for c in sides):
        unread = [c for c in draft.at(draft.holding(Holds.NOTHING)) if c.values]
        if unread := [c for c in unread if not (named(c.words) or STATISTIC.search(c.words))]:
            yield f"The rows would be matches still to play, and {unread[0]} would not be read."


def _unread_games(draft: Draft) -> Iterator[str]:
    for column in draft.at(draft.holding(Holds.NOTHING)):
        later_game = re.search(r"\b(game|gm|g|set|leg|score) [23]\b", column.words)
        scores = column.paired or (column.numbers and not STATISTIC.search(column.words))
        if later_game and scores:
            yield f"{column} seems to hold another game’s score, and would not be read."
            return


def _winning_scores(draft: Draft) -> Iterator[str]:
    """A winner's score and a home score are different things."""
    home, away = (draft.at(draft.holding(what)) for what in POINTS)
    if len(home) != 1 or len(away) != 1:
        return
    winners_first = any(says_winner(column.words) for column in draft.side(0))
    if says_winner(home[0].words):
        if not (winners_first or draft.holding(Holds.WINNER)):
            yield f"{home[0]} is the winner’s score, but no column says who won."
    elif winners_first and len(home[0].numbers) == len(away[0].numbers):
        behind = sum(map(int.__lt__, home[0].numbers, away[0].numbers))
        if 3 * behind >= len(home[0].numbers) and behind:
            yield f"The winner would often have the lower score, if theirs is in {home[0]}."


def _unrelated_scores(draft: Draft) -> Iterator[str]:
    """Numbers under no telling heading may not be scores at all, if a column names the winner."""
    home, away = (draft.at(draft.holding(what)) for what in POINTS)
    if len(home) != 1 or len(away) != 1 or named(home[0].words) or named(away[0].words):
        return
    sides = draft.side(0) + draft.side(1)
    unread = [c for c in draft.at(draft.holding(Holds.NOTHING, Holds.WINNER)) if not c.incidental]
    if not (picks := [column for column in unread if repeats_a_side(column, sides)]):
        return
    ahead = []
    for row, cells in enumerate(zip(home[0].cells[:SAMPLE_SIZE], away[0].cells, strict=False)):
        first, second = (whole_number(cell) or 0 for cell in cells)
        leaders = draft.side(int(second > first))
        names = {fold(column.cells[row]) for column in leaders}
        pick = fold(picks[0].cells[row])
        ahead.append(first == second or not names.isdisjoint([pick, *partners_in(pick)]))
    if not all(ahead) or abs(home[0].number - away[0].number) > 2:
        yield f"The scores may be in {home[0]} and {away[0]}, or {picks[0]} may say who won."


def _rows_of_hands(draft: Draft) -> Iterator[str]:
    sides = list(zip(*(column.cells for column in draft.side(0) + draft.side(1)), strict=True))
    same_sides_again = any(above == below for above, below in pairwise(sides))
    for column in draft.columns:
        numbered = re.fullmatch(r"(hand|deal|inning|frame)( no| number| #)?", column.words)
        if column.words == "contract" or (numbered and same_sides_again):
            yield f"The sheet has {column}, so a row may be only part of a game."
