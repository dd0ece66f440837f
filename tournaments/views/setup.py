"""Starting a tournament, its details and its format."""

from copy import copy
from datetime import date

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from common.views import form_page, posted, refusal_shown, refusals_to, require_get_or_post
from players.access import league_to_read, league_to_run
from players.actions.leagues import start_league
from players.forms.accounts import SignUpForm
from players.models import League, User
from players.queries import leagues_run_by
from players.views.accounts import create_account_from_form, sign_in_with_new_code
from seasons.engine.knockout import MOST_TEAMS
from tournaments.access import tournament_to_run
from tournaments.actions import setup
from tournaments.engine.timing import FEWEST_TEAMS
from tournaments.forms.setup import DetailsForm, FormatForm
from tournaments.models import Tournament
from tournaments.queries.day import Day
from tournaments.queries.sign_ups import Sheet
from tournaments.queries.times import finishing_time, will_it_fit
from tournaments.views.pages import tournament_page

TEAMS_TO_TRY = 16  # before anyone has signed up


@require_get_or_post
def new_on_its_own(request: HttpRequest) -> HttpResponse:
    """The tournament gets a league of its own, to hold its players, games and directors."""
    user = request.user if isinstance(request.user, User) else None
    if not user and not settings.SIGN_UP_OPEN:
        return redirect_to_login(request.path)
    zone = timezone.get_current_timezone_name()
    form = DetailsForm(posted(request), League(time_zone=zone))
    account = None if user else SignUpForm(request)
    if form.is_valid() and account:
        user = create_account_from_form(account)
    if form.is_valid() and user:
        with refusals_to(form), transaction.atomic():
            name, day = form.cleaned_data["name"], form.cleaned_data["day"]
            league = _league_holding(user, name, day) or start_league(user, name, zone, [])
            then = _format_url(setup.start_tournament(league, **form.details))
            return sign_in_with_new_code(request, user, then=then) if account else redirect(then)
    response = form_page(request, "tournaments/new.html", form, account=account)
    if account and account.errors:
        response.status_code = 422
    return response


@require_get_or_post
def new_in_league(request: HttpRequest, key: str) -> HttpResponse:
    league, _ = league_to_run(request, key)
    form = DetailsForm(posted(request), league)
    if form.is_valid():
        with refusals_to(form):
            return redirect(_format_url(setup.start_tournament(league, **form.details)))
    return form_page(request, "tournaments/new.html", form, league=league)


@require_safe
def of_league(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    tournaments = Tournament.objects.filter(season__league=league).order_by("-starts_at")
    tournaments = tournaments.select_related("season__champion__first", "season__champion__second")
    context = {"league": league, "actor": actor, "tournaments": tournaments}
    return render(request, "tournaments/list.html", context)


@require_get_or_post
def details(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    tournament, actor = tournament_to_run(request, key, season_id)
    form = DetailsForm(posted(request), tournament.league, tournament)
    if form.is_valid():
        with refusals_to(form):
            setup.change_details(copy(tournament), **form.details)
            messages.success(request, "The details are saved.")
            return redirect(tournament.desk_url)
    begun = tournament.season.games.exists()
    return tournament_page(request, "details", tournament, actor, form, begun=begun)


@require_get_or_post
def format(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    """With `preview` among the fields, it works out the times and saves nothing."""
    tournament, actor = tournament_to_run(request, key, season_id)
    tried, teams = copy(tournament), _teams_to_try(tournament)
    form = FormatForm(posted(request), tournament, teams)
    if form.is_valid():
        if "preview" not in request.POST:
            with refusals_to(form):
                setup.choose_format(tried, form.cleaned_data["ranked_by"], **form.choices)
                return redirect(tournament.desk_url)
        teams = form.cleaned_data["teams"]
        for name, value in form.choices.items():
            setattr(tried, name, value)
    fits = will_it_fit(tried, teams, tried.starts_at) if tried.open_tables else []
    context: dict[str, object] = {"fits": fits, "teams": teams}
    if fits and tried.drawn_at and tried.format == tournament.format and not form.errors:
        context["ends_at"] = finishing_time(Day(tried), timezone.now())
    return tournament_page(request, "format", tournament, actor, form, **context)


@require_POST
def replace_address(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    tournament, _ = tournament_to_run(request, key, season_id)
    with refusal_shown(request):
        setup.replace_address(tournament)
        messages.success(request, "The address is new, so print the flyer again.")
    return redirect("event_flyer", tournament.key)


@require_POST
def call_off(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    tournament, _ = tournament_to_run(request, key, season_id)
    with refusal_shown(request):
        setup.call_off(tournament)
        messages.success(request, f"{tournament} is called off.")
    return redirect("tournaments", key) if tournament.league.pk else redirect("home")


def _format_url(tournament: Tournament) -> str:
    return tournament.director_url("tournament_format")


def _league_holding(user: User, name: str, day: date) -> League | None:
    """Finds the league that this form made before, when it is sent again after Back."""
    held = Tournament.objects.filter(season__name__iexact=name, starts_at__date=day)
    return leagues_run_by(user).filter(pk__in=held.values("season__league")).first()


def _teams_to_try(tournament: Tournament) -> int:
    expected = tournament.season.entrants.count() or Sheet(tournament).expected_teams
    return min(expected, MOST_TEAMS) if expected >= FEWEST_TEAMS else tournament.cap or TEAMS_TO_TRY
