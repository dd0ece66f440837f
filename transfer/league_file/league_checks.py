"""Checks an imported league against the limits that the forms enforce."""

from collections import defaultdict
from collections.abc import Container
from datetime import date
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.db.models import Model

from players.models import MOST_PLAYERS, League, Player
from scoring.engine import SIDES, Rules
from scoring.models import Dispute, Game, RuleSet
from seasons.actions.playoffs import BEST_OF
from seasons.engine.ranking import CRITERIA
from seasons.models import (
    Booking,
    Entrant,
    Fixture,
    ForfeitClaim,
    MoveRequest,
    Playoff,
    Ruling,
    Season,
    SeasonGame,
    Seed,
)
from seasons.models.seasons import MOST_GAMES
from tournaments.models import MOST_MINUTES, MOST_ROUNDS, MOST_TABLES, DeskMatch, Tournament
from transfer.league_file.format import Damaged
from transfer.league_file.parts import PARTS, Part
from transfer.league_file.reading import Contents, reading_row
from transfer.planning.held import Source

_GAMES = range(1, MOST_GAMES + 1)
_ALLOWED: dict[type[Model], dict[str, Container[int]]] = {
    Season: {
        "weeks_apart": range(1, 53),
        "rounds_a_night": range(1, 17),
        "fixture_games": _GAMES,
        "meetings": range(1, 10),
        "rounds": range(1, 1000),
        "nights": range(1, 101),
        "tables": range(1, 1000),
        "round_minutes": range(1, 1441),
        "dispute_days": range(1000),
    },
    Fixture: {"games": _GAMES},
    ForfeitClaim: {"winner": SIDES},
    MoveRequest: {"side": SIDES},
    Playoff: {"size": range(2, MOST_PLAYERS + 1), "days_apart": range(366)},
    Tournament: {
        "tables": range(1, MOST_TABLES + 1),
        "minutes": range(1, MOST_MINUTES + 1),
        "rounds": range(1, MOST_ROUNDS + 1),
        "best_of": BEST_OF,
        "final_best_of": BEST_OF,
    },
    DeskMatch: {"table": range(1, MOST_TABLES + 1)},
    Game: {"dispute_days": range(1000)},
    Dispute: {"side": SIDES},
}


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValidationError(otherwise)


def check_league(contents: Contents) -> None:
    if sum(not player.merged_into for player in contents.of(Player).values()) > MOST_PLAYERS:
        raise Damaged(f"A league has at most {MOST_PLAYERS} players")
    for part in PARTS:
        for file_id, row in contents.of(part.model).items():
            with reading_row(part.model, file_id):
                for name, allowed in _ALLOWED.get(part.model, {}).items():
                    value = getattr(row, name)
                    require(value is None or value in allowed, f"“{name}” cannot be {value}.")
                _check_one_season(part, row)
                _check(row)
    _check_teams(contents)
    _check_brackets(contents)


def _check_one_season(part: Part, row: Model) -> None:
    related = [getattr(row, field.name) for field in part.fields if field.is_relation]
    seasons = {
        id(one if isinstance(one, Season) else one.season)
        for one in (row, *related)
        if isinstance(one, Season | Entrant | Fixture | Playoff | Tournament)
    }
    require(len(seasons) < 2, "It refers to more than one season.")


def _check(row: Model) -> None:
    match row:
        case League():
            require(row.time_zone in available_timezones(), "Its time zone is unknown here.")
        case Player(merged_into=Player(merged_into=Player())):
            raise ValidationError("It is merged into a player who is merged too.")
        case RuleSet():
            Rules.from_dict(row.options)
        case Season():
            Rules.from_dict(row.options)
            require(not row.any_four or (row.rotates and row.drop_in), "“any_four” needs drop-in.")
            known = _is_list_of(row.ranking, list(CRITERIA)) and row.ranking
            require(known, f"“ranking” must list some of {', '.join(CRITERIA)}.")
            require(_is_list_of_dates(row.dates_off), "“dates_off” must list dates.")
        case Entrant():
            require(not row.first or row.first is not row.second, "It has one player twice.")
            require(not any(one.merged_into for one in row.players), "It has a merged player.")
        case Playoff():
            require(_is_list_of(row.best_of, _GAMES), "“best_of” must list numbers of games.")
            if row.final_options is not None:
                Rules.from_dict(row.final_options)
        case Tournament():
            require(row.season.is_event, "Its season is of another kind.")
            lists = _is_list_of(row.shares, range(101)) and _is_list_of(
                row.closed_tables, range(99)
            )
            require(lists and row.open_tables, "It needs shares from 0 to 100, and an open table.")
            if row.final_options is not None:
                Rules.from_dict(row.final_options)
        case Booking() if row.options is not None:
            Rules.from_dict(row.options)
        case Ruling(kind=Ruling.Kind.SEEDS_STAY | Ruling.Kind.RESEED | Ruling.Kind.FOLLOWS):
            pass
        case Ruling():
            require(row.fixture, "It has no match.")
        case Fixture() | SeasonGame():
            _check_meeting(row)


def _check_meeting(meeting: Fixture | SeasonGame) -> None:
    home, away = meeting.sides
    different = len({*map(id, home + away)}) == len(home + away)
    require(different and len(home) == len(away), "Its sides must be different, and of one size.")
    if isinstance(meeting, Fixture):
        paired = len(home) == 2 or meeting.playoff_round or not meeting.season.rotates
        require(paired, "Partners rotate in its season, so each side needs two entrants.")
        if meeting.options is not None:
            Rules.from_dict(meeting.options)
    try:
        Source.parse(meeting.source)
    except ValueError:
        raise ValidationError("“source” must begin with a date.") from None


def _check_teams(contents: Contents) -> None:
    entered = set()
    for file_id, entrant in contents.of(Entrant).items():
        if entrant.team:
            with reading_row(Entrant, file_id):
                entry = id(entrant.team), id(entrant.season)
                require(entry not in entered, "Its team is in that season twice.")
                entered.add(entry)


def _check_brackets(contents: Contents) -> None:
    seeds: dict[int, list[Seed]] = defaultdict(list)
    spots = {}
    for seed in contents.of(Seed).values():
        seeds[id(seed.playoff)] += [seed] if seed.number is not None else []
    for file_id, playoff in contents.of(Playoff).items():
        with reading_row(Playoff, file_id):
            require(id(playoff.season) not in spots, "Its season has another.")
            numbers = list(range(1, playoff.size + 1))
            spots[id(playoff.season)] = set(playoff.blank.pairings)
            if (seeded := seeds[id(playoff)]) or playoff.confirmed_at:
                require(len(playoff.best_of) == playoff.blank.rounds, "It lacks a round.")
                require(
                    sorted(seed.number or 0 for seed in seeded) == numbers
                    and sorted(seed.place or 0 for seed in seeded) == numbers
                    and len({id(seed.entrant) for seed in seeded}) == playoff.size,
                    f"It needs seeds 1 to {playoff.size}, each with its own team and place.",
                )
    for file_id, fixture in contents.of(Fixture).items():
        if fixture.playoff_slot is not None:
            with reading_row(Fixture, file_id):
                free = spots.get(id(fixture.season), set())
                spot = fixture.playoff_round or 0, fixture.playoff_slot
                require(spot in free, "Its place in the playoffs is taken, or does not exist.")
                free.remove(spot)


def _is_list_of(value: Any, allowed: Container[object]) -> bool:
    return isinstance(value, list) and all(one in allowed for one in value)


def _is_list_of_dates(value: Any) -> bool:
    try:
        return bool(value == [str(date.fromisoformat(one)) for one in value])
    except (TypeError, ValueError):
        return False
