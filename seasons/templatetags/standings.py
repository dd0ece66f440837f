from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from common.words import points, signed
from seasons.engine.records import Record
from seasons.queries.standings import Row
from seasons.queries.standings_effect import standings_effect

register = template.Library()
register.simple_tag(standings_effect)

_PIPS = str.maketrans({"W": "<b>W</b>", "L": "<i>L</i>", "D": "<u>D</u>"})


@register.filter
def percentage(record: Record) -> str:
    return f"{record.win_percentage:.1%}" if record.games else "–"


@register.filter
def margin(record: Record) -> str:
    return signed(record.average_margin) if record.scored else "–"


@register.filter
def games_behind(row: Row) -> str:
    """With a plus for a team that ranks lower but is more games above even than the leader."""
    if not row.games_behind:
        return "–"
    whole, half = divmod(round(abs(row.games_behind) * 2), 2)
    return f"{'+' * (row.games_behind < 0)}{whole or ''}{'½' * half}"


@register.filter
def place(row: Row) -> str:
    """Nobody is first before they have played."""
    return str(row.rank) if row.rank and (row.record.games or row.rank > 1) else "–"


@register.filter
def pips(letters: str) -> SafeString:
    return mark_safe(letters.translate(_PIPS))


@register.simple_tag
def table_rows(
    rows: list[Row], mine: set[int], last_in: int | None, entrant_address: str, as_of: str
) -> SafeString:
    """Here, because a template would take longer over them than the ranking does."""
    return mark_safe(
        "".join(
            f'<tbody class="{"mine" * (row.id in mine)}{" last-in" * (row.id == last_in)}">'
            f"<tr>{_cells(row, entrant_address, as_of)}</tr>{_note(row)}</tbody>\n"
            for row in rows
        )
    )


def _note(row: Row) -> str:
    badges = (f'<span class="badge{" bad" * ("disputed" in m)}">{m}</span> ' for m in row.marks)
    note = "".join(badges) + escape(row.note)
    return note and f'<tr class="note"><td></td><td colspan="9">{note}</td></tr>'


def _cells(row: Row, entrant_address: str, as_of: str) -> str:
    record, address = row.record, escape(f"{entrant_address}{row.id}/{as_of}")
    link = f'<a id="row-{row.id}" href="{address}"><bdi>{escape(row.name)}</bdi></a>'
    return (
        f'<td>{place(row)}</td><th scope="row">{link}</th>'
        f"<td>{record.won_lost}</td>"
        f'<td class="more">{percentage(record)}</td>'
        f'<td class="more">{games_behind(row)}</td>'
        f'<td class="for">{points(record.points_for)}</td>'
        f'<td class="more">{points(record.points_against)}</td>'
        f'<td class="margin">{margin(record)}</td>'
        f'<td class="more">{record.streak or "–"}</td>'
        f'<td class="five"><span class="pips">{pips(record.last_five)}</span></td>'
    )
