"""Filters for the standings: their cells, and what changed after a season closed."""

from django import template
from django.db.models import Q

from common.words import signed
from scoring.results import Status
from seasons.engine.records import Record
from seasons.models import Season
from seasons.queries.scorelines import Scoreline, scorelines
from seasons.queries.standings import Row, counted_games, standings
from seasons.queries.standings_effect import standings_effect

register = template.Library()
register.simple_tag(standings_effect)


@register.filter
def percentage(record: Record) -> str:
    return f"{record.win_percentage:.1%}" if record.games else "–"


@register.filter
def margin(record: Record) -> str:
    return signed(record.average_margin) if record.scored else "–"


@register.filter
def games_behind(row: Row) -> str:
    """Such as 1½. A plus sign marks a lower-ranked team that is ahead of the leader in games."""
    if not row.games_behind:
        return "–"
    whole, half = divmod(round(abs(row.games_behind) * 2), 2)
    return f"{'+' * (row.games_behind < 0)}{whole or ''}{'½' * half}"


@register.filter
def place(row: Row) -> str:
    """The rank, or a dash while the team is unranked or is first without having played."""
    return str(row.rank) if row.rank and (row.record.games or row.rank > 1) else "–"


@register.filter
def games_past_closing(season: Season) -> list[Scoreline]:
    """A closed season's games that were unfinished when it closed."""
    unfinished = Q(status=Status.IN_PLAY, ended_at=None)
    late = Q(status=Status.FINISHED, ended_at__gt=season.closed_at)
    games = counted_games(season).filter(unfinished | late).order_by("played_at", "pk")
    return scorelines(season.league, games, standings(season).names)
