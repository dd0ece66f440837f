"""Raising, answering and ruling on disputes."""

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from common.keys import new_key
from players.access import Actor
from players.live import touch_league
from players.models import Role
from scoring import fairness
from scoring.actions.games import locked, revise
from scoring.actions.telling import tell_of_move
from scoring.changes import Change, Kind
from scoring.fold import after
from scoring.models import Dispute, DisputeNotice, Game, Move, Notice, Revision
from scoring.refusals import Conflict

Act, State = Move.Act, Dispute.State

MOST_DISPUTES = 200  # in a game
MOST_COMMENTS = 200  # on a dispute
MOST_MOVES = 500  # comments, answers and rulings in a game; past it, disputes can only be closed
MOVED_ON = "Someone else acted first, so nothing was done. This is how it stands now."
RULINGS = (Act.UPHOLD, Act.AMEND, Act.REJECT, Act.REOPEN)
_STATE_AFTER = {
    Act.AGREE: State.AGREED,
    Act.CONTEST: State.CONTESTED,
    Act.WITHDRAW: State.WITHDRAWN,
    Act.UPHOLD: State.UPHELD,
    Act.AMEND: State.AMENDED,
    Act.REJECT: State.REJECTED,
    Act.REOPEN: State.OPEN,
}
_COMPARED_KEYS = ("hand", "result", "seats")
STILL_OPEN = (State.OPEN, State.CONTESTED, State.HELD)


class NeedsReason(ValidationError):
    """A reason is missing. Views show this beside that field, not at the top of the page."""

    def __init__(self, message: str | None = None) -> None:
        super().__init__(message or "Say why, in a few words.")


def raise_dispute(
    game: Game, change: Change, *, by: Actor, reason: str, request_key: str = ""
) -> Dispute:
    """Asks for a change. The recorded score stands until it is decided."""
    with locked(game):
        if request_key and (done := game.disputes.filter(request_key=request_key).first()):
            return done
        if change.kind == Kind.RULES or (change.kind == Kind.DECLARE and not game.card.declared):
            raise ValidationError("Only an organizer can do that.")
        _check_seats(game, change)
        after(game.card, change)
        if refusal := fairness.dispute_refusal(game, by, change.subject):
            raise Conflict(refusal)
        if (side := game.side_of(by.player_id)) is None:
            raise ValidationError("Say which of the four players you are.")
        if not reason.strip():
            raise NeedsReason
        if game.disputes.count() >= MOST_DISPUTES:
            raise ValidationError(f"A game holds at most {MOST_DISPUTES} disputes.")
        dispute = game.disputes.create(
            league_id=game.league_id,
            kind=change.kind,
            hand=change.hand,
            data=change.data,
            subject=change.subject,
            reason=reason,
            side=side,
            raised_on=game.card.revision,
            request_key=request_key or new_key(),
            created_at=change.at,
            **_as_player(game, by).signature,
        )
        # A dispute from a second phone must not hide the news from the real player's partner.
        verified = fairness.is_verified_on_side(game, side, by)
        answered = game.players[side::2] if verified else [by.player_id]
        about = Q(revision__hand=change.hand) | Q(player=by.player_id)
        Notice.objects.filter(about, revision__game=game, player__in=answered).delete()
        _update_disputed_flag(game)
        return dispute


def as_seen(dispute: Dispute) -> str:
    """A token for a form, which changes if the dispute or its card changes before it is sent."""
    card = dispute.game.card
    return f"{dispute.state}.{card.amended_in}.{card.status}"


def make_move(
    dispute: Dispute,
    act: Move.Act,
    *,
    by: Actor,
    note: str = "",
    instead: Change | None = None,
    seen: str | None = None,
    request_key: str = "",
) -> Move:
    """Acts on a dispute. `instead` is an amendment's change; `seen` is the page's `as_seen`."""
    game = dispute.game
    with locked(game):
        dispute.refresh_from_db(fields=["state", "closed_at"])
        if request_key and (done := dispute.moves.filter(request_key=request_key).first()):
            return done
        _check_move(dispute, act, by, note, seen)
        ruling = act in RULINGS and game.league_id is not None
        by = by.but(role=Role.ORGANISER) if ruling else _as_player(game, by)
        state, revision = _STATE_AFTER.get(act, State(dispute.state)), None
        if act in (Act.AGREE, Act.UPHOLD, Act.AMEND):
            change = instead if act == Act.AMEND else dispute.change_on(game.card)
            if change is None:
                raise ValidationError("Say what it should be instead.")
            _check_seats(game, change)
            if act == Act.AGREE and fairness.agreement_hold_reason(
                by, dispute, after(game.card, change)
            ):
                state = State.HELD
            else:
                revision = revise(game, change, by=by, reason=note or dispute.reason)
        move = dispute.moves.create(
            act=act,
            note=note,
            played=ruling and fairness.organiser_played(game, by),
            revision=revision,
            request_key=request_key or new_key(),
            **by.signature,
        )
        if act != Act.COMMENT:
            _set_state(dispute, state)
        tell_of_move(move)
        return move


def mark_read(dispute: Dispute, *, by: Actor) -> None:
    """Records that this person has seen the dispute's latest move."""
    unseen = DisputeNotice.objects.of(by).filter(move__dispute=dispute)
    if by.is_member and (seen := list(unseen.values_list("pk", flat=True))):
        DisputeNotice.objects.filter(pk__in=seen).delete()
    if dispute.unread and by.player_id and by.player_id == dispute.raised_by:
        Dispute.objects.filter(pk=dispute.pk, state=dispute.state).update(unread=False)


def close_if_granted(game: Game, revision: Revision) -> None:
    """Closes a dispute if the other side or an organizer made the very change that it asks for."""
    made = revision.change
    ruled = revision.role == Role.ORGANISER or game.keeper_corrects
    for dispute in game.disputes.open().filter(subject=made.subject, kind=made.kind):
        same = all(dispute.data.get(key) == made.data.get(key) for key in _COMPARED_KEYS)
        if same and (ruled or game.side_of(revision.player_id) != dispute.side):
            move = dispute.moves.create(
                act=Act.UPHOLD if ruled else Act.AGREE,
                note=revision.reason,
                played=made.data.get("played", False),
                revision=revision,
                request_key=new_key(),
                role=revision.role,
                player_id=revision.player_id,
                organiser_id=revision.organiser_id,
                phone_id=revision.phone_id,
            )
            _set_state(dispute, State.UPHELD if ruled else State.AGREED)
            tell_of_move(move)


def _check_move(dispute: Dispute, act: Move.Act, by: Actor, note: str, seen: str | None) -> None:
    game = dispute.game
    if act != Act.COMMENT and seen not in (None, as_seen(dispute)):
        raise Conflict(MOVED_ON)
    if act not in fairness.allowed_acts(by, dispute):
        if not dispute.is_open and act not in (Act.REOPEN, Act.COMMENT):
            raise Conflict(f"This dispute was already {dispute.get_state_display().lower()}.")
        raise ValidationError(_refusal_message(dispute, act, by))
    if not note.strip() and (
        act in (Act.COMMENT, Act.CONTEST) or (act in RULINGS and game.league_id)
    ):
        raise NeedsReason("Type your comment first." if act == Act.COMMENT else None)
    if act == Act.COMMENT and dispute.moves.count() >= MOST_COMMENTS:
        raise ValidationError(f"A dispute holds at most {MOST_COMMENTS} comments.")
    moves = Move.objects.filter(dispute__game=game)
    if act in (Act.COMMENT, Act.REOPEN) and moves.count() >= MOST_MOVES:
        raise ValidationError(
            f"A game holds at most {MOST_MOVES} comments and rulings, and this one is full. "
            "Open disputes can still be answered and decided."
        )
    if act == Act.COMMENT and not (game.league_id or by.keeps or by.player_id):
        raise ValidationError("Say which of the four players you are.")
    if act == Act.REOPEN and game.disputes.open().filter(subject=dispute.subject).exists():
        raise Conflict("Another dispute about this is open. Decide that one first.")


def _check_seats(game: Game, change: Change) -> None:
    if change.kind == Kind.SEATS and (why := fairness.seating_refusal(game, change.data["seats"])):
        raise ValidationError(why)


def _refusal_message(dispute: Dispute, act: Move.Act, by: Actor) -> str:
    game = dispute.game
    if act == Act.WITHDRAW:
        return f"Only {dispute.author} can withdraw this dispute."
    if not game.league_id and not by.keeps:
        return "In a quick game the scorekeeper decides."
    if act in RULINGS and game.league_id and (refusal := fairness.organiser_refusal(game, by)):
        return refusal
    if act in (Act.AGREE, Act.CONTEST) and game.side_of(by.player_id) != 1 - dispute.side:
        return f"Only {game.side_names[1 - dispute.side]} can answer this dispute."
    return "That cannot be done to this dispute as it stands."


def _as_player(game: Game, actor: Actor) -> Actor:
    """An organizer or scorekeeper who has a seat takes part in a dispute as a player."""
    seated = game.league_id and game.side_of(actor.player_id) is not None
    return actor.but(role=Role.PLAYER) if seated else actor


def _set_state(dispute: Dispute, state: Dispute.State) -> None:
    dispute.state, dispute.closed_at = state, None if state in STILL_OPEN else timezone.now()
    dispute.save(update_fields=["state", "closed_at"])
    _update_disputed_flag(dispute.game)


def _update_disputed_flag(game: Game) -> None:
    game.disputed = game.disputes.open().exists()
    game.save(update_fields=["disputed"])
    if game.league_id:
        touch_league(game.league_id)
