"""Which column holds what, from the headings and from the contents."""

import re
from collections.abc import Sequence

from transfer.sheets.cells import two_scores, whole_number
from transfer.sheets.columns import PLAYERS, POINTS, TEAMS, Column, Holds, named

Kinds = dict[int, tuple[str, int | None]]  # team, player or score, and the side if it is said


def guess(columns: Sequence[Column]) -> list[Holds]:
    said = {n: found for n, column in enumerate(columns) if (found := named(column.words))}
    holds = {n: what for n, (what, _) in said.items() if isinstance(what, Holds)}
    _keep_one_of_each(columns, holds)
    kinds = {n: (what, side) for n, (what, side) in said.items() if n not in holds}
    if not any(kind == "score" for kind, _ in kinds.values()):
        results = [n for n in holds if columns[n].words.startswith("result")]
        kinds |= {n: ("score", None) for n in results if any(map(two_scores, columns[n].values))}
    _resolve_repeated_headings(columns, kinds)
    _guess_from_values(columns, holds, kinds)
    for kind, pair in (("team", TEAMS), ("player", PLAYERS), ("score", POINTS)):
        places = sorted(n for n in kinds if kinds[n][0] == kind)
        holds |= _assign_sides({n: kinds[n][1] for n in places}, pair, holds, columns)
    if Holds.DATE not in holds.values() and Holds.ID not in holds.values():
        weeks = [n for n in holds if re.match(r"week|wk|round", columns[n].words)]
        holds |= dict.fromkeys(weeks[:1], Holds.ID)  # all that tells two meetings apart
    return [holds.get(n, Holds.NOTHING) for n in range(len(columns))]


def winner_comes_first(columns: Sequence[Column], holds: Sequence[Holds]) -> bool:
    home = (Holds.HOME, Holds.HOME_PLAYER)
    return any(c.words.startswith("win") for c, h in zip(columns, holds, strict=True) if h in home)


def _keep_one_of_each(columns: Sequence[Column], holds: dict[int, Holds]) -> None:
    for n, what in holds.items():
        if what == Holds.DATE and "date" not in columns[n].words and not columns[n].dated:
            holds[n] = Holds.NOTHING  # a day of the week, say
    for what in set(holds.values()) - {Holds.NOTE}:
        places = [n for n in holds if holds[n] == what]
        places.sort(key=lambda n: what.value not in columns[n].words.split())
        holds |= dict.fromkeys(places[1:], Holds.NOTHING)


def _resolve_repeated_headings(columns: Sequence[Column], kinds: Kinds) -> None:
    """In Home, Away, Home, Away the teams come first, unless the contents say otherwise."""
    for side in (0, 1):
        same = [n for n in kinds if kinds[n] == ("team", side)]
        same.sort(key=lambda n: (columns[n].numeric, columns[n].words[:3] in ("win", "los")))
        for n in same[1:]:
            column = columns[n]
            if column.words == columns[same[0]].words or (column.values and column.numeric):
                kinds[n] = ("score", side)
            elif column.words.startswith("win"):
                kinds[n] = ("verdict", side)
            else:
                kinds[n] = ("spare", side)
        if same and columns[same[0]].numeric and _has_players(kinds, side):
            scored = any(kind == "score" for kind, of in kinds.values() if of in (side, None))
            kinds[same[0]] = ("team" if scored else "score", side)


def _has_players(kinds: Kinds, side: int) -> bool:
    return ("player", side) in kinds.values() or ("player", None) in kinds.values()


def _guess_from_values(columns: Sequence[Column], holds: dict[int, Holds], kinds: Kinds) -> None:
    """Identifies by their values the columns that the headings did not identify."""
    holds |= {n: Holds.WINNER for n in kinds if kinds[n] == ("verdict", 0)}
    free = [n for n, column in enumerate(columns) if column.values and n not in holds | kinds]
    dated = [n for n in free if columns[n].dated]
    if dated and Holds.DATE not in holds.values():
        holds[dated[0]] = Holds.DATE
    paired = [n for n in free if columns[n].mostly(two_scores)]
    numeric = [n for n in free if columns[n].numeric and n not in dated + paired]
    counting = [n for n in numeric if _counts_up(columns[n].values)]
    if counting[:1] == [0] and Holds.ID not in holds.values():
        holds[0] = Holds.ID
    _find_name_columns(columns, [n for n in free if n not in dated + paired + numeric], kinds)
    scores = [n for n in numeric if n not in holds and _could_be_scores(columns[n].values)]
    _find_score_columns(paired[:1] or scores, kinds)


def _find_name_columns(columns: Sequence[Column], names: list[int], kinds: Kinds) -> None:
    """Takes four columns of text as players, or else the first ones as the missing teams."""
    found = [kind for kind, _ in kinds.values()]
    if "player" not in found and found.count("team") < 2:
        names = [n for n in names if len(set(columns[n].values)) > 1 or len(names) <= 2]
        kind, count = ("player", 4) if len(names) == 4 else ("team", 2 - found.count("team"))
        kinds |= dict.fromkeys(names[:count], (kind, None))


def _find_score_columns(candidates: list[int], kinds: Kinds) -> None:
    found = [kind for kind, _ in kinds.values()]
    if found.count("score") < 2 and ("score", None) not in kinds.values():
        kinds |= dict.fromkeys(candidates[: 2 - found.count("score")], ("score", None))


def _counts_up(values: list[str]) -> bool:
    numbers = [whole_number(value) or 0 for value in values]
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _could_be_scores(values: list[str]) -> bool:
    return any(abs(whole_number(value) or 0) >= 50 for value in values)


def _assign_sides(
    sides: dict[int, int | None],
    pair: tuple[Holds, Holds],
    holds: dict[int, Holds],
    columns: Sequence[Column],
) -> dict[int, Holds]:
    """Columns that name no side take the sides in the order that the teams' columns have them."""
    leftmost = min((n for n in holds if holds[n] in TEAMS + PLAYERS), default=None)
    away_first = leftmost is not None and holds[leftmost] in (Holds.AWAY, Holds.AWAY_PLAYER)
    if pair == POINTS and len(sides) == 1 and None in sides.values():
        loser_first = leftmost is not None and columns[leftmost].words.startswith("los")
        both = Holds.SCORES_AWAY_FIRST if away_first and not loser_first else Holds.SCORES
        return dict.fromkeys(sides, both)
    room = [side for side in (0, 1) for _ in range(2 if pair == PLAYERS else 1)]
    room.sort(reverse=away_first)
    dealt = {}
    for n in sorted(sides, key=lambda n: sides[n] is None):
        if (side := room[0] if room and sides[n] is None else sides[n]) in room:
            dealt[n] = pair[room.pop(room.index(side))]
    return dealt
