"""The pages at a tournament's own address, which anyone who has the flyer can open."""

import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from common.addresses import shareable
from common.views import posted, refusals_to, require_get_or_post
from players.access import with_phone
from players.phones import set_phone_cookie
from scoring.views.rules_page import rules_page
from seasons.queries.bracket_rounds import ruling_sentences, trees_of
from tournaments.access import event_at
from tournaments.actions.sign_ups import sign_up
from tournaments.forms.day import NamesForm
from tournaments.queries.boards import match_lines, result_lines, table_lines
from tournaments.queries.day import Day, day_of
from tournaments.queries.results import finishes
from tournaments.queries.sign_ups import Sheet, pot_cents
from tournaments.queries.tv import board_of
from tournaments.views.pages import tournament_page

ON_DECK = 6


@require_get_or_post
def event(request: HttpRequest, key: str) -> HttpResponse:
    """Sign-up until the draw, and then who is at which table."""
    tournament, actor = event_at(request, key)
    set_phone_cookie(request)
    form = NamesForm(posted(request))
    if form.is_valid():
        by, address = with_phone(request, actor), request.META.get("REMOTE_ADDR", "")
        with refusals_to(form):
            sign_up(tournament, form.names, form.cleaned_data["team_name"], by=by, address=address)
            return redirect("own_team", tournament.pk)
    context: dict[str, object] = {}
    if tournament.drawn_at:
        day = day_of(tournament)
        context["tables"] = [table for table in table_lines(day) if table.line]
        context["queue"] = match_lines(day, day.on_deck[:ON_DECK])
        context["champion"] = day.champion_row
    else:
        context["sheet"] = Sheet(tournament)
    return tournament_page(request, "event", tournament, actor, form, **context)


@require_safe
def flyer(request: HttpRequest, key: str) -> HttpResponse:
    tournament, actor = event_at(request, key)
    address = shareable(request, tournament.get_absolute_url())
    return tournament_page(request, "flyer", tournament, actor, address=address)


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    tournament, actor = event_at(request, key)
    final = tournament.final_rules if "final" in request.GET else None
    context = rules_page(final or tournament.season.rules, request.GET)
    return tournament_page(request, "rules", tournament, actor, of_final=bool(final), **context)


@require_safe
def results(request: HttpRequest, key: str) -> HttpResponse:
    tournament, actor = event_at(request, key)
    day = Day(tournament)  # not the shared one, because the bracket shows scores in play
    context = {
        "day": day,
        "finishes": finishes(day),
        "tied": [row for row in day.rows.values() if row.note],
        "trees": trees_of(day.bracket) if day.bracket else [],
        "rulings": ruling_sentences(day.bracket) if day.bracket else [],
        "results": result_lines(day),
        "pot": pot_cents(tournament),
        "champion": day.champion_row,
    }
    return tournament_page(request, "results", tournament, actor, **context)


@require_safe
def tv(request: HttpRequest, key: str) -> HttpResponse:
    tournament, actor = event_at(request, key)
    address = shareable(request, tournament.get_absolute_url())
    board = board_of(tournament, time.time()) if tournament.drawn_at else None
    return tournament_page(request, "tv", tournament, actor, board=board, address=address)
