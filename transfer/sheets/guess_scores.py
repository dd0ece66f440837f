"""Which columns hold the scores. A heading outranks any guess from the numbers."""

import re
from collections import Counter

from common.words import listed
from transfer.sheets.cells import games_in
from transfer.sheets.columns import LOW_SCORE, Column
from transfer.sheets.draft import Draft
from transfer.sheets.headings import (
    BOTH_SCORES,
    PLAYERS,
    POINTS,
    SCORE_WORD,
    STATISTIC,
    TEAMS,
    Holds,
    says_loser,
    side_mentioned,
    side_named,
)

_GAME_NUMBER = re.compile(r"\b(game|gm|g|set|leg|rubber|match) \d\b")


def find_scores(draft: Draft) -> None:
    headed = _headed_scores(draft)
    numbers = [n for n in draft.free if _could_be_scores(draft.columns[n])]
    several = _several_games(draft, sorted(numbers + draft.of("score", "labeled score")), headed)
    if several:
        _take_several(draft, several, headed)
    elif _is_complete(draft, headed):
        _take(draft, headed)
        _doubt_league_points(draft, headed, numbers)
    else:
        _pick_by_contents(draft, headed, [n for n in numbers if draft.columns[n].values])
    draft.kinds.clear()


def _could_be_scores(column: Column) -> bool:
    numbered = column.counts_up and len(column.values) > 2 and not _GAME_NUMBER.search(column.words)
    return (column.numeric or column.paired) and not (numbered or STATISTIC.search(column.words))


def _headed_scores(draft: Draft) -> list[int]:
    """The likeliest of the columns headed as scores: Score, then Points, then Total."""
    for kind in ("score", "labeled score"):
        for word in ("", "p(oin)?ts?", "totals?"):
            places = [n for n in draft.of(kind) if _rank(draft.columns[n]) == word]
            if _is_complete(draft, places) and any(c.values for c in draft.at(places)):
                return places
    return draft.of("score") or draft.of("labeled score")


def _rank(column: Column) -> str:
    words = ("totals?", "p(oin)?ts?")
    return next((word for word in words if re.search(rf"\b{word}\b", column.words)), "")


def _is_complete(draft: Draft, places: list[int]) -> bool:
    if len(places) == 1:
        column = draft.columns[places[0]]
        return column.paired or (not column.numbers and draft.kinds[places[0]][1] is None)
    return bool(places)


def _several_games(draft: Draft, places: list[int], headed: list[int]) -> list[int]:
    """The columns of a row's several games: those whose headings differ only by a number."""
    columns = draft.columns
    if any(columns[n].high for n in places):
        places = [n for n in places if columns[n].heading or columns[n].high or columns[n].paired]
    places = [n for n in places if columns[n].heading or columns[n].values]
    pattern = {n: " ".join(re.sub(r"\d", " ", columns[n].words).split()) for n in places}
    count = Counter(pattern.values())
    alike = [n for n in places if count[pattern[n]] > 1]
    if numbered := [n for n in places if _GAME_NUMBER.search(columns[n].words)]:
        first_is_plain = not any("1" in columns[n].words for n in numbered)
        unheaded = [n for n in places if not pattern[n]]
        alike = sorted({*numbered, *unheaded, *(headed if first_is_plain else ())})
    elif _is_complete(draft, headed):
        alike = [n for n in alike if n in draft.kinds or (not pattern[n] and columns[n].high)]
        alike = sorted({*alike, *headed}) if len(alike) > 1 else []
    if any(columns[n].paired for n in alike):
        alike = [n for n in alike if not columns[n].numbers]
        return alike if len(alike) > 1 else []
    return alike if len(alike) > 3 and len(alike) % 2 == 0 else []


def _take_several(draft: Draft, places: list[int], headed: list[int]) -> None:
    columns = draft.at(places)
    sure = all(_GAME_NUMBER.search(c.words) or re.search(r"score.* \d", c.words) for c in columns)
    if any(column.paired for column in columns):
        draft.holds |= dict.fromkeys(places, _both_scores(draft))
    else:
        by_heading = [_side_of_game_column(draft, column) for column in columns]
        names = draft.holding(*TEAMS, *PLAYERS)
        by_place = [_side_before(draft, names, n) for n in places]
        in_turn = [(n + draft.away_first) % 2 for n in range(len(places))]
        sides = next(
            one
            for one in (by_heading, by_place, in_turn)
            if one.count(0) == one.count(1) == len(one) / 2
        )
        draft.holds |= {n: POINTS[side or 0] for n, side in zip(places, sides, strict=True)}
        sure &= sides is by_heading
    others = [
        column
        for column in draft.at(headed)
        if column not in columns and (column.high or column.paired)
    ]
    if not sure or any(_rank(column) != "totals?" for column in others):
        draft.doubts.append(f"A row seems to hold several games, in {listed(columns, most=6)}.")


def _side_before(draft: Draft, names: list[int], place: int) -> int | None:
    before = [draft.holds[n] for n in names if n < place]
    return int(before[-1] in (Holds.AWAY, Holds.AWAY_PLAYER)) if before else None


def _side_of_game_column(draft: Draft, column: Column) -> int | None:
    words, numbered = _GAME_NUMBER.subn("", column.words)
    words = SCORE_WORD.sub("", words if numbered else re.sub(r"\d+$", "", words))
    words = " ".join(re.sub(r"\b(team|t)\b", "", words).split())
    if words == "h" or (words == "a" and any(c.words.startswith("away") for c in draft.side(1))):
        return int(words == "a")
    side = side_named(words)
    return _side_by_label(draft, words) if side is None else side


def _side_by_label(draft: Draft, words: str) -> int | None:
    """The side whose name columns share a word with this heading, as red_1 and red_score do."""
    home, away = ({w for c in draft.side(side) for w in c.words.split()} for side in (0, 1))
    own = {word for word in words.split() if word.isalpha()}
    found = [side for side, only in enumerate((home - away, away - home)) if own & only]
    return found[0] if len(found) == 1 else side_mentioned(words)


def _both_scores(draft: Draft) -> Holds:
    loser_first = any(says_loser(column.words) for column in draft.side(1))
    return BOTH_SCORES[draft.away_first and not loser_first]


def _take(draft: Draft, places: list[int]) -> None:
    paired = [n for n in places if draft.columns[n].paired]
    if paired or len(places) == 1:
        draft.holds[(paired or places)[0]] = _both_scores(draft)
        return
    sides = {n: draft.kinds.get(n, ("", None))[1] for n in places}
    for n in places:
        if sides[n] is None:
            sides[n] = _side_by_label(draft, draft.columns[n].words)
    if len(places) > 2 and not {0, 1} <= set(sides.values()):
        draft.doubts.append(f"Any of {listed(draft.at(places), most=6)} could be the scores.")
    draft.deal(sides, POINTS)


def _doubt_league_points(draft: Draft, headed: list[int], numbers: list[int]) -> None:
    """Points may be what a win is worth in the standings, with the real scores beside them."""
    high = [column for column in draft.at(numbers) if column.high]
    low = all(_rank(column) and not column.high for column in draft.at(headed))
    if high[1:] and (low or not any(column.values for column in draft.at(headed))):
        draft.doubts.append(f"The scores could also be in {listed(high, most=6)}.")


def _pick_by_contents(draft: Draft, headed: list[int], numbers: list[int]) -> None:
    columns = draft.columns
    paired = [] if headed else [n for n in numbers if columns[n].paired]
    singles = [n for n in numbers if not columns[n].paired]
    wanted = 2 - len(headed)
    high = [n for n in singles if columns[n].high]
    varied = [n for n in high if len(set(columns[n].numbers)) > 1]
    high = varied if len(varied) >= wanted else high
    beside = [n for n in singles if n - 1 in headed and not columns[n].heading]
    pool = beside or (high if len(high) >= wanted else singles)
    first_name = min(draft.holding(*TEAMS, *PLAYERS), default=0)
    picked = paired[:1] or sorted(sorted(pool, key=lambda n: n < first_name)[:wanted])
    if not paired and len(picked) < wanted:
        if headed:
            _take(draft, headed)
        elif numbers:
            draft.doubts.append(f"No scores were found, but {columns[numbers[0]]} has numbers.")
        return
    _take(draft, sorted(headed + picked))
    unread = [c for c in draft.at([n for n in numbers if n not in picked]) if _varies(c)]
    where = listed(draft.at(sorted(headed + picked)))
    if _could_be_other_scores(unread, draft.at(paired[:1])):
        draft.doubts.append(f"The scores may be in {where}, or in {listed(unread, most=6)}.")
    elif not (paired or beside) and any(_unlike_scores(c) for c in draft.at(picked)):
        draft.doubts.append(f"The scores may be in {where}, but no heading says so.")


def _could_be_other_scores(unread: list[Column], paired: list[Column]) -> bool:
    """Beside a column with both scores, it takes two more numbers to make another result."""
    if any(column.paired for column in unread):
        return True
    high = [column for column in unread if column.high]
    if not paired:
        return bool(high or unread[1:])
    games = (game for cell in paired[0].values for game in games_in(cell))
    return len(high if any(max(game) >= LOW_SCORE for game in games) else unread) > 1


def _varies(column: Column) -> bool:
    return len(column.names) > 1 or len(column.values) == 1


def _unlike_scores(column: Column) -> bool:
    rising = len(column.numbers) > 6 and column.numbers == sorted(set(column.numbers))
    return rising or not column.high
