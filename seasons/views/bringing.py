"""Keep standings, and bringing more games later. Each takes two screens: games, then names."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from common.views import form_page, posted, refusal_shown, refusals_to, require_get_or_post
from common.words import some
from players.access import may_start_league, with_phone
from players.actions.accounts import create_account, new_recovery_code
from players.forms.accounts import SignUpForm
from players.models import User
from players.phones import enrol_phone, phone_id
from players.queries import DOUBLE_TAP
from scoring.models import Game, WaitingPair
from scoring.queries.started import games_to_bring, started_on
from seasons.access import season_to_play_in, season_to_run
from seasons.actions import bringing
from seasons.forms.bringing import NamesForm, NewGroupForm
from seasons.models import Season
from seasons.queries.bringing import offer_lines, seasons_to_bring_to

MOST_AT_ONCE = 100


@require_safe
def keep_standings(request: HttpRequest) -> HttpResponse:
    if not may_start_league(request):
        return redirect_to_login(request.path)
    return _games_page(request, None, seasons=seasons_to_bring_to(request))


@require_get_or_post
def keep_standings_finish(request: HttpRequest) -> HttpResponse:
    if not may_start_league(request):
        return redirect_to_login(request.get_full_path())
    if not (games := _checked_games(request, None)):
        _say_why_no_games(request)
        return redirect("keep_standings")
    form = NewGroupForm(posted(request), games)
    account = None if request.user.is_authenticated else SignUpForm(request)
    if form.is_valid() and (account is None or account.is_valid()):
        with refusals_to(form):
            return redirect(_make_group(request, form, account))
    response = form_page(request, "seasons/bring_names.html", form, account=account)
    if account and account.errors:
        response.status_code = 422
    return response


@require_safe
def bring(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_play_in(request, key, season_id)
    if not season.any_four:
        messages.error(request, "Quick games can be brought only into a season for any four.")
        return redirect(season)
    return _games_page(request, season, actor=actor)


@require_get_or_post
def bring_finish(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_play_in(request, key, season_id)
    if not (games := _checked_games(request, season)):
        _say_why_no_games(request)
        return redirect("season_bring", key, season_id)
    form = NamesForm(posted(request), games, season.league)
    if form.is_valid():
        by, counted = with_phone(request, actor), some(len(games), "game")
        with refusals_to(form):
            if actor.organises:
                bringing.bring_games(season, games, form.people, by=by)
                messages.success(request, f"The standings have {counted} more.")
            else:
                bringing.offer_games(season, games, form.people, by=by)
                messages.success(request, f"An organizer is asked to approve {counted}.")
            return redirect(season)
    context = {"season": season, "league": season.league, "actor": actor}
    return form_page(request, "seasons/bring_names.html", form, **context)


@require_get_or_post
def offers(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    if request.method == "POST":
        checked, accept = request.POST.getlist("offers"), "decline" not in request.POST
        ids = [pk for pk in season.offers.values_list("pk", flat=True) if str(pk) in checked]
        with refusal_shown(request):
            if answered := bringing.answer_offers(season, ids, accept=accept):
                did = "Approved" if accept else "Turned down"
                messages.success(request, f"{did} {some(answered, 'game')}.")
        return redirect(request.path if season.offers.exists() else season)
    context = {"season": season, "league": season.league, "actor": actor}
    return render(request, "seasons/offers.html", context | {"lines": offer_lines(season)})


def _games_page(request: HttpRequest, season: Season | None, **context: Any) -> HttpResponse:
    games = games_to_bring(phone_id(request), season.league_id if season else None)
    context |= {
        "season": season,
        "league": season.league if season else None,
        "games": games.select_related("offer").prefetch_related("seats__player")[:MOST_AT_ONCE],
        "line_waiting": WaitingPair.objects.filter(table__games__in=games, place__gt=0).exists(),
        "left_over": max(games.count() - MOST_AT_ONCE, 0),
    }
    return render(request, "seasons/bring_games.html", context)


def _checked_games(request: HttpRequest, season: Season | None) -> list[Game]:
    """The games in `?games=`. The second half of a double tap finds them just brought."""
    phone, checked = phone_id(request), request.GET.getlist("games")[:MOST_AT_ONCE]
    allowed = Q(pk__in=games_to_bring(phone, season.league_id if season else None))
    if request.method == "POST":
        allowed |= Q(brought_at__gt=timezone.now() - DOUBLE_TAP)
    games = started_on(phone).filter(allowed, key__in=filter(str.isalnum, checked))
    return list(games.prefetch_related("seats__player").order_by("played_at", "pk"))


def _say_why_no_games(request: HttpRequest) -> None:
    if "games" in request.GET:  # as after Back, from the standings that they went into
        messages.info(request, "A game that is in a league already is no longer listed.")
    else:
        messages.error(request, "Check the games to bring.")


def _make_group(request: HttpRequest, form: NewGroupForm, account: SignUpForm | None) -> Season:
    """Makes the account, if there is to be one, together with the league or not at all."""
    with transaction.atomic():
        user = cast(User, request.user)
        if account:
            username, password = account.cleaned_data["username"], account.cleaned_data["password"]
            user = account.just_made or create_account(username, password)
        season = bringing.keep_standings(
            user,
            enrol_phone(request),
            form.cleaned_data["name"],
            timezone.get_current_timezone_name(),
            form.games,
            form.people,
            plays_as=form.plays_as,
        )
    if account:
        login(request, user, "django.contrib.auth.backends.ModelBackend")
        messages.warning(
            request,
            f"Take a screenshot of your recovery code: {new_recovery_code(user)}. It is shown "
            "only once, and gets you back in if you forget your password.",
        )
    return season
