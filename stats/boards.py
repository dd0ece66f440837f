"""Leaderboards. Each states the minimum that it asks for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from common.words import signed, some
from stats import figures
from stats.figures import Figure, Tally
from stats.games import Kind, Record, Subject, everyones_outings
from stats.ledger import Ledger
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
class Contest:
    title: str
    minimum: str
    behind: str  # the slug of the list that shows the working
    score: Callable[[Contender], Score | None]


Scores = tuple[Subject, dict[Contest, Score | None]]


class Board(NamedTuple):
    contest: Contest
    places: list[Place]
    also_level: int  # with the last place shown


def _winning(one: Contender) -> Score | None:
    record = one.record
    if record.games < MIN_GAMES:
        return None
    return Score(record.share or 0, percent(record.share), str(record))


def _margin(one: Contender) -> Score | None:
    margin, games = one.record.margin or 0, len(one.record.scored)
    return (
        Score(margin, signed(margin), f"in {some(games, 'game')}") if games >= MIN_GAMES else None
    )


def contest_of(figure: Figure, least: int = MIN_HANDS) -> Contest:
    def score(one: Contender) -> Score | None:
        reading = one.tally.read(figure)
        if reading.out_of < least or not reading.total:
            return None
        size = reading.total if figure.style == "total" else reading.rate or 0
        return Score(size, reading.value, reading.basis)

    return Contest(figure.title, some(least, figure.unit), figure.slug, score)


CONTESTS = (
    Contest("Games won", some(MIN_GAMES, "game"), "games", _winning),
    Contest("Average margin", some(MIN_GAMES, "game"), "margin", _margin),
    *map(contest_of, (figures.MADE, figures.DEALT, figures.EXACT, figures.OWN_EXACT, figures.BAGS)),
    contest_of(figures.NILS, MIN_NILS),
    contest_of(figures.COVERS, MIN_NILS),
)


def contenders(ledger: Ledger, season_id: int | None, kind: Kind) -> Iterator[Contender]:
    """One at a time, because a big league's tallies are large."""
    games = ledger.games_in(season_id)
    ledger.hands(games)  # in one query
    for who, outings in everyones_outings(kind, games).items():
        yield Contender(who, Record(outings), ledger.tally(outings))


def leaderboards(ledger: Ledger, season_id: int | None, kind: Kind) -> list[Board]:
    entered = [scores_of(one, CONTESTS) for one in contenders(ledger, season_id, kind)]
    boards = []
    for contest in CONTESTS:
        places = ranked(contest, entered)
        level = sum(place.rank <= PLACES for place in places[PLACES:])
        boards.append(Board(contest, places[:PLACES], level))
    return boards


def scores_of(one: Contender, contests: Iterable[Contest]) -> Scores:
    return one.who, {contest: contest.score(one) for contest in contests}


def ranked(contest: Contest, entered: Iterable[Scores]) -> list[Place]:
    """Best first. Those who are level share a rank."""
    scores = [(score, who) for who, theirs in entered if (score := theirs[contest])]
    scores.sort(key=lambda row: (-row[0].size, row[1].name.casefold()))
    sizes = [score.size for score, _ in scores]
    return [Place(sizes.index(score.size) + 1, who, score) for score, who in scores]
