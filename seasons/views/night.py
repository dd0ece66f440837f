"""A whole night at once: entering its paper scores, and marking who is absent."""

from dataclasses import dataclass, field

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from common.views import posted, refusals_to, status_of
from common.words import some
from players.access import Actor
from scoring.results import Result
from seasons.access import season_to_run
from seasons.actions.night import enter_forfeit, enter_result, mark_absent
from seasons.forms.night import (
    MOST_ROWS,
    WINNERS,
    AbsentForm,
    GameRow,
    filled_rows,
    grid,
    typed_in,
)
from seasons.models import Season
from seasons.queries.fixtures import name_sides
from seasons.queries.night import night_dates, night_on, pick_night
from seasons.views.pages import season_form

_TO_CONFIRM = "You play in {}, so another organizer must confirm its forfeit."


@dataclass
class Entered:
    saved: int = 0
    claimed: list[str] = field(default_factory=list)  # titles of matches
    refused: list[GameRow] = field(default_factory=list)
    without_match: list[str] = field(default_factory=list)  # typed for matches that are gone


def night_results(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    day, entered = pick_night(season, request.GET.get("night")), Entered()
    if request.method == "POST":
        entered = _enter_rows(request.POST, season, actor)
        for title in dict.fromkeys(entered.claimed):
            messages.warning(request, _TO_CONFIRM.format(title))
        if entered.saved:
            messages.success(request, f"{some(entered.saved, 'result')} saved.")
        if not (entered.refused or entered.without_match):
            return redirect(f"{request.path}?night={day}")
    lines = list(grid(night_on(season, day), entered.refused))
    to_enter = [line for line in lines if line.form]
    if len(to_enter) > MOST_ROWS:
        lines = lines[: lines.index(to_enter[MOST_ROWS])]
    context = {
        "league": season.league,
        "season": season,
        "actor": actor,
        "day": day,
        "days": night_dates(season),
        "early": day > season.league.tonight(),
        "lines": lines,
        "to_enter": len(to_enter),
        "not_shown": len(to_enter[MOST_ROWS:]),
        "entered": entered,
    }
    errors = [
        one for row in entered.refused for all_ in row.errors.as_data().values() for one in all_
    ]
    status = 409 if entered.without_match else status_of(*errors)
    return render(request, "seasons/night_results.html", context, status=status)


def _enter_rows(data: QueryDict, season: Season, actor: Actor) -> Entered:
    """Saves each row by itself, so that a bad one stops no other."""
    entered, filled = Entered(), filled_rows(data)
    fixtures = season.fixtures.in_bulk([pk for pk, _ in filled])
    name_sides(list(fixtures.values()))
    for pk, number in filled:
        if pk not in fixtures:
            entered.without_match.append(typed_in(data, pk, number))
            continue
        row = GameRow(data, fixtures[pk], number)
        if row.is_valid():
            with refusals_to(row):
                if _enter_row(row, actor):
                    entered.saved += 1
                else:
                    entered.claimed.append(row.fixture.title)
        if row.errors:
            entered.refused.append(row)
    return entered


def _enter_row(row: GameRow, actor: Actor) -> bool:
    """Gives False for a forfeit that is only claimed."""
    typed, sides = row.cleaned_data, row.cleaned_data["sides"]
    if typed["forfeit"]:
        winner = WINNERS[typed["forfeit"]]
        return enter_forfeit(row.fixture, row.number, winner, sides=sides, by=actor)
    result = Result.final_score(typed["points_0"], typed["points_1"])
    enter_result(row.fixture, row.number, result, sides=sides, by=actor)
    return True


def night_absent(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    day = pick_night(season, request.GET.get("night"))
    form = AbsentForm(posted(request), night_on(season, day))
    if form.is_valid() and request.GET.get("night") != str(day):
        form.add_error(None, "That night has moved. Check the night, and pick again.")
    if form.is_valid():
        entrant = form.entrants[form.cleaned_data["absent"]]
        entrant.season = season
        with refusals_to(form):
            missed = mark_absent(entrant, day, by=actor)
            how = "changed" if season.rotates else "forfeited"
            changed = f" {some(len(missed.settled), 'match')} {how}." if missed.settled else ""
            messages.success(request, f"Marked absent: {entrant}.{changed}")
            for title in missed.claimed:
                messages.warning(request, _TO_CONFIRM.format(title))
            for title in missed.begun:
                messages.warning(request, f"{title} has begun, so it stays as it is.")
            return redirect(f"{reverse('night_results', args=[key, season_id])}?night={day}")
    days = night_dates(season)
    return season_form(
        request, "seasons/night_absent.html", form, season, actor, day=day, days=days
    )
