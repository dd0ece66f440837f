"""Asking to move a match, and answering."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from common.views import posted, refusals_to
from players.access import Actor
from seasons.access import fixture_to_play
from seasons.actions import move_requests
from seasons.forms.move_requests import MoveRequestForm
from seasons.models import MoveRequest
from seasons.views.fixtures import refused
from seasons.views.pages import season_form, unless_removed


@unless_removed
def move_ask(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_play(request, key, fixture_id)
    if now.fixture.side_of(actor.player_id) is None:
        raise PermissionDenied("Only this match’s own players can ask to move it.")
    form = MoveRequestForm(posted(request), now.fixture)
    if form.is_valid():
        table, note = form.cleaned_data["table"], form.cleaned_data["note"]
        with refusals_to(form):
            move_requests.ask_to_move(now.fixture, form.starts_at, by=actor, table=table, note=note)
            return redirect(now.fixture)
    return season_form(request, "seasons/move_ask.html", form, now.fixture.season, actor, now=now)


@require_POST
@unless_removed
def move_accept(request: HttpRequest, key: str, fixture_id: int, request_id: int) -> HttpResponse:
    asked, actor = _move_request(request, key, fixture_id, request_id)
    if not asked.is_for(actor):
        raise PermissionDenied("Only the other side, or an organizer, can accept this.")
    try:
        move_requests.accept_move(asked, by=actor)
    except ValidationError as refusal:
        return refused(request, asked.fixture, refusal)
    messages.success(request, "The match is moved.")
    return redirect(asked.fixture)


@require_POST
@unless_removed
def move_drop(request: HttpRequest, key: str, fixture_id: int, request_id: int) -> HttpResponse:
    asked, actor = _move_request(request, key, fixture_id, request_id)
    if not (asked.is_for(actor) or asked.is_from(actor)):
        raise PermissionDenied("Only this match’s own players, or an organizer, can do that.")
    try:
        move_requests.drop_move(asked, by=actor)
    except ValidationError as refusal:
        return refused(request, asked.fixture, refusal)
    return redirect(asked.fixture)


@require_POST
@unless_removed
def move_read(request: HttpRequest, key: str, fixture_id: int, request_id: int) -> HttpResponse:
    asked, actor = _move_request(request, key, fixture_id, request_id)
    if (side := asked.fixture.side_of(actor.player_id)) is not None:
        move_requests.mark_answer_read(asked, side)
    return redirect("league", key)


def _move_request(
    request: HttpRequest, key: str, fixture_id: int, request_id: int
) -> tuple[MoveRequest, Actor]:
    now, actor = fixture_to_play(request, key, fixture_id)
    return get_object_or_404(now.fixture.move_requests, pk=request_id), actor
