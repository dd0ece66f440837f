"""Who may raise a dispute, and who may do what about one."""

import operator
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format

from players.access import Actor
from scoring.card import Card
from scoring.changes import Kind
from scoring.fairness.people import (
    has_held_name_on_side,
    held_name_before_game,
    name_claimed_before_game,
    organiser_refusal,
)
from scoring.fairness.seating import left_out
from scoring.models import Dispute, Game, Move
from scoring.results import Status

Act, State = Move.Act, Dispute.State
EXTENSION_AFTER_WITHDRAWAL = timedelta(days=1)  # to dispute after the other side withdraws its own


def deadline(game: Game) -> datetime | None:
    if game.status != Status.FINISHED or game.ended_at is None:
        return None
    return game.ended_at + timedelta(days=game.dispute_days)


def dispute_refusal(game: Game, actor: Actor, subject: str) -> str | None:
    """Why this person may not dispute this, or None if they may.

    In a quick game a watcher has no side until they say which of the four they are.
    """
    side = game.side_of(actor.player_id)
    decider = "an organizer" if game.league_id else "the scorekeeper"
    if game.league_id and side is None:
        return "Only the four who played can dispute it, from a phone that holds their name."
    before = list(game.disputes.filter(subject=subject))
    if closes := deadline(game):
        # Otherwise a side could block a hand with its own dispute until the deadline passed.
        theirs = (one for one in before if one.state == State.WITHDRAWN and one.side != side)
        closes = max(
            [
                closes,
                *(one.closed_at + EXTENSION_AFTER_WITHDRAWAL for one in theirs if one.closed_at),
            ]
        )
    if closes and timezone.now() > closes:
        day = date_format(timezone.localtime(closes), "F j")
        return f"Disputes closed on {day}. Only {decider} can change this game now."
    for earlier in before:
        if earlier.is_open:
            return "There is already an open dispute about this. Add a comment to it instead."
        if earlier.state == State.REJECTED and earlier.side == side:
            entry = game.card.entry(earlier.hand)
            changed_in = entry.revision if entry else game.card.declared_in
            if changed_in <= earlier.raised_on:
                return f"Your side’s dispute about this was rejected. Only {decider} can reopen it."
    return None


def allowed_acts(actor: Actor, dispute: Dispute) -> set[Move.Act]:
    game = dispute.game
    if game.league_id:
        side = game.side_of(actor.player_id)
        decides = organiser_refusal(game, actor) is None
        speaks = side is not None or actor.organises
        wrote = actor.player_id is not None and actor.player_id == dispute.raised_by
        answers = side == 1 - dispute.side and not wrote
    else:
        decides, speaks, answers = actor.keeps, True, False
        wrote = actor.phone_id is not None and actor.phone_id == dispute.phone_id
    is_open = dispute.is_open
    offered = {
        Act.COMMENT: speaks,
        Act.AGREE: is_open and answers,
        Act.CONTEST: is_open and answers and dispute.state != State.CONTESTED,
        Act.WITHDRAW: is_open and wrote,
        Act.UPHOLD: is_open and decides,
        Act.AMEND: is_open and decides and dispute.kind not in (Kind.ABANDON, Kind.RESUME),
        Act.REJECT: is_open and decides,
        Act.REOPEN: dispute.state == State.REJECTED and decides,
    }
    return {act for act, allowed in offered.items() if allowed}


def agreement_hold_reason(actor: Actor, dispute: Dispute, proposed: Card) -> str | None:
    """Why this person's agreement must wait for an organizer, or None if it applies at once."""
    game = dispute.game
    if not held_name_before_game(game, actor):
        return "Your name was claimed after this game began."
    if actor.phone_id == dispute.phone_id or has_held_name_on_side(game, dispute.side, actor):
        return "This phone has also gone by a name on the other side."
    if game.side_of(dispute.raised_by) == 1 - dispute.side:
        return f"{dispute.author} has moved to your side since raising this."
    if moved := left_out(actor, dispute, proposed):
        return f"It moves {' and '.join(one.name for one in moved)} off the side that is ahead."
    # A cheat could also raise the dispute from a second phone, and agree to it from their own.
    side = 1 - dispute.side
    gains = any(
        map(operator.gt, _outcome_and_lead(proposed, side), _outcome_and_lead(game.card, side))
    )
    if (gains or dispute.kind == Kind.SEATS) and not name_claimed_before_game(
        game, dispute.raised_by
    ):
        return f"This helps your side, and {dispute.author} was not on a phone when the game began."
    return None


def _outcome_and_lead(card: Card, side: int) -> tuple[int, int]:
    """A side's outcome (1 for a win, -1 for a loss, otherwise 0) and its lead in points."""
    if card.abandoned:
        return 0, 0
    result = card.result
    points = (result.points or (0, 0)) if result else card.sheet.totals
    winner = result.winner if result else None
    return (winner == side) - (winner == 1 - side), points[side] - points[1 - side]
