"""Which column holds what, from the headings first and then from the contents."""

import re
from collections.abc import Sequence

from transfer.sheets.cells import fold, games_in
from transfer.sheets.columns import Column
from transfer.sheets.draft import Draft
from transfer.sheets.guess_names import find_names, repeats_a_side
from transfer.sheets.guess_scores import find_scores
from transfer.sheets.headings import BOTH_SCORES, POINTS, Holds, named, says_loser, says_winner
from transfer.sheets.notes import VERBS, changes_a_result, plain

_RESULT_MARK = re.compile(r"[wlhadt]|win|won|loss|lost|home|away|tie|draw")


def guess(columns: Sequence[Column]) -> Draft:
    """Returns a draft in which every column is settled."""
    draft = Draft(columns)
    _read_headings(draft)
    _find_date_time_and_id(draft)
    for n in draft.free + draft.holding(Holds.NOTE):
        if columns[n].mostly(lambda cell: plain(cell) in VERBS) and not draft.holding(Holds.WINNER):
            draft.holds[n] = Holds.WINNER
    find_names(draft)
    find_scores(draft)
    _find_winner_and_notes(draft)
    if not draft.holding(Holds.DATE, Holds.ID):
        # The week is all that tells two meetings apart.
        draft.holds |= dict.fromkeys(_weeks(draft)[:1], Holds.ID)
    draft.holds = {n: draft.holds.get(n, Holds.NOTHING) for n in range(len(columns))}
    return draft


def _weeks(draft: Draft) -> list[int]:
    unused = draft.holding(Holds.NOTHING)
    return [n for n in unused if re.match(r"week|wk|round", draft.columns[n].words)]


def _read_headings(draft: Draft) -> None:
    headings = [column.words for column in draft.columns]
    # A is the first side beside B, but the second beside H.
    for n, words in enumerate(headings):
        if (other := re.sub(r"\bh\b", "a", words)) != words and other in headings:
            headings[headings.index(other)] = re.sub(r"\ba\b", "away", other)
            headings[n] = re.sub(r"\bh\b", "home", words)
    for n, words in enumerate(headings):
        if said := named(words):
            if isinstance(said[0], Holds):
                draft.holds[n] = said[0]
            else:
                draft.kinds[n] = said
    _keep_one_of_each(draft)
    for n in draft.holding(Holds.NOTE):
        column = draft.columns[n]
        scored = any(draft.columns[n].values for n in draft.of("score"))
        if column.words.startswith("result") and not scored and any(map(games_in, column.values)):
            del draft.holds[n]
            draft.kinds[n] = ("score", None)
    for side in (0, 1):
        _resolve_repeated_headings(draft, side)


def _keep_one_of_each(draft: Draft) -> None:
    columns, holds = draft.columns, draft.holds
    for n in draft.holding(Holds.DATE):
        if "date" not in columns[n].words and not columns[n].dated:
            holds[n] = Holds.NOTHING  # a day of the week, say
    for n, column in enumerate(columns):
        if re.fullmatch(r"played|completed?|finished|done", column.words) and _is_yes_or_no(column):
            holds[n] = Holds.NOTE
    for what in set(holds.values()) - {Holds.NOTE}:
        places = sorted(draft.holding(what), key=lambda n: what not in columns[n].words.split())
        holds |= dict.fromkeys(places[1:], Holds.NOTHING)


def _is_yes_or_no(column: Column) -> bool:
    return column.mostly(lambda cell: fold(cell) in ("y", "yes", "true", "n", "no", "false"))


def _resolve_repeated_headings(draft: Draft, side: int) -> None:
    """In Home, Away, Home, Away the teams come first, unless the contents say otherwise."""
    columns, kinds = draft.columns, draft.kinds
    same = [n for n in kinds if kinds[n] == ("team", side)]
    same.sort(key=lambda n: (columns[n].numeric, columns[n].words[:3] in ("win", "los")))
    for n in same[1:]:
        column, repeated = columns[n], columns[n].words == columns[same[0]].words
        del kinds[n]
        unplayed = not column.values or any(map(changes_a_result, column.values))
        by_number = column.words == "winner" and column.names <= {"1", "2"}
        if (column.numbers and column.numeric and not by_number) or (repeated and unplayed):
            kinds[n] = ("score", side)
        elif says_winner(column.words) and not repeated:
            draft.holds[n] = Holds.WINNER
        elif says_loser(column.words) and not repeated:
            draft.holds[n] = Holds.NOTHING
    has_players = {("player", side), ("player", None)} & set(kinds.values())
    if same and columns[same[0]].numeric and has_players:
        scored = {("score", side), ("score", None)} & set(kinds.values())
        kinds[same[0]] = ("team" if scored else "score", side)


def _find_date_time_and_id(draft: Draft) -> None:
    columns = draft.columns
    dated = [n for n in draft.free if columns[n].dated]
    dated += [n for n in _weeks(draft) if columns[n].dated]
    timed = [n for n in draft.free if columns[n].timed]
    for what, places in ((Holds.DATE, dated), (Holds.TIME, timed)):
        for n in places:
            draft.holds[n] = Holds.NOTHING if draft.holding(what) else what
    numbered = 0 in draft.free and columns[0].values and columns[0].counts_up
    if numbered and not draft.holding(Holds.ID):
        draft.holds[0] = Holds.ID


def _find_winner_and_notes(draft: Draft) -> None:
    sides = draft.side(0) + draft.side(1)
    # Beside scores, a column of names or letters could as well say who dealt or who hosted.
    scored = draft.holding(*POINTS, *BOTH_SCORES)
    needs_a_winner = not (scored or any(says_winner(column.words) for column in sides))
    has_opponents = any(column.words.startswith("opp") for column in sides)
    for n in draft.holding(Holds.NOTE) + draft.free:
        column = draft.columns[n]
        headed = bool(
            re.match(r"res(ult)?\b|outcome|ftr|w l|won\b|win(ner|ning)?\b|victor", column.words)
        )
        wanted = (needs_a_winner or (has_opponents and headed)) and (headed or n in draft.free)
        if wanted and not draft.holding(Holds.WINNER) and _could_name_winners(column, sides):
            draft.holds[n] = Holds.WINNER
            if not headed:
                draft.doubts.append(f"It is not clear whether {column} says who won.")
        elif any(map(changes_a_result, set(column.cells))):
            draft.holds[n] = Holds.NOTE


def _could_name_winners(column: Column, sides: Sequence[Column]) -> bool:
    names = {name for side in sides for name in side.names}
    marks = column.mostly(lambda cell: _RESULT_MARK.fullmatch(fold(cell)) or fold(cell) in names)
    return repeats_a_side(column, sides) or (marks and not column.names <= names)
