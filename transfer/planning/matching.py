"""Which game each row is about. The surest matches are made first, and a game is taken once."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial

from scoring.engine import SIDES
from scoring.results import FINAL_SCORE, Result
from transfer.planning.held import Held, Source
from transfer.planning.roster import Lineup, Sides
from transfer.sheets.rows import Row

Keys = Callable[[Held], Iterable[Hashable]]


@dataclass(eq=False)
class Line:
    """A row, with its names resolved."""

    row: Row
    lineup: Lineup
    held: Held | None = None

    @cached_property
    def source(self) -> Source:
        return Source.of(self.row)

    @cached_property
    def teams(self) -> Hashable:
        return teams_of(self.lineup.sides)

    @property
    def result(self) -> Result | None:
        if not (score := self.row.score):
            return None
        if score.winner_only:
            # A row that only confirms the winner does not take away a score that is known.
            known = self.held and self.held.result
            if known and known.points and known.winner == score.winner:
                return known
            return Result.winner_only(score.winner)
        if score.points is None:
            return Result.forfeit(score.winner)
        return Result.won_by(score.winner, score.points, FINAL_SCORE)


def who(sides: Sides) -> tuple[frozenset[int], ...]:
    return tuple(frozenset(map(id, side)) for side in sides)


def teams_of(sides: Sides) -> Hashable:
    """Returns a key for two teams that is the same whichever is at home."""
    return frozenset(who(sides))


def match(lines: Sequence[Line], held: Sequence[Held]) -> None:
    """Sets `held` for each line that has its game's ID, or its date and teams."""
    dated = any(line.row.night for line in lines)

    def meetings(one: Held) -> list[tuple[Hashable, date | None]]:
        return [(teams_of(one.sides), night) for night in (one.nights if dated else [None])]

    pair_by_key(
        [line for line in lines if line.row.id],
        held,
        lambda line: (line.row.id, line.teams, line.row.night),
        lambda one: [(name, *met) for name in {one.id, *one.keys} for met in meetings(one)],
    )
    ids_hold = any(line.held for line in lines)
    if _was_renumbered(lines, held):
        _match_by_date_and_teams(lines, held, meetings)
        _match_by_id(lines, held, ids_hold)
        if ids_hold:
            _match_displaced_rows(lines, held)
    else:
        _match_by_id(lines, held, ids_hold)
        _match_by_date_and_teams(lines, held, meetings)


def face_their_games(lines: Sequence[Line]) -> None:
    """Turns each line to have the same home side as its game."""
    for line in lines:
        if line.held and who(line.held.sides) == who(line.lineup.sides[::-1]):
            line.row, line.lineup = line.row.flipped(), line.lineup.flipped()


def _match_by_date_and_teams(lines: Sequence[Line], held: Sequence[Held], meetings: Keys) -> None:
    """Matches by date and teams. Different IDs mean different games, unless renumbered."""
    stored, listed = {"", *(one.id for one in held)}, {"", *(line.row.id for line in lines)}
    likenesses: list[tuple[Callable[[Line], Hashable], Callable[[Held], Hashable]]] = [
        (lambda line: line.source.digest, lambda one: one.source and one.source.digest),
        (
            lambda line: outcome_of(line.lineup.sides, line.result),
            lambda one: outcome_of(one.sides, one.result),
        ),
        (lambda line: None, lambda one: None),
    ]

    def pair(some_lines: Sequence[Line], some_held: Sequence[Held], likeness: int) -> None:
        of_line, of_held = likenesses[likeness]
        pair_by_key(
            some_lines,
            unmatched(lines, some_held),
            lambda line: ((line.teams, line.row.night), of_line(line)),
            lambda one: [(met, of_held(one)) for met in meetings(one)],
        )

    for likeness in range(len(likenesses)):
        pair([line for line in lines if line.row.id in stored], held, likeness)
        pair(lines, [one for one in held if one.id in listed], likeness)


def _same_ids(lines: Sequence[Line], held: Sequence[Held]) -> list[tuple[Line, Held]]:
    """Of the rows and games that are left, those that share an ID which no other has."""
    stored, listed = Counter(one.id for one in held), Counter(line.row.id for line in lines)
    games = {one.id: one for one in unmatched(lines, held) if stored[one.id] == listed[one.id] == 1}
    return [
        (line, games[line.row.id])
        for line in lines
        if not line.held and line.row.id and line.row.id in games
    ]


def _was_renumbered(lines: Sequence[Line], held: Sequence[Held]) -> bool:
    """Whether most games whose IDs now name others are still in the sheet, word for word."""
    said = {line.source.digest for line in lines if not line.held}
    pairs = _same_ids(lines, held)
    found = [one for _, one in pairs if one.source and one.source.digest in said]
    # One forfeit or match is much like another, so a few of those prove nothing.
    telling = len(found) > 2 or any(one.result and one.result.points for one in found)
    return telling and 2 * len(found) >= len(pairs)


def _match_by_id(lines: Sequence[Line], held: Sequence[Held], ids_hold: bool) -> None:
    """Matches corrected rows by ID, allowing for sheets that restart at 1 each week."""
    pairs = _same_ids(lines, held)
    ids_hold = ids_hold or all(line.teams == teams_of(one.sides) for line, one in pairs)
    for line, one in pairs:
        one_side_stays = set(who(line.lineup.sides)) & set(who(one.sides))
        if ids_hold or (len(pairs) == 1 and line.row.night in one.nights and one_side_stays):
            line.held = one


def _match_displaced_rows(lines: Sequence[Line], held: Sequence[Held]) -> None:
    """A row whose game went to another row takes the game which that row left."""
    stored, listed = Counter(one.id for one in held), Counter(line.row.id for line in lines)
    shared = {name for name in stored if name and stored[name] == listed[name] == 1}
    left = [one for one in unmatched(lines, held) if one.id in shared and not one.protected]
    pair_by_key([line for line in lines if line.row.id in shared], left, lambda _: 0, lambda _: [0])


def match_changed_teams(lines: Sequence[Line], held: Sequence[Held]) -> None:
    """Matches a row to a missing game that differs only in one team's name."""
    overlaps = any(line.held for line in lines)
    listed = {side for line in lines for side in who(line.lineup.sides)}

    def seen_by(side: int, sides: Sides, result: Result | None) -> Hashable:
        points = result and result.points and (result.points[side], result.points[1 - side])
        return who(sides)[side], result and result.outcomes[side], points

    def keys(one: Held) -> Iterable[Hashable]:
        for side, other in enumerate(who(one.sides)[::-1]):
            # One forfeit or match is much like another, so its other team must have gone too.
            if (one.result and one.result.points) or (overlaps and other not in listed):
                seen = seen_by(side, one.sides, one.result)
                yield from ((one.id, night, seen) for night in one.nights)

    def key(side: int, line: Line) -> Hashable:
        return line.row.id, line.row.night, seen_by(side, line.lineup.sides, line.result)

    gone = [one for one in held if one.source and (overlaps or one.id)]
    for side in SIDES:
        pair_by_key(lines, unmatched(lines, gone), partial(key, side), keys)


def outcome_of(sides: Sides, result: Result | None) -> Hashable:
    if not result:
        return None
    return frozenset(zip(who(sides), result.outcomes, result.points or (0, 0), strict=True))


def unmatched(lines: Sequence[Line], held: Sequence[Held]) -> list[Held]:
    taken = {line.held for line in lines}
    return [one for one in held if one not in taken]


def pair_by_key(
    lines: Sequence[Line], held: Sequence[Held], key: Callable[[Line], Hashable], keys: Keys
) -> None:
    """Gives each line without a game the first one left that has its key."""
    lines = [line for line in lines if not line.held]
    waiting: dict[Hashable, deque[Held]] = defaultdict(deque)
    for one in held if lines else ():
        for its_key in keys(one):
            waiting[its_key].append(one)
    taken = set()
    for line in lines if waiting else ():
        queue = waiting.get(key(line))
        while queue and not line.held:
            if (one := queue.popleft()) not in taken:
                line.held = one
                taken.add(one)
