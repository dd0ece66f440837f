"""Team badges: `{% badges_of league as badges %}`, then `{{ badges|badge:entrant_id }}`."""

from collections.abc import Mapping, Sequence

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from seasons.models.seasons import Meeting
from seasons.queries.badges import Badge, badges_of

register = template.Library()
register.simple_tag(badges_of)


@register.filter
def badge(badges: Mapping[int, Badge], entrants: int | Sequence[int] | None) -> SafeString:
    """The badge of one entrant or of each of a side's. The name beside it is what gets read out."""
    ids = [entrants] if isinstance(entrants, int) else entrants or ()
    return format_html_join(
        "",
        '<span class="monogram hue-{}" data-letters="{}" aria-hidden="true"></span>',
        ((badges[pk].color, badges[pk].monogram) for pk in ids if pk in badges),
    )


@register.simple_tag
def side_badges(badges: Mapping[int, Badge], meeting: Meeting, side: int) -> SafeString:
    return badge(badges, meeting.side_ids[side])


@register.filter
def hue(badges: Mapping[int, Badge], entrant: int) -> str:
    """The class that sets `--hue` to the entrant's color."""
    return f"hue-{badges[entrant].color}" if entrant in badges else ""


@register.filter
def letters(badges: Mapping[int, Badge], entrant: int) -> str:
    return badges[entrant].monogram if entrant in badges else ""
