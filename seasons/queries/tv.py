"""The league's TV board. Nobody can scroll it, so a long panel rotates through pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from math import ceil
from typing import TypeVar

from players.models import League
from seasons.models import Fixture, Season
from seasons.queries.bracket_rounds import Tree, trees_of
from seasons.queries.champions import Champion, champion_of
from seasons.queries.fixtures import progress_of
from seasons.queries.league_home import season_so_far
from seasons.queries.playoffs import bracket_of
from seasons.queries.rounds import left_behind
from seasons.queries.scorelines import Scoreline, tables_in_play
from seasons.queries.standings import Row, Standings, cached_for_season, standings

T = TypeVar("T")

SECONDS_A_TURN = 10
ROWS_PER_PAGE = 10
TABLES_PER_PAGE = 8
GAMES_IN_A_COLUMN = 5
ROUNDS_PER_TREE = 3
MOST_TREES = 5


@dataclass(frozen=True)
class Slide:
    title: str
    rows: Sequence[Row] = ()
    trees: Sequence[Tree] = ()

    @property
    def says_something(self) -> bool:
        """Whether it has a team that has played, or a match with a team in it."""
        cards = [card for tree in self.trees for one in tree.rounds for card in one.cards if card]
        known = any(line.known for card in cards for line in card.lines)
        return known or any(row.record.games for row in self.rows)


@dataclass(frozen=True)
class Turn:
    """Which of a panel's pages is showing."""

    number: int
    of: int


@dataclass
class Board:
    slide: Slide | None = None
    slide_turn: Turn | None = None
    champion: Champion | None = None
    tables: Sequence[Scoreline] = ()
    tables_turn: Turn | None = None
    in_play: int = 0
    up_next: Sequence[tuple[Fixture, list[str]]] = ()  # each with its sides' names
    up_next_turn: Turn | None = None
    latest: list[Scoreline] = field(default_factory=list)

    @property
    def games(self) -> int:
        """How many the side panel lists."""
        return len(self.tables) + len(self.up_next) + len(self.latest)

    @property
    def two_columns(self) -> bool:
        return self.games > GAMES_IN_A_COLUMN


def board_of(league: League, season: Season | None, clock: float) -> Board:
    turn, board = int(clock // SECONDS_A_TURN), Board()
    table = standings(season) if season else Standings([], {})
    if tables := tables_in_play(league, table.names):
        board.in_play = len(tables)
        board.tables, board.tables_turn = _current_page(_pages(tables, TABLES_PER_PAGE), turn)
    if season and table.rows:
        board.champion = champion_of(season)
        # A heading takes about as much room as a row of two.
        room = TABLES_PER_PAGE - 2 * ceil(len(tables) / 2) - 2 * bool(tables)
        waiting = cached_for_season(
            season, f"tv:{league.tonight()}", lambda: _up_next(season, table)
        )
        if waiting and room > 0:
            board.up_next, board.up_next_turn = _current_page(_pages(waiting, room), turn)
        if not board.champion:
            room = GAMES_IN_A_COLUMN - board.games - bool(board.tables and board.up_next)
            board.latest = season_so_far(season, table).latest[: max(room, 0)]
        slides = _slides(season, table)
        # Before the first game, a list of the teams is better than a blank screen.
        worth_showing = [slide for slide in slides if slide.says_something]
        if shown := worth_showing or ([] if board.games else slides):
            board.slide, board.slide_turn = _current_page(shown, turn)
    return board


def _up_next(season: Season, table: Standings) -> list[tuple[Fixture, list[str]]]:
    """Tonight's matches that have not begun, limited to each team's first."""
    if season.closed_at:
        return []
    league, tonight = season.league, season.league.tonight()
    hours = league.start_of(tonight), league.start_of(tonight + timedelta(days=1))
    fixtures = season.fixtures.filter(starts_at__gte=hours[0], starts_at__lt=hours[1])
    waiting, names, listed = [], table.names, set[int]()
    for now in progress_of(fixtures):
        ids = now.fixture.entrant_ids
        if left_behind(season, now.fixture):
            continue
        if now.next_number and not now.games:
            if listed.isdisjoint(ids):
                titles = [" & ".join(names[pk] for pk in side) for side in now.fixture.side_ids]
                waiting.append((now.fixture, titles))
            listed.update(ids)
    return waiting


def _slides(season: Season, table: Standings) -> list[Slide]:
    slides = [
        Slide(name or "No division", page)
        for name, rows in (table.divisions or {"Standings": table.rows}).items()
        for page in _pages(rows, ROWS_PER_PAGE)
    ]
    if bracket := bracket_of(season):
        trees = trees_of(bracket, width=ROUNDS_PER_TREE)
        if len(trees) > MOST_TREES:  # too many to wait for, so only those where there is play
            trees = [tree for tree in trees if tree.live] or trees[-1:]
        for tree in trees:
            title = f"Playoffs · {tree.title}" if tree.title else "Playoffs"
            slides.append(Slide(title, trees=[replace(tree, title="", byes="")]))
    return slides


def _pages(items: Sequence[T], max_size: int) -> list[Sequence[T]]:
    """Splits the items into as few pages as possible, about equally full."""
    size = ceil(len(items) / ceil(len(items) / max_size))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _current_page(pages: Sequence[T], turn: int) -> tuple[T, Turn]:
    return pages[turn % len(pages)], Turn(turn % len(pages) + 1, len(pages))
