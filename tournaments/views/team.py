"""A player's own page for the day, and the link that gives a phone one of a team's names."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from common.views import refusal_shown, require_get_or_post
from players.access import with_phone
from players.phones import set_phone_cookie
from scoring.refusals import Conflict
from tournaments.access import event_played_in, team_by_link
from tournaments.actions import sign_ups
from tournaments.actions.desk import MOVED_ON, start_match
from tournaments.queries.boards import match_lines, result_lines
from tournaments.queries.day import Day, day_of
from tournaments.queries.sign_ups import Sheet
from tournaments.queries.whereabouts import whereabouts
from tournaments.views.pages import tournament_page


@require_safe
def own_team(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, actor, team = event_played_in(request, pk)
    context: dict[str, object] = {"team": team}
    if (entrant := team.entrant_id) and entrant in (day := day_of(tournament)).rows:
        now = whereabouts(day, entrant)
        context |= {"now": now, "results": result_lines(day, team=entrant)}
        context["game_ids"] = set(tournament.season.games.values_list("game", flat=True))
        context["line"] = now.match and match_lines(day, [now.match])[0]
    else:
        sheet = Sheet(tournament)
        context["waits_behind"] = team in sheet.waitlist and sheet.waitlist.index(team) + 1
        context["unconfirmed"] = [one for one in sheet.unconfirmed if one in team.people]
    return tournament_page(request, "team", tournament, actor, **context)


@require_POST
def start(request: HttpRequest, pk: int, fixture_id: int, number: int) -> HttpResponse:
    tournament, actor, team = event_played_in(request, pk)
    with refusal_shown(request):
        match = Day(tournament).pending_match(fixture_id)
        if not match or team.entrant_id not in match.teams:
            raise Conflict(MOVED_ON)
        by = with_phone(request, actor)
        return redirect(start_match(tournament, match.fixture, number=number, by=by))
    return redirect("own_team", pk)


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, _, team = event_played_in(request, pk)
    with refusal_shown(request):
        sign_ups.withdraw_sign_up(team)
        messages.success(request, f"You have withdrawn from {tournament}.")
        return redirect("home")
    return redirect("own_team", pk)


@require_get_or_post
def team_link(request: HttpRequest, secret: str) -> HttpResponse:
    tournament, actor, team = team_by_link(request, secret)
    set_phone_cookie(request)
    for person in team.people:
        if request.POST.get("person") == str(person.pk):
            with refusal_shown(request):
                sign_ups.take_name(person, by=with_phone(request, actor))
                return redirect("own_team", tournament.pk)
    return tournament_page(request, "team_link", tournament, actor, team=team)
