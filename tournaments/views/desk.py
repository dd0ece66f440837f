"""The desk: the one screen from which the director runs the day."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from common.fields import NumberField
from common.views import posted, refusal_shown, refusals_to, require_get_or_post, status_of
from players.access import Actor, league_to_read
from scoring.refusals import Conflict
from seasons.actions.playoffs import ALREADY_SETTLED
from seasons.forms.playoffs import RulingForm
from seasons.models import Fixture
from tournaments.access import tournament_in, tournament_to_run
from tournaments.actions import desk as actions
from tournaments.forms.day import ResultForm
from tournaments.models import MOST_TABLES, Tournament
from tournaments.queries.boards import match_lines, result_lines, table_lines
from tournaments.queries.day import Day, day_of
from tournaments.queries.times import finishing_time
from tournaments.views.pages import tournament_page

LATEST_RESULTS = 6
QUEUE_SHOWN = 8  # and any that are held


@require_safe
def desk(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    """Before the draw it leads to check-in. Anyone but a director is led to the event's page."""
    league, actor = league_to_read(request, key)
    tournament = tournament_in(league, season_id)
    if not actor.organises:
        return redirect(tournament)
    if not tournament.drawn_at:
        return redirect("tournament_check_in", key, season_id)
    return _desk_page(request, tournament, actor)


@require_POST
def match(request: HttpRequest, key: str, season_id: int, fixture_id: int) -> HttpResponse:
    """A match's buttons. `do` says which was pressed, and is left out with a result."""
    tournament, actor = tournament_to_run(request, key, season_id)
    try:
        if not (fixture := tournament.season.fixtures.filter(pk=fixture_id).first()):
            raise Conflict(actions.MOVED_ON)
        _act_on_match(request, tournament, fixture, actor)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        tournament, actor = tournament_to_run(request, key, season_id)
        response = _desk_page(request, tournament, actor, typed=request.POST, typed_for=fixture_id)
        response.status_code = status_of(refusal)
        return response
    return redirect(tournament.desk_url)


@require_POST
def room(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    """The buttons for the whole room. `do` says which was pressed."""
    tournament, _ = tournament_to_run(request, key, season_id)
    with refusal_shown(request):
        match request.POST.get("do", "").split():
            case ["pause" | "resume" as word]:
                actions.pause(tournament, word == "pause")
            case ["clock"]:
                actions.start_room_clock(tournament)
            case ["open" | "close" as word, table]:
                actions.set_table(tournament, _table(table), is_open=word == "open")
    return redirect(tournament.desk_url)


@require_get_or_post
def ruling(request: HttpRequest, key: str, season_id: int, question_key: str) -> HttpResponse:
    tournament, actor = tournament_to_run(request, key, season_id)
    asked = {question.key: question for question in Day(tournament).questions}
    if question_key not in asked:
        messages.info(request, ALREADY_SETTLED)
        return redirect(tournament.desk_url)
    form = RulingForm(posted(request), asked[question_key])
    form.fields["reason"].help_text = "It is shown under the bracket, to anyone with the flyer."
    if form.is_valid():
        with refusals_to(form):
            actions.rule(tournament, question_key, **form.cleaned_data, by=actor)
            return redirect(tournament.desk_url)
    return tournament_page(request, "ruling", tournament, actor, form)


def _act_on_match(
    request: HttpRequest, tournament: Tournament, fixture: Fixture, by: Actor
) -> None:
    match request.POST.get("do", "").split():
        case ["absent", "0" | "1" as side]:
            actions.no_show(tournament, fixture, 1 - int(side), by=by)
        case ["undo_no_show"]:
            actions.undo_no_show(tournament, fixture, by=by)
        case ["hold" | "release" as word]:
            actions.hold(tournament, fixture, word == "hold")
        case ["move"]:
            actions.move(tournament, fixture, _table(request.POST.get("table", "")))
        case _:
            form = ResultForm(request.POST)
            if not form.is_valid():
                raise ValidationError("Type both teams’ scores, as whole numbers.")
            number = form.cleaned_data["number"]
            actions.enter_result(tournament, fixture, form.result, number=number, by=by)


def _table(typed: str) -> int:
    number: int = NumberField("Table", 1, MOST_TABLES).clean(typed)
    return number


def _desk_page(
    request: HttpRequest, tournament: Tournament, actor: Actor, **more: object
) -> HttpResponse:
    day = day_of(tournament)
    ends_at = finishing_time(day, timezone.now())
    shown = [match for turn, match in enumerate(day.queue) if turn < QUEUE_SHOWN or match.held]
    disputed = tournament.league.disputes.filter(game__in_season__season=tournament.season)
    context = {
        "day": day,
        "tables": table_lines(day),
        "queue": match_lines(day, shown),
        "more_waiting": len(day.queue) - len(shown),
        "results": result_lines(day, LATEST_RESULTS),
        "disputes": disputed.open().select_related("game"),
        "ends_at": ends_at,
        "late": ends_at and tournament.closes_at and ends_at > tournament.closes_at,
        "champion": day.champion_row,
    }
    return tournament_page(request, "desk", tournament, actor, **context, **more)
