"""One match: its page, moving it, and forfeits."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from common.views import posted, refusals_to, status_of
from seasons.access import fixture_to_play, fixture_to_read, fixture_to_rule_on, fixture_to_run
from seasons.actions import forfeits, schedule
from seasons.forms.fixtures import FixtureForm, ForfeitForm
from seasons.models import Fixture
from seasons.queries.fixtures import own_seats
from seasons.queries.move_requests import can_move, waiting_request
from seasons.queries.schedule import load_sides_and_claims
from seasons.views.pages import season_form, unless_removed


@unless_removed
def fixture(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_read(request, key, fixture_id)
    season = now.fixture.season
    if season.is_event:
        return redirect("tournament", key, season.pk)
    load_sides_and_claims(season, [now])
    seats = list(zip(now.seats, own_seats(now.fixture), strict=True))
    move = None if season.closed_at else waiting_request(now)
    context = {
        "league": season.league,
        "season": season,
        "actor": actor,
        "now": now,
        "fixture": now.fixture,
        "sides": zip(now.lines, (seats[0::2], seats[1::2]), strict=True),
        "week": season.week_of(season.league.night_of(now.fixture.starts_at)),
        "seated": all(now.seats),
        # A game without a hand can still be replaced by a paper score or a forfeit.
        "blank": now.in_play and not now.in_play.card.entries,
        "plays": now.open_to(actor) and not season.closed_at,
        "claims_it": actor.organises or now.has(actor),
        "rules_on": now.ruled_by(actor) and not season.closed_at,
        "claims": now.fixture.forfeit_claims.select_related("player", "organiser", "decided_by"),
        "move": move,
        "answers_move": move and move.is_for(actor),
        "own_move": move and move.is_from(actor),
        "last_move": now.fixture.move_requests.last(),
        "asks_to_move": can_move(now) and now.fixture.side_of(actor.player_id) is not None,
    }
    return render(request, "seasons/fixture.html", context)


@unless_removed
def fixture_edit(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_run(request, key, fixture_id)
    form = FixtureForm(posted(request), now.fixture)
    if form.is_valid():
        with refusals_to(form):
            schedule.change_fixture(now.fixture, **form.facts)
            messages.success(request, "The match is saved.")
            return redirect(now.fixture)
    return season_form(
        request, "seasons/fixture_edit.html", form, now.fixture.season, actor, now=now
    )


@require_POST
@unless_removed
def fixture_remove(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, _ = fixture_to_run(request, key, fixture_id)
    try:
        schedule.remove_fixture(now.fixture)
    except ValidationError as refusal:
        return refused(request, now.fixture, refusal)
    messages.success(request, f"{now.fixture.title} is off the schedule.")
    return redirect("season_schedule", key, now.fixture.season_id)


@unless_removed
def fixture_forfeit(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_play(request, key, fixture_id)
    if not (actor.organises or now.has(actor)):
        raise PermissionDenied("Only this match’s players, or an organizer, can claim a forfeit.")
    at_once = now.ruled_by(actor)
    form = ForfeitForm(posted(request), now.fixture, now.fixture.side_of(actor.player_id))
    if form.is_valid():
        with refusals_to(form):
            act = forfeits.forfeit if at_once else forfeits.claim_forfeit
            act(now.fixture, by=actor, **form.cleaned_data)
            return redirect(now.fixture)
    return season_form(
        request, "seasons/forfeit.html", form, now.fixture.season, actor, now=now, at_once=at_once
    )


@require_POST
@unless_removed
def fixture_absent(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    """Takes one player out of a match of rotating partners."""
    now, _ = fixture_to_run(request, key, fixture_id)
    seated = {str(one.pk): one for side in now.fixture.sides for one in side}
    try:
        if not (absent := seated.get(request.POST.get("absent", ""))):
            raise ValidationError("That player is not in this match. Check who is missing.")
        schedule.sit_out(now.fixture, absent)
    except ValidationError as refusal:
        return refused(request, now.fixture, refusal)
    if Fixture.objects.filter(pk=fixture_id).exists():
        messages.success(request, f"A player who had a bye takes {absent}’s seat.")
        return redirect(now.fixture)
    messages.success(request, f"Nobody was free to take {absent}’s seat, so the others have a bye.")
    return redirect("season_schedule", key, now.fixture.season_id)


@require_POST
@unless_removed
def forfeit_confirm(request: HttpRequest, key: str, fixture_id: int, claim_id: int) -> HttpResponse:
    now, actor = fixture_to_rule_on(request, key, fixture_id)
    claim = get_object_or_404(now.fixture.forfeit_claims, pk=claim_id)
    return _act_and_show_match(
        request, now.fixture, lambda: forfeits.confirm_forfeit(claim, by=actor)
    )


@require_POST
@unless_removed
def forfeit_drop(request: HttpRequest, key: str, fixture_id: int, claim_id: int) -> HttpResponse:
    now, actor = fixture_to_play(request, key, fixture_id)
    claim = get_object_or_404(now.fixture.forfeit_claims, pk=claim_id)
    if not (now.ruled_by(actor) or (claim.player_id and claim.player_id == actor.player_id)):
        raise PermissionDenied("Only its author, or an organizer, can drop this claim.")
    return _act_and_show_match(request, now.fixture, lambda: forfeits.drop_claim(claim, by=actor))


@require_POST
@unless_removed
def forfeit_reverse(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_rule_on(request, key, fixture_id)
    return _act_and_show_match(
        request, now.fixture, lambda: forfeits.reverse_forfeit(now.fixture, by=actor)
    )


def refused(request: HttpRequest, match: Fixture, refusal: ValidationError) -> HttpResponse:
    """Shows the match's page with the reason that an action was refused."""
    messages.error(request, " ".join(refusal.messages))
    response = fixture(request, match.season.league.key, match.pk)
    response.status_code = status_of(refusal)
    return response


def _act_and_show_match(
    request: HttpRequest, match: Fixture, act: Callable[[], None]
) -> HttpResponse:
    try:
        act()
    except ValidationError as refusal:
        return refused(request, match, refusal)
    return redirect(match)
