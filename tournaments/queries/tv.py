"""A tournament's TV board. Nobody can scroll it, so a long panel turns its pages by the clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.paginator import Page, Paginator

from seasons.queries.bracket_rounds import trees_of
from seasons.queries.standings import Row
from seasons.queries.tv import ROUNDS_PER_TREE, ROWS_PER_PAGE, SECONDS_A_TURN
from tournaments.models import Tournament
from tournaments.queries.boards import MatchLine, match_lines
from tournaments.queries.day import Day
from tournaments.queries.results import Finish, finishes

TABLES_PER_PAGE = 8
ON_DECK = 2


@dataclass(frozen=True)
class Board:
    tables: "Page[MatchLine]"
    on_deck: list[MatchLine]
    room_clock: datetime | None  # where every table runs on it
    trees: "Page[Any]"  # one part of the bracket
    rows: "Page[Row]"  # the standings, until there is a bracket
    champion: Row | None
    top: Sequence[Finish]  # the best finishes, once the day is over


def board_of(tournament: Tournament, clock: float) -> Board:
    day, turn = Day(tournament), int(clock // SECONDS_A_TURN)
    playing = match_lines(day, [match for _, match in sorted(day.at_tables.items())])
    trees = trees_of(day.bracket, width=ROUNDS_PER_TREE) if day.bracket else []
    on_one_clock = {line.clock_start for line in playing} == {tournament.clock_started_at}
    return Board(
        tables=_page(playing, TABLES_PER_PAGE, turn),
        on_deck=match_lines(day, day.on_deck[:ON_DECK]),
        room_clock=tournament.clock_started_at if on_one_clock else None,
        trees=_page([tree for tree in trees if tree.live] or trees[-1:], 1, turn),
        rows=_page([] if trees else list(day.rows.values()), ROWS_PER_PAGE, turn),
        champion=day.champion_row,
        top=finishes(day)[:TABLES_PER_PAGE] if day.over else (),
    )


def _page(items: Sequence[Any], size: int, turn: int) -> "Page[Any]":
    pages = Paginator(items, size)
    return pages.page(turn % pages.num_pages + 1)
