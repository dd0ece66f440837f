from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.addresses import shareable
from common.views import form_page, posted, refusal_shown, refusals_to
from common.words import listed
from players import queries
from players.access import Actor, league_to_read, league_to_run, player_to_manage
from players.actions import claims, links, roster
from players.forms.leagues import AddPlayersForm, RenameForm
from players.forms.merged_names import ask_who_is_meant
from players.models import League, Link
from players.phones import enrol_phone, set_phone_cookie
from players.roster import name_key, names_in

MOST_NAMED = 8  # in one message


def league_players(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    return _roster_page(request, league, actor, AddPlayersForm())


def players_add(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    form = AddPlayersForm(posted(request))
    typed = names_in(form.cleaned_data["names"]) if form.is_valid() else []
    meant = ask_who_is_meant(form, league, typed)
    if form.is_valid():
        names = [meant[name].name if name in meant else name for name in typed]
        known = {name_key(name) for name in league.roster.values_list("name", flat=True)}
        with refusals_to(form, "names"):
            roster.add_players(league, names, asked=True)
            if new := [name for name in names if name_key(name) not in known]:
                messages.success(request, f"Added {listed(new, MOST_NAMED)}.")
            if old := [name for name in names if name_key(name) in known]:
                advice = "For a second person of the same name, add a last initial."
                messages.warning(
                    request, f"Already on the roster: {listed(old, MOST_NAMED)}. {advice}"
                )
            return redirect("league_players", key)
    return _roster_page(request, league, actor, form)


def player_manage(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, actor, player = player_to_manage(request, key, pk)
    set_phone_cookie(request)
    form = RenameForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        with refusals_to(form, "name"):
            roster.rename_player(league, player, form.cleaned_data["name"])
            messages.success(request, f"The name is now {player}.")
            return redirect("league_players", key)
    tied = queries.organisers_of(league).filter(player=player).first()
    return form_page(
        request,
        "players/manage.html",
        form,
        league=league,
        actor=actor,
        player=player,
        phones=queries.phones_holding(player),
        tied=tied,
        may_tie=not tied and actor.player_id in (None, player.pk),
        personal_path=queries.link_path(league, Link.Kind.PERSONAL, player),
    )


@require_POST
def player_retire(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, _, player = player_to_manage(request, key, pk)
    roster.set_retired(league, player, "back" not in request.POST)
    now = "retired. Their games stay" if player.retired else "back on the roster"
    messages.success(request, f"{player} is {now}.")
    return redirect("league_players", key)


@require_POST
def player_free(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, _, player = player_to_manage(request, key, pk)
    claims.free_name(league, player)
    messages.success(request, f"The name {player} is free. The next phone to pick it gets it.")
    return redirect("player_manage", key, pk)


@require_POST
def player_tie(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, actor, player = player_to_manage(request, key, pk)
    with refusal_shown(request):
        claims.tie_account(league, player, enrol_phone(request), by=actor)
        messages.success(request, f"You play as {player}, wherever you sign in.")
    return redirect("league_players", key)


@require_POST
def personal_link_replace(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    league, _, player = player_to_manage(request, key, pk)
    links.replace_personal_link(league, player)
    messages.success(request, "The personal link is ready. Any earlier one no longer works.")
    return redirect("player_manage", key, pk)


def _roster(league: League, actor: Actor) -> dict[str, object]:
    everyone = queries.roster(league)
    return {
        "league": league,
        "actor": actor,
        "show_old_browsers": True,
        "players": [player for player in everyone if not player.retired],
        "retired": [player for player in everyone if player.retired],
        "joined": sum(player.taken for player in everyone if not player.retired),
    }


def _roster_page(
    request: HttpRequest, league: League, actor: Actor, form: AddPlayersForm
) -> HttpResponse:
    context = _roster(league, actor)
    if actor.organises:
        path = queries.link_path(league, Link.Kind.JOIN)
        context |= {"join_path": path, "join_address": shareable(request, path)}
    return form_page(request, "players/roster.html", form, **context)
