"""The page behind every correction: it previews a draft, then applies it or raises a dispute."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render

from common.keys import new_key
from common.repeats import content_key
from common.views import HtmxRequest, status_of
from players.access import Actor
from scoring import fairness
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import MOVED_ON, NeedsReason, make_move, raise_dispute
from scoring.arguments.history_labels import hand_name
from scoring.arguments.proposals import Proposal, build_proposal
from scoring.changes import Change, Kind
from scoring.fairness import Procedure
from scoring.forms.corrections import USUAL_REASONS, Draft
from scoring.models import Dispute, Game, Move
from scoring.views.signing import signer, signing_form

# For each kind: the title for someone who may apply it, the title for a dispute, and the button.
LABELS = {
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
    filled_in: bool = False,
) -> HttpResponse:
    """Previews the draft, and carries it out once its sender confirms that same preview.

    `filled_in` says that the form starts with a change in it, so the page previews it at once.
    """
    sent = request.POST
    confirming = "shown" in sent and not request.htmx
    key = content_key(sent)
    if confirming and (done := _already_done(game, key)):
        return redirect(done)
    page = ProposalPage(request, game, actor, draft, amending, filled_in, confirming=confirming)
    if sent.get("seen", str(game.card.amended_in)) != str(game.card.amended_in):
        return page.render(409, MOVED_ON)
    return page.confirm(key) if confirming else page.render()


class ProposalPage:
    """One request's draft, with its preview and the form that asks for a reason."""

    def __init__(
        self,
        request: HtmxRequest,
        game: Game,
        actor: Actor,
        draft: Draft,
        amending: Dispute | None,
        filled_in: bool,
        *,
        confirming: bool,
    ) -> None:
        self.request, self.game, self.actor = request, game, actor
        self.draft, self.amending, self.filled_in = draft, amending, filled_in
        self.signing = signing_form(request, game, actor, sent=confirming)
        self.proposal = self._build_proposal()

    def confirm(self, request_key: str) -> HttpResponse:
        """Carries the change out and redirects, or shows the page again with the reason why not."""
        proposal = self.proposal
        if proposal.verdict.procedure == Procedure.BARRED:
            return self.render(409)
        if not proposal.change or self.request.POST["shown"] != proposal.digest:
            return self._preview_again()
        if self.signing.is_valid():
            try:
                return redirect(self._carry_out(proposal.change, request_key))
            except NeedsReason as refusal:
                self.signing.add_error("reason", refusal)
            except ValidationError as refusal:
                self.proposal = self._build_proposal()  # the card may have changed meanwhile
                return self.render(status_of(refusal), refusal.messages[0])
        return self.render(422)

    def render(self, status: int = 200, problem: str = "") -> HttpResponse:
        request, game, actor = self.request, self.game, self.actor
        procedure = self.proposal.verdict.procedure
        ruling = procedure == Procedure.RULING
        # Lets the browser point out an empty reason without a trip to the server.
        self.signing.fields["reason"].widget.attrs["required"] = procedure != Procedure.ALONE
        title, button = self._title_and_button()
        context = {
            "game": game,
            "actor": actor,
            "title": title,
            "button": button,
            "form": self.draft,
            "filled_in": self.filled_in,
            "signing": self.signing,
            "request_key": request.POST.get("request_key") or new_key(),
            "proposal": self.proposal,
            "problem": problem,
            "usual_reasons": USUAL_REASONS[self.draft.kind] if procedure == Procedure.ASK else (),
            "previewing": bool(request.htmx),
            "amending": self.amending,
            "played": ruling and fairness.organiser_played(game, actor),
            "may_ask": ruling and not self.amending and game.side_of(actor.player_id) is not None,
        }
        part = "#preview_and_buttons" if request.htmx else ""
        return render(request, f"scoring/propose.html{part}", context, status=status)

    def _build_proposal(self) -> Proposal:
        sent, amending = self.request.POST, self.amending is not None
        return build_proposal(self.game, self.actor, self.draft, sent, amending=amending)

    def _preview_again(self) -> HttpResponse:
        """Shows a preview that the sender has not seen. Their reason is kept but not checked."""
        sent = self.request.POST
        self.signing = signing_form(self.request, self.game, self.actor, sent=False)
        self.signing.initial = {name: sent[name] for name in self.signing.fields if sent.get(name)}
        return self.render(422 if self.proposal.faults else 200)

    def _carry_out(self, change: Change, key: str) -> Game | Dispute:
        """Amends a dispute, raises one or applies the change. Returns where to go next."""
        request, game, actor = self.request, self.game, self.actor
        reason = self.signing.cleaned_data["reason"]
        if dispute := self.amending:
            make_move(
                dispute, Move.Act.AMEND, by=actor, note=reason, instead=change, request_key=key
            )
            return dispute
        if self.proposal.verdict.procedure == Procedure.ASK or "ask" in request.POST:
            by = signer(request, actor, self.signing)
            dispute = raise_dispute(game, change, by=by, reason=reason, request_key=key)
            messages.success(request, "Your dispute is open. The score stands until it is decided.")
            return dispute
        seen = game.card.amended_in
        apply_change(game, change, by=actor, reason=reason, seen=seen, request_key=key)
        return game

    def _title_and_button(self) -> tuple[str, str]:
        if self.amending:
            return "Amend the dispute", "Apply this instead"
        applying, asking, button = LABELS[self.draft.kind]
        title = applying if self.proposal.verdict.applies or self.actor.keeps else asking
        return title.format(hand=hand_name(self.game.card, self.draft.key)), button


def _already_done(game: Game, key: str) -> Game | Dispute | None:
    if game.revisions.filter(request_key=key).exists():
        return game
    disputes = game.disputes.filter(request_key=key) | game.disputes.filter(moves__request_key=key)
    return disputes.first()
