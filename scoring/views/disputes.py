"""A dispute's page and its answers, and a league's queue."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from common.addresses import shareable
from common.views import status_of
from players.access import Actor, league_to_play_in, league_to_read
from scoring.access import game_to_correct_or_dispute, game_to_review
from scoring.actions.disputes import NeedsReason, make_move, mark_read
from scoring.arguments.cases import Case
from scoring.arguments.history import History
from scoring.forms.corrections import SigningForm
from scoring.models import Dispute, Move
from scoring.queries.disputes import league_disputes, list_disputes
from scoring.queries.notices import unaccepted_results
from scoring.views.brought import or_game_only
from scoring.views.signing import signer, signing_form

DECIDED_PER_PAGE = 30


@require_GET
@or_game_only
def dispute(request: HttpRequest, key: str, dispute_id: int) -> HttpResponse:
    game, actor = game_to_review(request, key)
    found = get_object_or_404(game.disputes, pk=dispute_id)
    mark_read(found, by=actor)
    return _dispute_page(request, actor, found)


@require_POST
def answer(request: HttpRequest, key: str, dispute_id: int) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    dispute = get_object_or_404(game.disputes, pk=dispute_id)
    form, status = signing_form(request, game, actor, sent=True), 422
    if request.POST.get("act") not in Move.Act.values:
        form.add_error(None, "Press one of the buttons.")
    if form.is_valid():
        try:
            make_move(
                dispute,
                Move.Act(request.POST["act"]),
                by=signer(request, actor, form),
                note=form.cleaned_data["reason"],
                seen=request.POST.get("seen", ""),
                request_key=form.cleaned_data["request_key"],
            )
            return redirect(dispute)
        except ValidationError as refusal:
            form.add_error("reason" if isinstance(refusal, NeedsReason) else None, refusal)
            status = status_of(refusal)
    return _dispute_page(request, actor, dispute, form, status)


@require_GET
def queue(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    disputes = league_disputes(league)
    decided = disputes.closed().order_by("-closed_at", "-pk")
    page = Paginator(decided, DECIDED_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "league": league,
        "actor": actor,
        "open": list_disputes(disputes.open()),
        "decided": list_disputes(page),
        "page": page,
        "unaccepted": unaccepted_results(league) if actor.organises else [],
    }
    return render(request, "scoring/dispute_queue.html", context)


@require_GET
def waiting(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_play_in(request, key)
    return render(request, "scoring/waiting_for_you.html", {"league": league, "actor": actor})


def case_context(
    request: HttpRequest,
    actor: Actor,
    dispute: Dispute,
    history: History,
    form: SigningForm | None = None,
) -> dict[str, Any]:
    return {
        "case": Case(dispute, actor, history),
        "dispute": dispute,
        "signing": form or signing_form(request, dispute.game, actor, sent=False),
        "address": shareable(request, dispute.get_absolute_url()),
    }


def _dispute_page(
    request: HttpRequest,
    actor: Actor,
    dispute: Dispute,
    form: SigningForm | None = None,
    status: int = 200,
) -> HttpResponse:
    game = dispute.game
    context = case_context(request, actor, dispute, History(game), form)
    context |= {"game": game, "actor": actor, "entry": game.card.entry(dispute.hand)}
    context["events"] = context["case"].events
    context["here"] = dispute.get_absolute_url()
    return render(request, "scoring/dispute.html", context, status=status)
