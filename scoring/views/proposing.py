"""The one way from a draft to the card: show what would change, then apply it or ask for it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render

from common.keys import derived_key, new_key
from common.views import HtmxRequest, status_of
from players.access import Actor
from scoring import fairness
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import MOVED_ON, NeedsReason, make_move, raise_dispute
from scoring.arguments.history_labels import hand_name
from scoring.arguments.proposals import Proposal, weigh
from scoring.changes import Kind
from scoring.fairness import Procedure
from scoring.forms.corrections import Draft, SigningForm
from scoring.models import Dispute, Game, Move
from scoring.views.signing import signer, signing_form

# The page's title for those who may and for those who must ask, and the button that applies it.
WORDS = {
    Kind.CORRECT: ("Correct {hand}", "Dispute {hand}", "Save correction"),
    Kind.VOID: ("Void {hand}", "Dispute {hand}: it never happened", "Void the hand"),
    Kind.UNDO: ("Undo {hand}", "Ask to undo {hand}", "Undo the hand"),
    Kind.INSERT: ("Insert a forgotten hand", "Claim a missing hand", "Insert the hand"),
    Kind.SEATS: ("Fix who sat where", "Dispute who sat where", "Save the seats"),
    Kind.DECLARE: ("Set the result", "Dispute the result", "Save the result"),
    Kind.ABANDON: ("Abandon this game", "Ask to abandon this game", "Abandon the game"),
    Kind.RESUME: ("Resume this game", "Ask to resume this game", "Resume the game"),
}


def propose(
    request: HtmxRequest,
    game: Game,
    actor: Actor,
    draft: Draft,
    *,
    amending: Dispute | None = None,
    **context: Any,
) -> HttpResponse:
    sent = request.POST
    confirming = "shown" in sent and not request.htmx
    signing = signing_form(request, game, actor, sent=confirming)
    # Sent twice, a draft counts once. Changed after the Back button, it is another request.
    key = derived_key(sent.get("request_key"), draft.is_valid() and draft.cleaned_data)
    if confirming and (done := _already_done(game, key)):
        return redirect(done)

    proposal = weigh(game, actor, draft, sent, amending=amending is not None)
    status, problem = 422 if confirming and proposal.faults else 200, ""
    if sent.get("seen", str(game.card.amended_in)) != str(game.card.amended_in):
        status, problem = 409, MOVED_ON
    elif confirming and proposal.verdict.procedure == Procedure.BARRED:
        status = 409
    elif confirming and proposal.change and sent["shown"] == proposal.digest:
        status = 422
        if signing.is_valid():
            try:
                return redirect(_carry_out(request, actor, proposal, signing, amending, key))
            except NeedsReason as refusal:
                signing.add_error("reason", refusal)
            except ValidationError as refusal:
                status, problem = status_of(refusal), refusal.messages[0]
                proposal = weigh(game, actor, draft, sent, amending=amending is not None)
    elif confirming:
        # Only looking, so far: keep what is typed, and find no fault with it yet.
        typed = {name: sent[name] for name in signing.fields if sent.get(name)}
        signing = signing_form(request, game, actor, sent=False)
        signing.initial = typed

    way = proposal.verdict.procedure
    # For the browser's sake: it brings an empty reason into view without a trip to the server.
    signing.fields["reason"].widget.attrs["required"] = way != Procedure.ALONE
    applying, asking, button = WORDS[draft.kind]
    title = applying if proposal.verdict.applies or actor.keeps else asking
    context |= {
        "game": game,
        "actor": actor,
        "title": "Amend the dispute"
        if amending
        else title.format(hand=hand_name(game.card, draft.key)),
        "button": "Apply this instead" if amending else button,
        "form": draft,
        "signing": signing,
        "request_key": sent.get("request_key") or new_key(),
        "proposal": proposal,
        "problem": problem,
        "previewing": bool(request.htmx),
        "amending": amending,
        "played": way == Procedure.RULING and fairness.organiser_played(game, actor),
        "may_ask": way == Procedure.RULING
        and not amending
        and game.side_of(actor.player_id) is not None,
    }
    part = "#weighed" if request.htmx else ""
    return render(request, f"scoring/propose.html{part}", context, status=status)


def _carry_out(
    request: HtmxRequest,
    actor: Actor,
    proposal: Proposal,
    signing: SigningForm,
    amending: Dispute | None,
    key: str,
) -> Game | Dispute:
    game, change, reason = proposal.game, proposal.change, signing.cleaned_data["reason"]
    assert change
    if amending:
        make_move(amending, Move.Act.AMEND, by=actor, note=reason, instead=change, request_key=key)
        return amending
    if proposal.verdict.procedure == Procedure.ASK or "ask" in request.POST:
        by = signer(request, actor, signing)
        dispute = raise_dispute(game, change, by=by, reason=reason, request_key=key)
        messages.success(request, "Your dispute is open. The score stands until it is decided.")
        return dispute
    apply_change(game, change, by=actor, reason=reason, seen=game.card.amended_in, request_key=key)
    return game


def _already_done(game: Game, key: str) -> Game | Dispute | None:
    if game.revisions.filter(request_key=key).exists():
        return game
    disputes = game.disputes.filter(request_key=key) | game.disputes.filter(moves__request_key=key)
    return disputes.first()
