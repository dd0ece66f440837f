"""Leaderboards, each with the minimum of games or hands needed to be on it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from common.words import signed, some
from stats import measures
from stats.games import Kind, Record, Subject, outings_by_subject
from stats.ledger import Ledger
from stats.measures import Stat, Tally
from stats.words import percent

MIN_GAMES = 5
MIN_HANDS = 20
MIN_NILS = 3
PLACES = 5


class Contender(NamedTuple):
    who: Subject
    record: Record
    tally: Tally


class Score(NamedTuple):
    size: float  # higher is better
    value: str
    basis: str


class Place(NamedTuple):
    rank: int
    who: Subject
    score: Score


@dataclass(frozen=True)
class Category:
    title: str
    minimum: str
    stat_slug: str  # names the breakdown that a score links to
    score: Callable[[Contender], Score | None]


Scores = tuple[Subject, dict[Category, Score | None]]


class Board(NamedTuple):
    category: Category
    places: list[Place]
    also_tied: list[str]  # the names of any others who are tied with the last place shown


def _win_rate(one: Contender) -> Score | None:
    record = one.record
    if record.games < MIN_GAMES:
        return None
    return Score(record.share or 0, percent(record.share), str(record))


def _margin(one: Contender) -> Score | None:
    margin, games = one.record.margin or 0, len(one.record.scored)
    return (
        Score(margin, signed(margin), f"in {some(games, 'game')}") if games >= MIN_GAMES else None
    )


def category_for(stat: Stat, least: int = MIN_HANDS) -> Category:
    def score(one: Contender) -> Score | None:
        reading = one.tally.read(stat)
        if reading.out_of < least or not reading.total:
            return None
        size = reading.total if stat.style == "total" else reading.rate or 0
        return Score(size, reading.value, reading.basis)

    minimum = some(least, stat.unit) + " with own books" * stat.needs_own_books
    return Category(stat.title, minimum, stat.slug, score)


CATEGORIES = (
    Category("Games won", some(MIN_GAMES, "game"), "games", _win_rate),
    Category("Average margin", some(MIN_GAMES, "game"), "margin", _margin),
    *map(
        category_for,
        (measures.MADE, measures.SETS_DEALT, measures.EXACT, measures.OWN_EXACT, measures.BAGS),
    ),
    category_for(measures.NILS, MIN_NILS),
    category_for(measures.COVERS, MIN_NILS),
)


def contenders(ledger: Ledger, season_id: int | None, kind: Kind) -> Iterator[Contender]:
    """Yields contenders one at a time, because a big league's tallies take much memory."""
    games = ledger.games_in(season_id)
    ledger.hands(games)  # loads them together
    for who, outings in outings_by_subject(kind, games).items():
        yield Contender(who, Record(outings), ledger.tally(outings))


def leaderboards(ledger: Ledger, season_id: int | None, kind: Kind) -> list[Board]:
    entered = [scores_of(one, CATEGORIES) for one in contenders(ledger, season_id, kind)]
    boards = []
    for category in CATEGORIES:
        places = ranked(category, entered)
        tied = [place.who.name for place in places[PLACES:] if place.rank <= PLACES]
        boards.append(Board(category, places[:PLACES], tied))
    return boards


def scores_of(one: Contender, categories: Iterable[Category]) -> Scores:
    return one.who, {category: category.score(one) for category in categories}


def ranked(category: Category, entered: Iterable[Scores]) -> list[Place]:
    """Ranks the contenders, best first. Those who are tied share a rank."""
    scores = [(score, who) for who, theirs in entered if (score := theirs[category])]
    scores.sort(key=lambda row: (-row[0].size, row[1].name.casefold()))
    sizes = [score.size for score, _ in scores]
    return [Place(sizes.index(score.size) + 1, who, score) for score, who in scores]
