from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.views import form_page, posted, refusals_to
from players.access import league_to_read, league_to_run
from players.actions import leagues, links
from players.forms.leagues import AnnouncementForm, NewLeagueForm, SettingsForm
from players.models import Link
from players.queries import link_path, organisers_of, organizers_from_current_link, reset_links
from players.roster import names_in


def league_new(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("sign_up") if settings.SIGN_UP_OPEN else redirect_to_login(request.path)
    form = NewLeagueForm(posted(request))
    if form.is_valid():
        name, zone, lines = (form.cleaned_data[field] for field in ("name", "time_zone", "names"))
        with refusals_to(form, "names"):
            league = leagues.start_league(request.user, name, zone, names_in(lines))
            request.session.pop("roster", None)
            if any(line.team_name or len(line.names) == 2 for line in lines):
                request.session["roster"] = form.data["names"]  # the season's form starts with it
            return redirect("season_new", league.key)
    return form_page(request, "players/league_new.html", form)


def league_settings(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    now = {name: getattr(league, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(request), initial=now)
    if form.is_valid():
        leagues.change_league(league, **form.cleaned_data)
        messages.success(request, "The league’s settings are saved.")
        return redirect("league_settings", key)
    return form_page(
        request,
        "players/settings.html",
        form,
        league=league,
        actor=actor,
        organisers=organisers_of(league).select_related("player"),
        organiser_path=link_path(league, Link.Kind.ORGANISER),
        would_be_cut_off=organizers_from_current_link(league, but=actor),
        resets=reset_links().filter(league=league).select_related("user"),
    )


def league_announcement(request: HttpRequest, key: str) -> HttpResponse:
    """Shows the announcement in full, and lets an organizer change it."""
    league, actor = (league_to_run if request.method == "POST" else league_to_read)(request, key)
    form = AnnouncementForm(posted(request), initial={"announcement": league.announcement})
    if form.is_valid():
        leagues.pin_announcement(league, text := form.cleaned_data["announcement"])
        messages.success(request, "It is pinned." if text else "Nothing is pinned now.")
        return redirect(league)
    return form_page(request, "players/announcement.html", form, league=league, actor=actor)


@require_POST
def join_link_replace(request: HttpRequest, key: str) -> HttpResponse:
    league, _ = league_to_run(request, key)
    links.replace_join_link(league)
    messages.success(request, "The join link is new. Players who had joined are still in.")
    return redirect("league_players", key)
