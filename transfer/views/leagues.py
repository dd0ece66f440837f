from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common.views import form_page, posted, refusals_to
from players.access import league_to_run, player_to_manage
from transfer.actions.anonymising import Anonymising, anonymise
from transfer.actions.leagues import delete_league, import_league
from transfer.exports.tables import TABLES
from transfer.forms.leagues import LeagueFileForm, TypedNameForm

_DELETED = "deleted_league"  # in the session: the key of the last league that it deleted


@require_safe
def export(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    seasons = league.seasons.order_by("-first_night", "-pk")
    context = {"league": league, "actor": actor, "seasons": seasons, "tables": list(TABLES)}
    return render(request, "transfer/export.html", context)


def import_file(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form = LeagueFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, request_key = form.cleaned_data["file"], form.cleaned_data["request_key"]
        with refusals_to(form, "file"):
            league = import_league(file.read(), request.user, request_key=request_key)
            messages.success(
                request, f"{league} is here. Send everyone its new join link, under Players."
            )
            return redirect(league)
    return form_page(request, "transfer/league_file.html", form)


def delete(request: HttpRequest, key: str) -> HttpResponse:
    try:
        league, actor = league_to_run(request, key)
    except Http404:
        if request.session.get(_DELETED) != key:
            raise
        messages.success(request, "That league is deleted.")
        return redirect("account")
    form = TypedNameForm(posted(request), league.name)
    if form.is_valid():
        request.session[_DELETED] = key
        request.session.save()  # now, because a second tap comes before this one is answered
        delete_league(league)
        messages.success(request, f"{league} is deleted.")
        return redirect("account")
    counts = {
        "seasons": league.seasons.count(),
        "players": league.roster.count(),
        "games": league.games.count(),
    }
    return form_page(
        request, "transfer/delete.html", form, league=league, actor=actor, counts=counts
    )


def make_anonymous(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, actor, player = player_to_manage(request, key, pk)
    plan = Anonymising(league, player)
    form = TypedNameForm(posted(request), player.name)
    if form.is_valid() or (form.is_bound and plan.name == player.name):  # or a double tap
        name = anonymise(league, player)
        messages.success(request, f"They are now {name}. Their results stay.")
        return redirect("league_players", league.key)
    return form_page(
        request,
        "transfer/anonymise.html",
        form,
        league=league,
        actor=actor,
        player=player,
        plan=plan,
    )
