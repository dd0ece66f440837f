import re
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from common.words import some
from seasons.models import Season
from seasons.queries.standings import standings
from stats import recaps, words
from stats.games import Subject

register = template.Library()
register.filter(recaps.recap)
register.filter(recaps.scoreline)
register.filter(words.percent)
register.filter(words.playoff_chance)
register.filter(some)

_PAGES = {"player": "player", "pair": "partnership", "team": "entrant_stats"}


@register.simple_tag(takes_context=True)
def subject_url(context: template.Context, who: Subject) -> str:
    """A subject's stats page. Like the two tags below, it keeps the page's season."""
    return _url(context, _PAGES[who.kind], who.ids)


@register.simple_tag(takes_context=True)
def breakdown_url(
    context: template.Context, who: Subject, stat: str, against: Subject | None = None
) -> str:
    return _url(context, "behind_figure", (who.slug, stat), against=against and against.slug)


@register.simple_tag(takes_context=True)
def rivalry_url(context: template.Context, who: Subject, against: Subject | None = None) -> str:
    return _url(context, "rivalry", (), who=who.slug, against=against and against.slug)


@register.filter
def unbroken(words: str) -> SafeString:
    """Keeps each score on one line, where a browser would break it at the dash."""
    return mark_safe(re.sub(r"\d+–\d+", r'<span class="unbroken">\g<0></span>', escape(words)))


@register.filter
def leaders(season: Season) -> str:
    """The top three of the standings, in one line."""
    top = [row for row in standings(season).rows[:3] if row.rank and row.record.games]
    return " · ".join(
        f"{row.rank}. {words.bidi_isolated(row.name)} {row.record.won_lost}" for row in top
    )


def _url(context: template.Context, name: str, args: tuple[Any, ...], **query: Any) -> str:
    query["season"] = getattr(context.get("season"), "pk", None)
    given = {field: value for field, value in query.items() if value}
    return reverse(name, args=[context["league"].key, *args], query=given)
