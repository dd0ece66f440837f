"""Whether a change applies at once, takes an organizer's reason, or must be asked for."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from django.db.models import Q
from django.utils import timezone

from players.access import Actor
from players.models import Role
from scoring.card import Card
from scoring.changes import Change, Kind
from scoring.fairness.disputing import dispute_refusal
from scoring.fairness.people import is_verified_on_side, organiser_refusal
from scoring.fairness.seating import as_seated, seating_refusal
from scoring.models import Dispute, Game
from scoring.queries.timeline import timeline
from scoring.results import FINAL_SCORE, Status

UNDO_WINDOW = timedelta(minutes=2)  # to undo the deciding hand of a league game
CORRECTION_WINDOW = timedelta(minutes=10)  # after the end, for corrections that keep the winner


class Procedure(StrEnum):
    """How a person's change reaches the card."""

    ALONE = auto()  # applies at once
    RULING = auto()  # applies at once, by an organizer's powers and with a reason
    ASK = auto()  # becomes a dispute
    BARRED = auto()


@dataclass(frozen=True)
class Verdict:
    """Whether and how a person may make a change."""

    procedure: Procedure
    why: str = ""  # the reason, when the procedure is not ALONE

    @property
    def applies(self) -> bool:
        return self.procedure in (Procedure.ALONE, Procedure.RULING)


def verdict(game: Game, actor: Actor, change: Change, proposed: Card) -> Verdict:
    """Decides how this person may make the change. `proposed` is the card after it."""
    if change.kind in (Kind.VOID, Kind.UNDO) and game.disputed:
        # Otherwise a dispute could be dodged by undoing its hand and scoring it again.
        at_stake = game.disputes.open().filter(hand=change.hand)
        if at_stake.exclude(kind=change.kind).exists():
            return Verdict(Procedure.BARRED, "This hand is disputed. Settle the dispute first.")
    if change.kind == Kind.SEATS and (refusal := seating_refusal(game, proposed.seats)):
        return Verdict(Procedure.BARRED, refusal)
    objection = _objection(game, actor, change, proposed)
    if objection is None:
        return Verdict(Procedure.ALONE)
    no_powers = organiser_refusal(game, actor)
    if no_powers is None:
        return Verdict(Procedure.RULING, objection)
    why = no_powers if actor.organises else objection
    if change.kind == Kind.RULES or (change.kind == Kind.DECLARE and not game.card.declared):
        return Verdict(Procedure.BARRED, no_powers if game.league_id else objection)
    if refusal := dispute_refusal(game, actor, change.subject):
        return Verdict(
            Procedure.BARRED, f"{why} {refusal}" if actor.keeps or actor.organises else refusal
        )
    return Verdict(Procedure.ASK, why)


def permission_for(game: Game, actor: Actor, kind: Kind, hand: str = "") -> Verdict:
    """The verdict on a change of this kind that would leave the result as it is."""
    return verdict(game, actor, Change(kind, hand, {"follows": hand or None}), as_seated(game))


def _objection(game: Game, actor: Actor, change: Change, proposed: Card) -> str | None:
    """Why this person may not make the change alone, or None if they may."""
    if not (actor.keeps or (change.kind == Kind.DECLARE and _entered_final_score(game, actor))):
        return "Only the scorekeeper can change the card."
    if game.keeper_corrects:
        return None
    card = game.card
    if change.kind == Kind.RULES:
        return "Only an organizer can change a league game’s rules."
    if change.kind == Kind.ABANDON:
        return "Abandoning a league game needs the other side or an organizer."
    if change.kind == Kind.DECLARE and not _entered_final_score(game, actor):
        return "Only an organizer can declare a result."
    if change.kind == Kind.SEATS and proposed.sides != as_seated(game).sides:
        return "Changing who played for a side needs the other side or an organizer."
    if _was_already_decided(game, change):
        return "This was settled by a dispute or an organizer, so it is not one side’s to change."
    if change.kind == Kind.RESUME:
        ended = game.ended_at or proposed.result
        return "This game had ended, so resuming needs the other side." if ended else None
    if card.abandoned:
        return "This game was abandoned, so a change needs the other side or an organizer."
    if change.kind == Kind.UNDO and _just_scored_deciding_hand(game, actor):
        return None
    if ended_at := _first_ended_at(game, change):
        return _objection_after_end(card, proposed, ended_at)
    return _objection_to_new_winner(game, actor, proposed)


def _objection_after_end(card: Card, proposed: Card, ended_at: datetime) -> str | None:
    if card.result is None:
        return "This game has ended once, so what stood then changes only with the other side."
    if proposed.result is None or proposed.result.outcomes != card.result.outcomes:
        return "Changing who won needs the other side or an organizer."
    if timezone.now() - ended_at > CORRECTION_WINDOW:
        return "Ten minutes after the end, a game changes only through a dispute or an organizer."
    return None


def _objection_to_new_winner(game: Game, actor: Actor, proposed: Card) -> str | None:
    """Objects if a change ends the game for the side that is behind, unless the loser makes it."""
    winner = proposed.result.winner if proposed.result else None
    if winner is None or is_verified_on_side(game, 1 - winner, actor):
        return None
    totals = game.card.sheet.totals
    if totals[winner] < totals[1 - winner]:
        return "This would end the game for the side that is behind, so it needs the other side."
    return None


def _first_ended_at(game: Game, change: Change) -> datetime | None:
    """When the game first ended with this hand on the card. Reopening it buys no more time."""
    if game.ended_at is None:
        return None
    hand = "" if change.kind == Kind.INSERT else change.hand
    ended_at = None
    for moment in timeline(game):
        if moment.after.result and not moment.before.result:
            ended_at = moment.revision.created_at
        if moment.after.result and (not hand or moment.after.entry(hand)):
            return ended_at
    return None


def _just_scored_deciding_hand(game: Game, actor: Actor) -> bool:
    """Whether the last thing that happened is that this phone scored the deciding hand."""
    last = game.revisions.exclude(kind__in=[Kind.KEEPER, Kind.DEALER]).last()
    if game.status != Status.FINISHED or not last or last.phone_id not in (None, actor.phone_id):
        return False
    return last.kind == Kind.SCORE and timezone.now() - last.created_at <= UNDO_WINDOW


def _was_already_decided(game: Game, change: Change) -> bool:
    card = game.card
    decided = game.disputes.closed().exclude(state=Dispute.State.WITHDRAWN)
    ruled = game.revisions.filter(role=Role.ORGANISER).exclude(kind__in=[Kind.SCORE, Kind.START])
    if change.kind == Kind.RESUME:
        return ruled.filter(kind=Kind.ABANDON).exists()
    if not change.hand:
        return decided.filter(kind=change.kind).exists() or ruled.filter(kind=change.kind).exists()
    hands = [change.hand]
    if change.kind == Kind.INSERT:  # in the place of a hand that was ruled off the card
        gap = change.data["follows"]
        hands = [one.key for one in card.entries if one.voided and card.standing_at(one.key) == gap]
    about = Q(hand__in=hands) | Q(subject=change.subject)
    return decided.filter(about).exists() or ruled.filter(hand__in=hands).exists()


def _entered_final_score(game: Game, actor: Actor) -> bool:
    """Whether this player entered the final score, and so is its scorekeeper."""
    declared = game.card.declared
    if not (declared and declared.ended_by == FINAL_SCORE and actor.player_id):
        return False
    theirs = Q(player=actor.player_id) | Q(player__merged_into=actor.player_id)
    return game.revisions.filter(theirs, number=game.card.declared_in).exists()
