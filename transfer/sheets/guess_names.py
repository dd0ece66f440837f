"""Which columns name the teams or the players, and who is on whose side."""

import re
from collections.abc import Sequence

from common.words import listed
from seasons.engine.identity import partners_in
from transfer.sheets.cells import fold
from transfer.sheets.columns import SAMPLE_SIZE, Column
from transfer.sheets.draft import Draft
from transfer.sheets.headings import (
    PLAYERS,
    SCORE_WORD,
    TEAMS,
    Holds,
    says_loser,
    says_winner,
    side_mentioned,
)

_SIDE_BY_SIDE = [0, 0, 1, 1]
_WHOSE_SIDE = "The headings don’t say for certain who is on whose side."


def find_names(draft: Draft) -> None:
    _set_aside_misleading_headings(draft)
    text = [n for n in draft.free if _could_be_names(draft.columns[n])]
    teams, players = draft.of("team"), draft.of("player")
    if len(players) > 4:
        draft.doubts.append("More than four columns name players.")
    elif 0 < len(players) < 4:
        _complete_players(draft, text)
    elif not players and len(teams) < 2:
        _pick_by_contents(draft, text)
    elif not players:
        _find_partners_beside(draft, text)
    teams, players = draft.of("team"), draft.of("player")
    if len(players) == 4 and all(draft.kinds[n][1] is None for n in players):
        _pair_up(draft, players)
    if len(players) < 4 or len(teams) > 1:
        draft.deal({n: draft.kinds[n][1] for n in teams}, TEAMS)
    draft.deal({n: draft.kinds[n][1] for n in players}, PLAYERS, each=2)
    draft.kinds = {n: kind for n, kind in draft.kinds.items() if n not in teams + players}


def repeats_a_side(column: Column, others: Sequence[Column]) -> bool:
    """Whether it names, row by row, one of the sides that the other columns have."""
    return 3 * _repeats(column, others) >= 2 * sum(map(bool, column.cells[:SAMPLE_SIZE])) > 0


def _repeats(column: Column, others: Sequence[Column]) -> int:
    others = [other for other in others if other is not column]
    headings = {other.words.removesuffix(" team") for other in others}
    rows = zip(column.cells[:SAMPLE_SIZE], *(other.cells for other in others), strict=False)
    return sum(
        not {fold(cell), *partners_in(fold(cell))}.isdisjoint([*headings, *map(fold, row)])
        for cell, *row in rows
        if cell
    )


def _could_be_names(column: Column) -> bool:
    filled = 2 * column.cells.count("") <= len(column.cells)
    wordy = column.mostly(lambda cell: any(map(str.isalpha, cell)))
    return filled and wordy and not (column.numeric or column.paired)


def _set_aside_misleading_headings(draft: Draft) -> None:
    """Winner may only repeat a side, and Home 1 may be a score."""
    columns = draft.columns
    text = [n for n in draft.free + draft.of("team", "player") if _could_be_names(columns[n])]
    for n in draft.of("team"):
        others = [m for m in text if not (says_winner(w := columns[m].words) or says_loser(w))]
        verdict = len(others) > 1 and repeats_a_side(columns[n], draft.at(others))
        verdict |= len(set(others) & set(draft.of("team"))) > 1
        losers = any(says_loser(column.words) for column in draft.at(draft.of("team")))
        verdict |= not losers and (len(draft.of("player")) == 4 or not columns[n].values)
        if verdict and says_winner(columns[n].words):
            del draft.kinds[n]
            draft.holds[n] = Holds.WINNER
        elif verdict and says_loser(columns[n].words):
            del draft.kinds[n]
            draft.holds[n] = Holds.NOTHING
    players = draft.at(draft.of("player"))
    numbers = all(c.numeric for c in players) and any(c.numbers for c in players)
    if (
        text[1:]
        and numbers
        and not any(re.search(r"\bp(layer|artner)?\b", c.words) for c in players)
    ):
        for n in draft.of("player"):
            del draft.kinds[n]


def _complete_players(draft: Draft, text: list[int]) -> None:
    """Fewer than four columns are headed as players, as in Name, Partner, Opponent 1 and 2."""
    headed = draft.of("team", "player")
    places = headed if len(headed) == 4 else sorted(headed + text)
    if len(places) == 4:
        draft.kinds |= dict.fromkeys(places, ("player", None))
        draft.doubts.append(_WHOSE_SIDE)
    elif len(headed) == 2 and not draft.of("team"):
        draft.kinds |= {n: ("team", draft.kinds[n][1]) for n in headed}
        draft.doubts.append(f"{listed(draft.at(headed))} could be opponents or partners.")


def _find_partners_beside(draft: Draft, text: list[int]) -> None:
    """A heading may stand over two columns, one for each partner."""
    teams = draft.of("team")
    if len(teams) != 2:
        return
    first, second = draft.at(teams)
    if all(n + 1 in text for n in teams):
        everyone = first.names | second.names
        if all(
            c.words in ("", "with", first.words, second.words) or c.names & everyone
            for c in draft.at([n + 1 for n in teams])
        ):
            for n in teams:
                draft.kinds[n] = draft.kinds[n + 1] = ("player", draft.kinds[n][1])
            draft.doubts.append("Each side seems to take two columns, one for each partner.")
    elif first.words != second.words and all(draft.kinds[n][1] is None for n in teams):
        draft.doubts.append(f"It is not clear that {first} and {second} play each other.")


def _pick_by_contents(draft: Draft, text: list[int]) -> None:
    """Teams and players show themselves by turning up in more than one column."""
    columns, headed = draft.columns, draft.of("team")
    text = sorted(text + headed)
    # A winner or a dealer is named twice in a row. The column that always is one is no side.
    for n in sorted(text, key=lambda n: (_repeats(columns[n], draft.at(text)), n), reverse=True):
        others = draft.at([m for m in text if m != n])
        if n not in headed and others[1:] and repeats_a_side(columns[n], others):
            text.remove(n)
            if any(columns[n].cells == other.cells for other in others):
                draft.doubts.append(f"Another column has the same names as {columns[n]}.")
    labels = _score_labels(draft)
    labeled = [n for n in text if labels & set(columns[n].words.split())]
    shared = [n for n in text if any(columns[n].names & columns[m].names for m in text if m != n)]
    varied = [n for n in text if len(columns[n].names) > 1 or n in shared]
    varied = varied if len(varied) in (2, 4) or len(text) not in (2, 4) else text
    if len(labeled) in (2, 4) and set(shared) <= set(labeled):
        places, sure = labeled, True
    elif len(shared) == 4 or (len(shared) == 2 and len(varied) < 4):
        places, sure = shared, True
    else:
        places = shared if len(shared) == 2 else (shared if shared[4:] else varied)
        places = places[:4] if places[3:] else places[:2]
        few = all(len(column.cells) < 3 for column in columns)
        sure = places == varied and (few or len(shared) == 3 or _is_one_night(draft, places))
        sure |= places == varied and not headed and _meets_several(draft, places)
        sure |= len(places) == len(varied) == 4 and bool(_split(_first_words(draft.at(places))))
    if len(places) < 2:
        draft.kinds |= dict.fromkeys(text[:1], ("team", None))
        return
    if not sure:
        once = all(len(column.names) == len(column.values) for column in draft.at(places))
        why = "each name appears only once" if once and not shared else "no heading says so"
        draft.doubts.append(f"The sides may be in {listed(draft.at(places))}, but {why}.")
    sides = {n: draft.kinds.pop(n)[1] for n in headed}
    sides = {n: sides.get(n, side_mentioned(columns[n].words)) for n in places}
    if any([*sides.values()].count(side) > len(places) / 2 for side in (0, 1)):
        sides = dict.fromkeys(places)
    draft.kinds |= {n: ("team" if len(places) == 2 else "player", sides[n]) for n in places}


def _is_one_night(draft: Draft, places: list[int]) -> bool:
    """Where the rows are dated, teams that each appear once have simply played once."""
    once = all(len(column.names) == len(column.values) for column in draft.at(places))
    return once and any(len(column.names) == 1 for column in draft.at(draft.holding(Holds.DATE)))


def _meets_several(draft: Draft, places: list[int]) -> bool:
    """Whether, in dated rows, a name meets more than one other, as a team and its captain don't."""
    if len(places) != 2 or not draft.holding(Holds.DATE):
        return False
    first, second = draft.at(places)
    # Under headings of the sheet's own, the second column could as well be where a team played.
    home_and_away = any(column.words.startswith("away") for column in draft.at(draft.of("score")))
    if (first.heading or second.heading) and not home_and_away:
        return False
    return _count_pairs([first, second]) > min(len(first.names), len(second.names))


def _score_labels(draft: Draft) -> set[str]:
    """The words, such as red and blue, by which the score headings tell the sides apart."""
    scores = draft.at(draft.of("labeled score"))
    words = (word for column in scores for word in SCORE_WORD.sub("", column.words).split())
    return {word for word in words if word.isalpha() and word not in ("team", "game")}


def _pair_up(draft: Draft, players: list[int]) -> None:
    """The first two columns are partners, unless the headings or the names say otherwise."""
    columns = draft.at(players)
    words, labels = [column.words.split() or [""] for column in columns], _score_labels(draft)
    by_label = [" ".join(sorted(labels.intersection(one))) for one in words]
    by_first_word = _first_words(columns)
    by_last_word = [one[-1] for one in words]
    roles = set(by_first_word) == {"player", "partner"}
    sides = _split(by_label)
    if not sides:
        sides = _split(by_last_word if roles else by_first_word) or _SIDE_BY_SIDE
        # Fixed pairs in seat order make far fewer pairs across the table than side by side.
        across = _count_pairs(columns[0::2], columns[1::2])
        fixed = 3 * across < 2 * len({name for column in columns for name in column.names})
        if sides != _SIDE_BY_SIDE:
            draft.doubts.append(_WHOSE_SIDE)
        elif fixed and 3 * across <= 2 * _count_pairs(columns[:2], columns[2:]):
            sides = [0, 1, 0, 1]
            draft.doubts.append("The players seem to be in seat order, with partners apart.")
    draft.kinds |= {n: ("player", side) for n, side in zip(players, sides, strict=True)}


def _first_words(columns: Sequence[Column]) -> list[str]:
    """Such as "red" for red_1. A heading of two letters, such as WA, gives its first."""
    return [c.words[0] if len(c.words) == 2 else c.words.partition(" ")[0] for c in columns]


def _split(marks: list[str]) -> list[int]:
    """Each column's side, if two columns have one mark and two have another."""
    even = all(mark and marks.count(mark) == 2 for mark in marks)
    return [int(mark != marks[0]) for mark in marks] if even else []


def _count_pairs(*sides: Sequence[Column]) -> int:
    rows = (zip(first.cells, second.cells, strict=True) for first, second in sides)
    return len({frozenset(map(fold, pair)) for side in rows for pair in side})
