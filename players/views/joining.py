"""Claiming a name on a phone, through the league's join link or a personal link."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from common.views import HtmxRequest, form_page, posted, refusals_to
from players.access import league_to_play_in, league_to_read
from players.actions import claims
from players.forms.joining import PickNameForm
from players.models import League, Link, Player
from players.phones import enrol_phone, note_visit, phone_id, set_phone_cookie
from players.queries import claim_of, current_link, phones_waiting_for, roster
from players.views.dead_links import dead_link


@never_cache
def join_link(request: HtmxRequest, secret: str) -> HttpResponse:
    link = current_link(Link.Kind.JOIN, secret)
    claim = claim_of(link.league, phone_id(request)) if link and link.league else None
    if request.htmx and (not claim or claim.approved_at):
        return HttpResponseClientRefresh()  # the waiting page has been answered
    if not (link and (league := link.league)):
        return dead_link(request)
    if claim and claim.approved_at:
        return _joined(request, league, claim.player)
    if "stop_waiting" in request.POST:
        claims.stop_waiting(league, phone_id(request) or "")
        return redirect(link)
    if claim and request.method != "POST":
        return render(request, "players/wait.html", {"league": league, "claim": claim})
    set_phone_cookie(request)
    form = PickNameForm(posted(request), league)
    if form.is_valid():
        with refusals_to(form, "player"):
            claims.pick_name(league, form.cleaned_data["player"], enrol_phone(request), link)
            return redirect(link)
    return form_page(
        request,
        "players/join.html",
        form,
        league=league,
        players=[player for player in roster(league) if not player.retired],
        turned_away=_last_declined_name(league, phone_id(request)),
    )


@never_cache
def personal_link(request: HtmxRequest, secret: str) -> HttpResponse:
    links = Link.objects.filter(kind=Link.Kind.PERSONAL, secret=secret, player__merged_into=None)
    link = links.select_related("league", "player").first()
    if not (link and (league := link.league) and (player := link.player)):
        return dead_link(request)
    claim = claim_of(league, phone_id(request))
    if claim and claim.link == link:
        return _joined(request, league, claim.player)
    if not Link.objects.current().contains(link):
        return dead_link(request)
    if request.method == "POST":
        try:
            claims.move_to_phone(league, player, enrol_phone(request), link)
        except ValidationError:
            return dead_link(request)
        return _joined(request, league, player)
    set_phone_cookie(request)
    context = {"league": league, "player": player, "claim": claim, "link": link}
    return render(request, "players/personal_link.html", context)


def waiting_phones(request: HtmxRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    if "was_waiting" in request.GET and actor.is_member:
        return HttpResponseClientRefresh()  # the page around it was drawn for a watcher
    return render(request, "players/waiting_phones.html", {"league": league, "actor": actor})


@require_POST
def phones_answer(request: HtmxRequest, key: str) -> HttpResponse:
    league, actor = league_to_play_in(request, key)
    let_in = "let_in" in request.POST
    sent = request.POST.getlist("claim")
    named = [claim.pk for claim in phones_waiting_for(actor, league) if str(claim.pk) in sent]
    if count := claims.answer_phones(league, named, let_in=let_in, by=actor):
        phones = "The phone is" if count == 1 else f"{count} phones are"
        messages.success(request, f"{phones} {'in' if let_in else 'turned away'}.")
    else:
        messages.info(request, "That phone is no longer waiting.")
    return _back_to_page(request, league)


@require_POST
def browser_sign_out(request: HtmxRequest, key: str, pk: int) -> HttpResponse:
    league, actor = league_to_play_in(request, key)
    if claims.sign_out_browser(league, pk, by=actor):
        messages.success(request, "That browser is signed out, and the link no longer works.")
    else:
        messages.info(request, "That browser no longer has your name.")
    return _back_to_page(request, league)


def _back_to_page(request: HtmxRequest, league: League) -> HttpResponse:
    back = request.headers.get("Referer", "")
    return redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else league)


def _joined(request: HtmxRequest, league: League, player: Player) -> HttpResponse:
    note_visit(request, league.key)
    messages.success(request, f"You’re in as {player}. This phone will remember you.")
    return redirect(league)


def _last_declined_name(league: League, phone: str | None) -> Player | None:
    """The name in this phone's latest request, if that request was declined."""
    last = league.claims.filter(phone=phone or "").select_related("player").last()
    return last.player if last and last.ended_at and not last.approved_at else None
