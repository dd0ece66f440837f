"""Feeds for calendar apps. A match keeps its UID, so a moved one is not listed twice."""

import hashlib
import re
from datetime import UTC, datetime, timedelta

from django.contrib import messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import conditional_page, require_POST

from common.addresses import shareable
from common.names import clean_name
from common.version_cache import cached_for_version
from players.models import League
from scoring.results import FORFEIT
from seasons.access import season_to_read, season_to_run
from seasons.actions.calendars import replace_calendar_secret
from seasons.models import Calendar, Entrant, Fixture
from seasons.queries.fixtures import Progress, involving, name_sides, progress_of
from seasons.queries.teams import every_season_of

EARLY = timedelta(hours=6)
_STAMP = re.compile(rb"^DTSTAMP:.*$", re.MULTILINE)


def season_calendars(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_read(request, key, season_id)
    league = season.league
    # A watcher's address stops working if the league is closed.
    calendar = Calendar.objects.filter(league=league).first() if actor.is_member else None
    secret = calendar.secret if calendar else league.key
    site = shareable(request, "/").removesuffix("/")

    def feed(name: str, route: str, *which: int) -> dict[str, str]:
        path = reverse(route, args=[secret, *which])
        webcal = f"webcal:{site.partition(':')[2]}{path}"
        return {"name": name, "path": path, "address": site + path, "webcal": webcal}

    mine: list[dict[str, str]] = []
    others = [feed("The whole league", "league_calendar")]
    entrants = season.entrants.active().select_related("first", "second")
    for entrant in sorted(entrants, key=lambda one: one.name.casefold()):
        own = any(player.pk == actor.player_id for player in entrant.players)
        (mine if own else others).append(feed(entrant.name, "team_calendar", entrant.pk))
    context = {"league": league, "season": season, "actor": actor, "feeds": mine + others}
    return render(request, "seasons/calendars.html", context)


@require_POST
def calendars_replace(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, _ = season_to_run(request, key, season_id)
    replace_calendar_secret(season.league)
    messages.success(request, "The addresses are new. Players will need to subscribe again.")
    return redirect("season_calendars", key, season_id)


@conditional_page
def league_calendar(request: HttpRequest, secret: str) -> HttpResponse:
    return _feed(request, _league(secret), None)


@conditional_page
def team_calendar(request: HttpRequest, secret: str, entrant_id: int) -> HttpResponse:
    league = _league(secret)
    entrant = get_object_or_404(Entrant, pk=entrant_id, season__league=league)
    return _feed(request, league, entrant)


def _league(secret: str) -> League:
    return get_object_or_404(League, Q(calendar__secret=secret) | Q(key=secret, closed=False))


def _feed(request: HttpRequest, league: League, entrant: Entrant | None) -> HttpResponse:
    """Written once for each version of the league. The ETag changes only if an event does."""
    site = shareable(request, "/").removesuffix("/")

    def work_out() -> tuple[bytes, str]:
        feed = _ical(league, entrant, site)
        return feed, hashlib.sha256(_STAMP.sub(b"", feed)).hexdigest()

    key = "calendar", league.key, entrant and entrant.pk
    feed, digest = cached_for_version(key, (league.version, site), work_out)
    return HttpResponse(feed, "text/calendar; charset=utf-8", headers={"ETag": f'W/"{digest}"'})


def _ical(league: League, entrant: Entrant | None, site: str) -> bytes:
    import icalendar  # 3 MB, which a server need not hold until someone subscribes

    name, fixtures = league.name, Fixture.objects.filter(season__league=league)
    if entrant:
        history = list(every_season_of(entrant))
        name, fixtures = f"{history[-1]} · {league}", fixtures.filter(involving(history))
    listed = list(
        fixtures.filter(Q(playoff_round=None) | Q(playoff_slot__isnull=False, on_hold=False))
    )
    settled = {one.fixture.pk: one for one in _settled_off_the_night(fixtures)}
    listed = [one for one in listed if not _forfeited(settled.get(one.pk))]
    name_sides(listed)
    seasons = league.seasons.in_bulk()
    now = timezone.now()
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Spades League//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", icalendar.vText(clean_name(name)))
    calendar.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    for fixture in listed:
        starts_at = fixture.starts_at.astimezone(UTC)
        event = icalendar.Event()
        event.add("uid", f"{fixture.key}@spades-league")
        event.add("sequence", fixture.moves)
        event.add("dtstamp", now)
        event.add("dtstart", starts_at)
        event.add("dtend", starts_at + seasons[fixture.season_id].match_length(fixture.games))
        kind = "Playoff" if fixture.playoff_round else "Spades"
        # Calendar apps refuse control characters, which an older or an imported name may hold.
        title = clean_name(fixture.title)
        event.add("summary", f"{'Played' if fixture.pk in settled else kind}: {title}")
        event.add("description", clean_name(league.name))
        event.add("url", site + reverse("fixture", args=[league.key, fixture.pk]))
        if fixture.table:
            event.add("location", clean_name(fixture.place))
        calendar.add_component(event)
    if not listed:  # RFC 5545 requires at least one component
        utc, standard = icalendar.Timezone(), icalendar.TimezoneStandard()
        utc.add("tzid", "UTC")
        standard.add("dtstart", datetime.fromisoformat("1970-01-01"))
        standard.add("tzoffsetfrom", timedelta())
        standard.add("tzoffsetto", timedelta())
        utc.add_component(standard)
        calendar.add_component(utc)
    return bytes(calendar.to_ical())


def _settled_off_the_night(fixtures: QuerySet[Fixture]) -> list[Progress]:
    """The matches that are over through a forfeit, or were played hours ahead of their time."""
    early = Q(played__game__played_at__lt=F("starts_at") - EARLY)
    unusual = fixtures.filter(Q(played__game__ended_by=FORFEIT) | early).distinct()
    return [one for one in progress_of(unusual) if one.over]


def _forfeited(now: Progress | None) -> bool:
    return now is not None and len(now.forfeits) == len(now.games)
