"""The director's list of sign-ups, and the draw."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from common.views import posted, refusal_shown, refusals_to, require_get_or_post
from tournaments.access import tournament_to_run
from tournaments.actions import draw as drawing
from tournaments.actions import sign_ups
from tournaments.actions.desk import come_back, leave
from tournaments.actions.lock import GONE
from tournaments.forms.day import DirectorsNamesForm, DrawForm
from tournaments.models import Tournament
from tournaments.queries.sign_ups import Sheet, pot_cents, sign_ups_of
from tournaments.queries.times import will_it_fit
from tournaments.views.pages import tournament_page


@require_get_or_post
def check_in(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    """Its form adds a walk-in."""
    tournament, actor = tournament_to_run(request, key, season_id)
    form = DirectorsNamesForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            added = sign_ups.add_walk_in(tournament, form.names, form.cleaned_data["team_name"])
            late = " To put them in, draw again." if tournament.drawn_at else ""
            messages.success(request, f"Added and checked in: {added}.{late}")
            return redirect(f"{request.path}?adding")
    context = {"sheet": Sheet(tournament), "pot": pot_cents(tournament)}
    begun = tournament.season.games.exists()
    return tournament_page(request, "check_in", tournament, actor, form, begun=begun, **context)


@require_POST
def mark(request: HttpRequest, key: str, season_id: int, pk: int) -> HttpResponse:
    """The buttons of one sign-up. `do` says which was pressed."""
    tournament, actor = tournament_to_run(request, key, season_id)
    if not (sign_up := sign_ups_of(tournament).filter(pk=pk).first()):
        return _gone(request, tournament)
    with refusal_shown(request):
        match request.POST.get("do", "").split():
            case ["here" | "away" as word]:
                sign_ups.check_in(sign_up, here=word == "here")
            case ["paid" | "unpaid" as word]:
                sign_ups.check_in(sign_up, paid=word == "paid")
            case ["confirm", person]:
                for one in sign_up.people:
                    if str(one.pk) == person:
                        sign_ups.confirm_name(one)
            case ["split"]:
                sign_ups.split_pair(sign_up)
            case ["remove"]:
                sign_ups.withdraw_sign_up(sign_up)
            case ["leave"] if sign_up.entrant:
                leave(tournament, sign_up.entrant, by=actor)
                messages.success(request, f"What remained for {sign_up} is forfeited.")
                return redirect(tournament.desk_url)
            case ["come_back"] if sign_up.entrant:
                come_back(tournament, sign_up.entrant)
    return _to_list(tournament)


@require_get_or_post
def sign_up(request: HttpRequest, key: str, season_id: int, pk: int) -> HttpResponse:
    tournament, actor = tournament_to_run(request, key, season_id)
    if not (team := sign_ups_of(tournament).filter(pk=pk).first()):
        return _gone(request, tournament)
    names = dict(zip(("first", "second"), (one.name for one in team.people), strict=False))
    form = DirectorsNamesForm(posted(request), initial=names | {"team_name": team.team_name})
    if form.is_valid():
        with refusals_to(form):
            sign_ups.correct_names(team, form.names, form.cleaned_data["team_name"])
            return _to_list(tournament)
    return tournament_page(request, "sign_up", tournament, actor, form, team=team)


@require_POST
def pair(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    tournament, _ = tournament_to_run(request, key, season_id)
    with refusal_shown(request):
        if "by_lot" in request.POST:
            sign_ups.pair_singles_by_lot(tournament)
        else:
            picked = request.POST.getlist("single")
            singles = [one for one in Sheet(tournament).singles if str(one.pk) in picked]
            sign_ups.pair_singles(tournament, singles)
    return _to_list(tournament)


@require_get_or_post
def draw(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    tournament, actor = tournament_to_run(request, key, season_id)
    sheet = Sheet(tournament)
    form = DrawForm(posted(request), sheet.ready)
    if form.is_valid():
        with refusals_to(form):
            how, seen = form.cleaned_data["how"], request.POST.get("replaces")
            if not drawing.make_draw(tournament, how, form.order, replaces=seen):
                messages.info(request, "This draw was already made. Check-in can make another.")
            return redirect(tournament.desk_url)
    starts_at = max(tournament.starts_at, timezone.now())
    fits = will_it_fit(tournament, len(sheet.ready), starts_at) if sheet.can_be_drawn else []
    context = {
        "sheet": sheet,
        "left_out": [one for one in sheet.everyone if one not in sheet.ready],
        "fit": next((fit for fit in fits if fit.format == tournament.format), None),
    }
    return tournament_page(request, "draw", tournament, actor, form, **context)


@require_POST
def take_back(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    tournament, _ = tournament_to_run(request, key, season_id)
    with refusal_shown(request):
        drawing.take_back_draw(tournament)
        messages.success(request, "The draw is taken back, and sign-up is open again.")
    return _to_list(tournament)


def _gone(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    messages.info(request, GONE)
    return _to_list(tournament)


def _to_list(tournament: Tournament) -> HttpResponse:
    return redirect(tournament.director_url("tournament_check_in"))
