"""Starting a league game, or entering its final score."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from common.views import posted, refusal_shown, refusals_to
from players.access import with_phone
from scoring.access import access_error, game_to_watch, takes_part
from seasons.access import fixture_to_play, season_to_play_in
from seasons.actions import games
from seasons.forms.seats import FinalScoreForm, SeatsForm
from seasons.views.fixtures import refused
from seasons.views.pages import season_form, unless_removed


def season_next(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_play_in(request, key, season_id)
    context = {"league": season.league, "season": season, "actor": actor}
    return render(request, "seasons/next_fixture.html#up_next", context)


def season_play(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_play_in(request, key, season_id)
    form = SeatsForm(posted(request), season, actor)
    if form.is_valid():
        by = with_phone(request, actor)
        with refusals_to(form), transaction.atomic():
            players = games.with_guests(season.league, form.seats)
            if last := form.cleaned_data.get("after"):
                return redirect(games.start_next_game(season, last, players, by=by))
            return redirect(games.start_open_game(season, players, by=by, key=form.game_key))
    return season_form(request, "seasons/seats.html", form, season, actor)


def season_score(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_play_in(request, key, season_id)
    form = FinalScoreForm(posted(request), season, actor)
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            game = games.start_open_game(
                season,
                games.with_guests(season.league, form.seats),
                by=actor,
                key=form.game_key,
                result=form.result,
                played_at=form.played_at,
            )
            return redirect(game)
    return season_form(request, "seasons/final_score.html", form, season, actor)


@require_POST
@unless_removed
def fixture_start(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_play(request, key, fixture_id)
    if now.next_number and not all(now.seats):
        return redirect("fixture_seats", key, fixture_id)
    numbers = {str(number): number for number in range(1, now.fixture.games + 1)}
    number, by = numbers.get(request.POST.get("number", "")), with_phone(request, actor)
    try:
        return redirect(games.start_fixture(now.fixture, by=by, number=number))
    except ValidationError as refusal:
        return refused(request, now.fixture, refusal)


@unless_removed
def fixture_seats(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_play(request, key, fixture_id)
    season = now.fixture.season
    form = SeatsForm(posted(request), season, actor, now)
    if form.is_valid():
        by, number = with_phone(request, actor), form.cleaned_data["number"]
        with refusals_to(form), transaction.atomic():
            players = games.with_guests(season.league, form.seats)
            return redirect(games.start_fixture(now.fixture, by=by, number=number, players=players))
    return season_form(request, "seasons/seats.html", form, season, actor, now=now)


@unless_removed
def fixture_score(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_play(request, key, fixture_id)
    season = now.fixture.season
    form = FinalScoreForm(posted(request), season, actor, now)
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            games.record_fixture(
                now.fixture,
                form.result,
                by=actor,
                number=form.cleaned_data["number"],
                players=games.with_guests(season.league, form.seats),
                played_at=form.played_at,
            )
            messages.success(request, "The score is in.")
            return redirect(now.fixture)
    return season_form(request, "seasons/final_score.html", form, season, actor, now=now)


@require_POST
def league_rematch(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    if not game.league_id:
        raise Http404
    if not takes_part(game, actor):
        raise access_error(game, actor, "Only the four who played can call a rematch.")
    with refusal_shown(request):
        return redirect(games.rematch(game, by=with_phone(request, actor)))
    return redirect(game)
