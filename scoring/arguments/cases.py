"""Gathers what a dispute's page shows to one reader."""

from django.core.exceptions import ValidationError

from players.access import Actor
from scoring import fairness
from scoring.actions.disputes import as_seen
from scoring.arguments.consequences import changes_winner, later_game_warning, what_changes
from scoring.arguments.differences import differences
from scoring.arguments.history import History
from scoring.arguments.history_labels import dispute_label
from scoring.card import Card
from scoring.fold import after
from scoring.models import Dispute, Move
from scoring.queries.timeline import seated_names

State = Dispute.State


class Case:
    """A dispute, what it would change, and what this reader may do about it.

    `before` and `proposed` are the card without and with the change. An open dispute is compared
    with the card as it stands now, and a closed one with the card as it stood then.
    """

    def __init__(self, dispute: Dispute, actor: Actor, history: History) -> None:
        game = dispute.game
        self.dispute, self.actor = dispute, actor
        self.events = history.of_dispute(dispute)
        self.acts = {act.value for act in fairness.allowed_acts(actor, dispute)}
        self.seen = as_seen(dispute)
        self.asked = dispute_label(dispute, game.card)
        self.before, self.overtaken = game.card, False
        self.proposed: Card | None = None
        applied = next((event.revision for event in self.events if event.revision), None)
        self.applied = applied is not None
        if applied:
            self.before, self.proposed = map(history.card_at, (applied.number - 1, applied.number))
        else:
            if not dispute.is_open:
                self.before = history.card_at(dispute.raised_on)
            try:
                self.proposed = after(self.before, dispute.change_on(self.before))
            except ValidationError:
                self.overtaken = True  # the change no longer fits the card
                self.acts -= {Move.Act.AGREE, Move.Act.UPHOLD}
        if self.proposed:
            names = seated_names([self.before, self.proposed])
            hand = applied.hand if applied else dispute.hand
            self.differences = differences(self.before, self.proposed, hand, game, names)
            self.sentences = what_changes(game, self.before, self.proposed)
            if dispute.is_open:
                self.sentences += later_game_warning(game, self.proposed)
            self.changes_winner = changes_winner(self.before, self.proposed)
        entry = game.card.entry(dispute.hand)
        self.hand_changed = bool(dispute.is_open and entry and entry.revision > dispute.raised_on)

    @property
    def decisions(self) -> list[Move.Act]:
        """The decisions open to this reader, in the order of their buttons."""
        order = (Move.Act.CONTEST, Move.Act.AGREE, Move.Act.REJECT, Move.Act.UPHOLD)
        return [act for act in order if act in self.acts]

    @property
    def waits_for(self) -> str:
        game = self.dispute.game
        if not game.league_id:
            return "the scorekeeper"
        if self.dispute.state == State.OPEN:
            return f"{game.side_names[1 - self.dispute.side]} or an organizer"
        return "an organizer"

    @property
    def cautions(self) -> list[str]:
        """What this reader should know before they act."""
        game, actor, found = self.dispute.game, self.actor, []
        agreeable = Move.Act.AGREE in self.acts and self.proposed
        if agreeable and (why := fairness.agreement_hold_reason(actor, self.dispute, agreeable)):
            found.append(f"Your agreement waits for an organizer. {why}")
        if actor.organises and self.dispute.is_open:
            if refusal := fairness.organiser_refusal(game, actor):
                found.append(refusal)
            elif fairness.organiser_played(game, actor):
                found.append("You played, and no organizer sat out. A ruling of yours will say so.")
        if actor.organises and self.dispute.state == State.HELD:
            found.append(
                "The agreement may have come from a second phone. Ask before you uphold it."
            )
        return found
