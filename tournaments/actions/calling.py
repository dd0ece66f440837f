"""What follows from a result at a tournament: the next round or the bracket, and who sits where."""

from django.db.models import QuerySet
from django.utils import timezone

from scoring.models import Game
from seasons.actions.consequences import is_being_changed
from seasons.actions.lock import changing
from seasons.models import Fixture, Season
from tournaments.actions.stages import make_bracket, pair_next_round
from tournaments.models import DeskMatch, Tournament
from tournaments.queries.day import Day, Pending


def on_results_changed(games: QuerySet[Game], **kwargs: object) -> None:
    """Receives `scoring.signals.results_changed`."""
    tournaments = Tournament.objects.filter(season__in=games.values("in_season__season"))
    for tournament in tournaments.select_related("season__league"):
        keep_moving(tournament)


def keep_moving(tournament: Tournament) -> None:
    """Call it under the league's lock. Inside a longer write it does nothing, until that ends."""
    season = tournament.season
    if not tournament.drawn_at or season.closed_at or is_being_changed(season):
        return
    day = Day(tournament)
    if not day.bracket and not day.pending and day.stage_to_come:
        with changing(season):
            if tournament.round < tournament.plan.rounds:
                pair_next_round(tournament)
            else:
                make_bracket(tournament)
        day = Day(tournament)
    _call_tables(day)
    champion = None if day.pending else day.champion
    if season.champion_id != champion:
        season.champion_id = champion
        Season.objects.filter(pk=season.pk).update(champion=champion)


def seat(match: Pending, table: int) -> None:
    """Calls a match to a table. A match that only moves keeps its clock."""
    desk = match.desk
    desk.fixture, desk.table, desk.held = match.fixture, table, False
    desk.called_at = desk.called_at or timezone.now()
    desk.save()
    Fixture.objects.filter(pk=match.fixture.pk).update(table=str(table), starts_at=desk.called_at)


def _call_tables(day: Day) -> None:
    """Frees the tables of matches that are over, and gives each to the next match in the queue."""
    tournament = day.tournament
    seated = DeskMatch.objects.filter(fixture__season=tournament.season, table__isnull=False)
    playing = [match.fixture.pk for match in day.at_tables.values()]
    seated.exclude(fixture__in=playing).update(table=None, called_at=None)
    if tournament.paused:
        return
    free = [table for table in tournament.open_tables if table not in day.at_tables]
    busy = {team for match in day.at_tables.values() for team in match.teams}
    for match in day.on_deck:
        if free and busy.isdisjoint(match.teams):
            busy.update(match.teams)
            seat(match, free.pop(0))
