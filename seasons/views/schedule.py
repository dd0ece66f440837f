"""The schedule, and an organizer's changes to it."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from itertools import chain

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.views import posted, refusals_to
from common.words import some
from players.access import Actor
from players.models import League
from seasons.access import season_to_read, season_to_run
from seasons.actions import schedule
from seasons.forms.fixtures import DrawForm, NewFixtureForm, PushBackForm
from seasons.models import Entrant, Season
from seasons.queries.fixtures import involving, name_sides
from seasons.queries.schedule import (
    Stretch,
    balance_line,
    last_drawn,
    nights,
    stretches,
    unscheduled_games,
)
from seasons.views.pages import season_form

GAMES_PER_PAGE = 40


def season_schedule(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_read(request, key, season_id)
    entrants = {str(one.pk): one for one in season.entrants.select_related("first", "second")}
    own = _own_entrant(season, entrants.values(), actor)
    team = entrants.get(request.GET.get("team", "")) if request.GET else own
    tonight, pages = season.league.tonight(), [] if team else stretches(season)
    stretch = _stretch_asked(request, pages, tonight) if len(pages) > 1 else None
    listed = nights(season, team, stretch)
    loose = season.games.none() if team else unscheduled_games(season)
    games = Paginator(loose, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    name_sides(games)
    context = {
        "league": season.league,
        "season": season,
        "actor": actor,
        "tab": "schedule",
        "tonight": tonight,
        "earlier": [night for night in listed if night.date < tonight],
        "to_come": [night for night in listed if night.date >= tonight],
        "overdue": sum(night.left for night in listed if night.date < tonight),
        "entrants": sorted(entrants.values(), key=lambda one: one.name.casefold()),
        "team": team,
        "own": own,
        "balance": balance_line(season),
        "games": games,
        "stretch": stretch,
        "stretches": pages,
    }
    return render(request, "seasons/schedule.html", context)


def _own_entrant(season: Season, entrants: Iterable[Entrant], actor: Actor) -> Entrant | None:
    """Whose matches a player's schedule opens on, in a season that is scheduled in advance."""
    if season.is_open or season.drop_in:
        return None
    playing = (one for one in entrants if not one.withdrawn_at)
    own = next((one for one in playing if actor.player_id in [p.pk for p in one.players]), None)
    return own if own and season.fixtures.filter(involving([own])).exists() else None


def _stretch_asked(request: HttpRequest, pages: list[Stretch], tonight: date) -> Stretch:
    """The page that `?from=` asks for, or else the one that holds the next night."""
    asked = (page for page in pages if str(page.first) == request.GET.get("from"))
    return next(chain(asked, (page for page in pages if page.last >= tonight)), pages[-1])


def fixture_new(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    form = NewFixtureForm(posted(request), season)
    if form.is_valid():
        with refusals_to(form):
            fixture = schedule.add_fixture(season, **form.facts)
            messages.success(request, "The match is on the schedule.")
            return redirect(fixture)
    return season_form(request, "seasons/fixture_edit.html", form, season, actor)


def season_push_back(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    form = PushBackForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            moved = schedule.push_back(season, form.cleaned_data["night"])
            messages.success(request, f"{some(moved, 'match')} moved back a week.")
            return redirect("season_schedule", key, season_id)
    tonight = season.league.tonight()
    movable = [night.date for night in nights(season) if night.movable]
    first = next((night for night in movable if night >= tonight), None)
    return season_form(
        request, "seasons/push_back.html", form, season, actor, nights=movable, first=first
    )


def season_draw(
    request: HttpRequest,
    key: str,
    season_id: int,
    strengths: Callable[[League], Mapping[int, float]] | None = None,
) -> HttpResponse:
    """Draws tonight's tables. Given `strengths` by player id, it makes the most even teams."""
    season, actor = season_to_run(request, key, season_id)
    form = DrawForm(posted(request), season, last_drawn(season))
    tonight = season.league.tonight()
    sittings = [
        one for night in nights(season, during=Stretch(tonight, tonight)) for one in night.sittings
    ]
    drawn = [one for one in sittings if any(now.fixture.drawn for now in one.fixtures)]
    sitting = drawn[-1] if drawn else None
    if form.is_valid():
        # The form names the round to keep, so a second tap redraws the new one and adds no third.
        keep = sitting is not None and request.POST.get("keep") == str(
            sitting.fixtures[0].fixture.pk
        )
        came, guests = form.cleaned_data["players"], form.cleaned_data["guests"]
        rated = strengths(season.league) if strengths else None
        with refusals_to(form):
            schedule.draw_tables(season, came, guests=guests, strengths=rated, keep_last=keep)
            return redirect("season_draw", key, season_id)
    begun = sitting and any(now.games for now in sitting.fixtures)
    return season_form(
        request, "seasons/draw.html", form, season, actor, sitting=sitting, begun=begun
    )
