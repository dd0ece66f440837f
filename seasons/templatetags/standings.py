"""Filters that format the cells of the standings."""

from django import template

from common.words import signed
from seasons.engine.records import Record
from seasons.queries.standings import Row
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
