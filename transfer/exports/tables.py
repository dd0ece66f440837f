"""The exported tables. Each yields its headings, and then its rows of plain values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property

from django.db.models import QuerySet

from players.models import League
from scoring.card import Entry
from scoring.engine import SIDES, Row
from scoring.models import Game
from scoring.queries.cards import with_cards
from scoring.queries.notices import accepted_by
from scoring.results import Outcome, Status
from seasons.engine.bracket import round_name
from seasons.models import Season, SeasonGame
from seasons.models.seasons import Meeting
from seasons.queries.fixtures import Progress, name_sides, progress_of
from seasons.queries.standings import standings
from stats.columns import columns_of, playoff_columns
from stats.ledger import ledger_of
from stats.playoff_chances import outlooks
from transfer.exports.tournaments import sign_up_rows

Rows = Iterator[list[object]]

_SIDES = ("Home", "Away")
_SEATS = {0: "Home player 1", 2: "Home player 2", 1: "Away player 1", 3: "Away player 2"}


@dataclass
class Scope:
    """One season or, without one, every season and the exhibitions."""

    league: League
    season: Season | None = None

    @cached_property
    def seasons(self) -> dict[int, Season]:
        seasons = self.league.seasons.order_by("first_night", "pk")
        return {one.pk: one for one in seasons if self.season in (None, one)}

    @cached_property
    def links(self) -> dict[int, SeasonGame]:
        """By game."""
        links = SeasonGame.objects.filter(season__in=self.seasons).select_related("fixture")
        name_sides(found := list(links))
        for link in found:
            link.season = self.seasons[link.season_id]
        return {link.pk: link for link in found}

    def games(self) -> QuerySet[Game]:
        games = self.league.games.prefetch_related("seats__player").order_by("played_at", "pk")
        return games.filter(in_season__season=self.season) if self.season else games

    def when(self, moment: datetime) -> tuple[date, time]:
        local = moment.astimezone(self.league.zone)
        return self.league.night_of(moment), time(local.hour, local.minute)


def standings_rows(scope: Scope) -> Rows:
    columns = columns_of(scope.league)
    names = [*(name for name in columns if name != "note"), "note"]
    teams = ledger_of(scope.league).roster.teams
    headings = ["season", *names, "latest_name", *playoff_columns({})]
    yield [name.replace("_", " ").capitalize() for name in headings]
    for season in scope.seasons.values():
        playoffs = playoff_columns(outlooks(season)).values()
        for row in standings(season).rows:
            latest = teams[row.id].name if row.id in teams else row.name
            values = [columns[name](row) for name in names]
            yield [season.name, *values, latest, *(read(row) for read in playoffs)]


def result_rows(scope: Scope) -> Rows:
    """Yields the results in columns that an import can read back."""
    yield [
        *("Season", "Date", "Time", *_SIDES, *_each_side("score"), "Result", *_SEATS.values()),
        *("Stage", "Division", "Format", "ID", "Accepted by"),
    ]
    accepted = accepted_by(scope.league)
    for game in scope.games().defer("snapshot").iterator(500):
        link = scope.links.get(game.pk)
        sides = (link or game).side_names
        yield [
            link.season.name if link else "",
            *scope.when(game.played_at),
            *sides,
            game.points_0,
            game.points_1,
            _result(game, sides),
            *(game.names[seat] if game.names else "" for seat in _SEATS),
            _stage(link),
            _division(link) if link else "",
            link.season.format if link else "",
            game.key,
            ", ".join(accepted.get(game.pk, ())),
        ]


def fixture_rows(scope: Scope) -> Rows:
    yield [
        *("Season", "Date", "Time", "Week", "Table", *_SIDES, "Games", "Status"),
        *(*_each_side("games won"), "Stage", "Division", "ID"),
    ]
    for season in scope.seasons.values():
        fixtures = progress_of(season.fixtures.all())
        name_sides([now.fixture for now in fixtures])
        for now in fixtures:
            fixture = now.fixture
            night, clock = scope.when(fixture.starts_at)
            yield [
                *(season.name, night, clock, season.week_of(night), fixture.table),
                *(*fixture.side_names, fixture.games, _state(now)),
                *(now.wins if now.games else (None, None)),
                _round(now),
                *(_division(fixture), fixture.key),
            ]


def hand_rows(scope: Scope) -> Rows:
    """Voided hands are left out."""
    yield [
        *("Season", "Date", *_SIDES, "Hand"),
        *(
            name
            for what in ("bid", "books", "points", "total", "bags")
            for name in _each_side(what)
        ),
        *(f"{seat}{what}" for seat in _SEATS.values() for what in ("", " bid", " books")),
        *("Dealer", *_each_side("arithmetic"), "Marks", "Note", "Game ID"),
    ]
    for game in with_cards(scope.games()):
        link, names = scope.links.get(game.pk), game.names or [""] * 4
        where = link.season.name if link else "", scope.league.night_of(game.played_at)
        sides = (link or game).side_names
        for entry, row in zip(game.card.standing, game.card.sheet.rows, strict=True):
            hand = row.hand
            yield [
                *(*where, *sides, row.number),
                *(None if hand.misdeal or row.bid_itself else hand.contract(n) for n in SIDES),
                *(None if hand.misdeal else hand.side_books(n) for n in SIDES),
                *(*row.points, *row.totals, *row.bags),
                *(fact for n in _SEATS for fact in (names[n], hand.bids[n], hand.books[n])),
                "" if entry.dealer is None else names[entry.dealer],
                *("; ".join(f"{n.label}: {n.points}" for n in side.lines) for side in row.sides),
                *(_marks(entry, row), hand.note, game.key),
            ]


TABLES: dict[str, Callable[[Scope], Rows]] = {
    "standings": standings_rows,
    "results": result_rows,
    "fixtures": fixture_rows,
    "hands": hand_rows,
    "tournaments": lambda scope: sign_up_rows(scope.seasons.values()),
}


def _each_side(what: str) -> list[str]:
    return [f"{side} {what}" for side in _SIDES]


def _result(game: Game, names: list[str]) -> str:
    """Describes a result that the scores do not show, such as a forfeit or a ruling."""
    if game.status != Status.FINISHED:
        return Status(game.status).label.capitalize()
    # An import takes a team's own name first, and a team may be called Away.
    called = names if {name.capitalize() for name in names} & {*_SIDES} else _SIDES
    outcomes = [game.outcome_0, game.outcome_1]
    if absent := [called[side] for side in SIDES if outcomes[side] == Outcome.FORFEIT_LOSS]:
        return "Double forfeit" if absent[1:] else f"{absent[0]} forfeited"
    if Outcome.DRAW in outcomes:
        return "Draw"
    points, winner = [game.points_0 or 0, game.points_1 or 0], outcomes.index(Outcome.WIN)
    return "Played" if points[winner] > points[1 - winner] else f"Played, {called[winner]} won"


def _stage(link: SeasonGame | None) -> str:
    if not link:
        return "Friendly"
    return "Playoff" if link.fixture and link.fixture.playoff_round else "Regular"


def _round(now: Progress) -> str:
    if not now.fixture.playoff_round:
        return "Regular"
    if now.fixture.playoff_slot is None:
        return "Playoff: set aside"
    playoff = now.fixture.season.playoff
    return f"Playoff: {now.stage if playoff.double else round_name(now.fixture.spot, playoff.size)}"


def _division(meeting: Meeting) -> str:
    """The teams' division, or empty if they are in different ones."""
    first, *others = {entrant.division for side in meeting.sides for entrant in side}
    return "" if others else first


def _state(now: Progress) -> str:
    return "Over" if now.over else "Begun" if now.games else "To play"


def _marks(entry: Entry, row: Row) -> str:
    marks = {
        "Misdeal": row.hand.misdeal,
        "Corrected": entry.corrected,
        "Inserted": entry.inserted,
        "Late bid change": entry.late_bid,
        "Not counted": not row.counted,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)
