"""Reading the record: a hand, a declared result, the whole history, and the card as it stood."""

from copy import copy
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from players.access import Actor
from players.models import Player
from scoring import fairness
from scoring.access import game_to_keep, game_to_review, game_to_watch
from scoring.actions.corrections import name_keeper
from scoring.arguments.differences import facts_of, result_facts
from scoring.arguments.history import Event, History
from scoring.changes import Kind
from scoring.queries.disputes import open_disputes
from scoring.queries.notices import notices_for
from scoring.queries.timeline import scored_again_as
from scoring.views.brought import or_game_only
from scoring.views.disputes import case_context

EVENTS_PER_PAGE = 100


@require_GET
@or_game_only
def hand(request: HttpRequest, key: str, hand: str) -> HttpResponse:
    game, actor = game_to_review(request, key)
    card = game.card
    if (entry := card.entry(hand)) is None:
        raise Http404
    history = History(game)
    keys = [one.key for one in card.standing]
    row = card.rows.get(hand)
    context = _record_context(request, actor, history, history.of_hand(hand), subject=hand) | {
        "entry": entry,
        "row": row,
        "facts": facts_of(entry.hand, game).items(),
        "verdict": fairness.permission_for(game, actor, Kind.CORRECT if row else Kind.INSERT, hand),
        "dealer": game.names[entry.dealer] if game.names and entry.dealer is not None else "",
        "earlier": keys[row.number - 2] if row and row.number > 1 else "",
        "later": keys[row.number] if row and row.number < len(keys) else "",
        "again": entry.voided and scored_again_as(card, entry.revision),
    }
    return render(request, "scoring/hand.html", context)


@require_GET
def result(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_review(request, key)
    if game.card.declared is None:
        return redirect("game_history", key)
    history = History(game)
    context = _record_context(
        request, actor, history, history.of_result(), subject=Kind.DECLARE
    ) | {
        "facts": result_facts(game.card.declared, game).items(),
        "verdict": fairness.permission_for(game, actor, Kind.DECLARE),
    }
    return render(request, "scoring/result.html", context)


@require_GET
@or_game_only
def history(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    page = _page_of(request, History(game).events)
    context = {
        "game": game,
        "actor": actor,
        "page": page,
        "events": page,
        "disputes": open_disputes(game),
        "notices": notices_for(actor, game),
        "deadline": fairness.deadline(game),
        "here": _address(request, page),
    }
    return render(request, "scoring/history.html", context)


@require_GET
def as_it_stood(request: HttpRequest, key: str, revision: int) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    if not 1 <= revision <= game.card.revision:
        raise Http404
    history = History(game)
    card = history.card_at(revision)
    then = copy(game)
    then.players = [Player(pk=seat, name=history.names[seat]) for seat in card.seats]
    events_by_revision = {
        event.revision.number: event for event in history.events if event.revision
    }
    context = {
        "game": game,
        "actor": actor,
        "then": then,
        "card": card,
        "scores": zip(then.side_names, card.points, card.sheet.bags, strict=True),
        "result": card.result and list(result_facts(card.result, then).values())[-1],
        "bids": facts_of(card.in_play.hand, then).items(),
        "at": history.moments[revision - 1].revision.created_at,
        "events": [events_by_revision[revision]] if revision in events_by_revision else [],
        "earlier": max(
            (number for number in events_by_revision if number < revision), default=None
        ),
        "later": min((number for number in events_by_revision if number > revision), default=None),
    }
    return render(request, "scoring/as_it_stood.html", context)


@require_POST
def keeper_name(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_keep(request, key)
    if not game.league_id:
        players = {str(player.pk): player for player in game.players}
        name_keeper(game, players.get(request.POST.get("player", "")), by=actor)
    return redirect("game_history", key)


def _page_of(request: HttpRequest, events: list[Event]) -> "Page[Event]":
    return Paginator(events[::-1], EVENTS_PER_PAGE).get_page(request.GET.get("page"))


def _address(request: HttpRequest, page: "Page[Event]", **query: object) -> str:
    """What the page fetches when the game changes."""
    query |= {"page": page.number} if page.has_previous() else {}
    return f"{request.path}?{urlencode(query)}" if query else request.path


def _record_context(
    request: HttpRequest, actor: Actor, history: History, events: list[Event], *, subject: str
) -> dict[str, Any]:
    """The context of a hand's or a result's page, including any open dispute about it.

    `?dispute=` keeps a dispute on a live page after it is decided, so a half-typed note stays.
    """
    page = _page_of(request, events)
    context = {
        "game": history.game,
        "actor": actor,
        "page": page,
        "events": page[::-1],
        "here": _address(request, page),
    }
    for dispute in history.disputes:
        followed = str(dispute.pk) == request.GET.get("dispute")
        if dispute.subject == subject and (dispute.is_open or followed):
            context |= case_context(request, actor, dispute, history)
            context["here"] = _address(request, page, dispute=dispute.pk)
    return context
