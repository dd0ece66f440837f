"""Works out what a draft would change, and whether its sender may apply it or must ask."""

from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.http import QueryDict

from common.keys import derived_key
from players.access import Actor
from scoring import fairness
from scoring.arguments.consequences import headline
from scoring.arguments.differences import Difference, differences
from scoring.card import Card
from scoring.changes import Change, Kind
from scoring.fairness import Procedure, Verdict
from scoring.fold import after
from scoring.forms.corrections import Draft
from scoring.forms.hand import HandForm
from scoring.models import Game
from scoring.queries.timeline import seated_names
from scoring.refusals import NeedsMending


@dataclass
class Proposal:
    """The preview of a draft. If the draft is not valid, `change` is None and `faults` say why."""

    game: Game
    verdict: Verdict
    change: Change | None = None
    proposed: Card | None = None
    faults: list[str] = field(default_factory=list)
    to_mend: list[tuple[int, HandForm]] = field(default_factory=list)  # by hand number

    @property
    def differences(self) -> list[Difference]:
        if not (self.change and self.proposed):
            return []
        card, names = self.game.card, seated_names([self.game.card, self.proposed])
        return differences(card, self.proposed, self.change.hand, self.game, names)

    @property
    def summary(self) -> str:
        """The one sentence shown beside the confirm button."""
        return headline(self.game, self.game.card, self.proposed or self.game.card)

    @property
    def digest(self) -> str:
        """A hash that the page sends back, to prove that it showed these consequences."""
        if not (self.change and self.proposed):
            return ""
        result = self.proposed.result
        return derived_key(self.change.data, self.verdict.procedure, result and result.outcomes)


def build_proposal(
    game: Game, actor: Actor, draft: Draft, sent: QueryDict, *, amending: bool
) -> Proposal:
    """Tries the draft on the card without saving it.

    `sent` is all the posted data, which may include fixes to hands that the change makes invalid.
    """
    ruling = Verdict(Procedure.RULING if game.league_id else Procedure.ALONE)
    verdict = ruling if amending else fairness.permission_for(game, actor, draft.kind, draft.key)
    proposal = Proposal(game, verdict)
    if not draft.is_valid():
        proposal.faults = [str(fault) for faults in draft.errors.values() for fault in faults]
        return proposal
    change = draft.change()
    try:
        try:
            proposed = after(game.card, change)
        except NeedsMending as refusal:
            mends = {key: _hand_fix_form(game, key, sent) for key in refusal.causes}
            proposal.to_mend = [(game.card.rows[key].number, form) for key, form in mends.items()]
            if not all(form.is_valid() for form in mends.values()):
                proposal.faults = [
                    f"Hand {game.card.rows[key].number} must be fixed with this change. {cause}"
                    for key, cause in refusal.causes.items()
                ]
                return proposal
            change = change.mending({key: form.hand for key, form in mends.items()})
            proposed = after(game.card, change)
    except ValidationError as refusal:
        proposal.faults = refusal.messages
        return proposal
    if change.kind == Kind.SEATS and (why := fairness.seating_refusal(game, proposed.seats)):
        proposal.faults = [why]
        return proposal
    proposal.change, proposal.proposed = change, proposed
    proposal.verdict = ruling if amending else fairness.verdict(game, actor, change, proposed)
    return proposal


def _hand_fix_form(game: Game, key: str, sent: QueryDict) -> HandForm:
    data = sent if any(name.startswith(f"{key}-") for name in sent) else None
    return HandForm(data, game=game, hand=game.card.rows[key].hand, prefix=key)
