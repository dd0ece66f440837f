"""What the director does from the desk while the day runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from players.access import Actor
from players.live import touch_games
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.models import Game
from scoring.refusals import Conflict
from scoring.results import Result, Status
from seasons.actions import forfeits, games, playoffs, teams
from seasons.models import Entrant, Fixture
from tournaments.actions.calling import seat
from tournaments.actions.lock import changing_tournament
from tournaments.models import MOST_TABLES, DeskMatch, Tournament
from tournaments.queries.day import Day, Pending

MOVED_ON = "That match is over, or a correction has changed it. Here is how things stand."


def enter_result(
    tournament: Tournament, fixture: Fixture, result: Result, *, number: int, by: Actor
) -> None:
    """Records a game that was scored on paper. `number` is the game that the desk was showing."""
    with changing_tournament(tournament):
        games.record_fixture(fixture, result, by=by, number=number)


def no_show(tournament: Tournament, fixture: Fixture, winner: int, *, by: Actor) -> None:
    with changing_tournament(tournament):
        forfeits.forfeit(fixture, winner, by=by, note="The other team did not show.")


def undo_no_show(tournament: Tournament, fixture: Fixture, *, by: Actor) -> None:
    with changing_tournament(tournament):
        forfeits.reverse_forfeit(fixture, by=by)


def start_match(tournament: Tournament, fixture: Fixture, *, number: int, by: Actor) -> Game:
    """Starts the game of a match that has a table, or gives the one already started."""
    with _changing_match(tournament, fixture) as (_, match):
        if not match.table:
            raise ValidationError("This match has no table yet. Wait to be called.")
        return games.start_fixture(fixture, by=by, number=number)


def hold(tournament: Tournament, fixture: Fixture, held: bool) -> None:
    """A held match gives up its table, and is passed over until it is let go."""
    with _changing_match(tournament, fixture):
        facts: dict[str, Any] = {"table": None, "called_at": None} if held else {}
        DeskMatch.objects.update_or_create(fixture=fixture, defaults=facts | {"held": held})


def move(tournament: Tournament, fixture: Fixture, table: int) -> None:
    """Puts a match at a table. A match already there trades places with it."""
    with _changing_match(tournament, fixture) as (day, match):
        if table not in tournament.open_tables:
            raise ValidationError(f"Table {table} is closed. Open it, or pick another.")
        there = day.at_tables.get(table)
        elsewhere = (one for one in day.at_tables.values() if one not in (match, there))
        if clash := next((one for one in elsewhere if set(one.teams) & set(match.teams)), None):
            raise ValidationError(f"One of these teams is playing at table {clash.table}.")
        if there and match.table:
            seat(there, match.table)
        elif there and there.games:
            raise ValidationError(f"A match has begun at table {table}. Pick another.")
        elif there:
            DeskMatch.objects.filter(fixture=there.fixture).update(table=None, called_at=None)
        seat(match, table)


def pause(tournament: Tournament, paused: bool) -> None:
    """During a break, matches at a table play on and no other is called."""
    with changing_tournament(tournament):
        tournament.paused = paused
        tournament.save(update_fields=["paused"])


def set_table(tournament: Tournament, table: int, *, is_open: bool) -> None:
    """Opens a table, which may be the next new one, or closes it once its match ends."""
    with changing_tournament(tournament):
        if not 1 <= table <= min(tournament.tables + 1, MOST_TABLES):
            raise ValidationError(f"A tournament has at most {MOST_TABLES} tables, in order.")
        closed = set(tournament.closed_tables)
        tournament.closed_tables = sorted(closed - {table} if is_open else closed | {table})
        tournament.tables = max(tournament.tables, table)
        if not tournament.open_tables:
            raise ValidationError("One table must stay open. To stop for a while, take a break.")
        tournament.save(update_fields=["tables", "closed_tables"])


def start_room_clock(tournament: Tournament) -> None:
    """Every match now at a table counts its time from this moment, on its scorecard too."""
    with changing_tournament(tournament):
        tournament.clock_started_at = timezone.now()
        tournament.save(update_fields=["clock_started_at"])
        touch_games(in_season__season=tournament.season, status=Status.IN_PLAY)


def leave(tournament: Tournament, entrant: Entrant, *, by: Actor) -> None:
    """The team forfeits the game that it is playing, and whatever remains."""
    with changing_tournament(tournament):
        for match in Day(tournament).pending:
            if entrant.pk in match.teams and match.in_play:
                game = Game.objects.get(pk=match.in_play.pk)
                lost = Result.forfeit(1 - match.teams.index(entrant.pk))
                change = changes.declare(lost, replaces=game.card.declared_in)
                apply_change(game, change, by=by, reason="The team left the tournament.")
        teams.withdraw(entrant, by=by, forfeits=True)


def come_back(tournament: Tournament, entrant: Entrant) -> None:
    with changing_tournament(tournament):
        Entrant.objects.filter(pk=entrant.pk).update(withdrawn_at=None)


def rule(tournament: Tournament, question: str, answer: str, reason: str, *, by: Actor) -> None:
    with changing_tournament(tournament):
        playoffs.rule_on(tournament.season, question, answer, reason, by=by)


@contextmanager
def _changing_match(tournament: Tournament, fixture: Fixture) -> Iterator[tuple[Day, Pending]]:
    with changing_tournament(tournament):
        day = Day(tournament)
        if not (match := day.pending_match(fixture.pk)):
            raise Conflict(MOVED_ON)
        yield day, match
