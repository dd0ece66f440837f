"""What each revision, dispute and move is called in the history."""

from players.models import Role, Signed
from scoring.card import Card
from scoring.changes import Kind
from scoring.models import Dispute, Move, Revision
from scoring.results import FORFEIT

Act = Move.Act
_REVISION_LABELS = {
    Kind.START: "started the game",
    Kind.SCORE: "scored {hand}",
    Kind.CORRECT: "corrected {hand}",
    Kind.UNDO: "undid {hand}",
    Kind.VOID: "voided {hand}",
    Kind.INSERT: "inserted {hand}",
    Kind.RULES: "changed the rules",
    Kind.SEATS: "changed who sat where",
    Kind.DEALER: "changed the dealer",
    Kind.DECLARE: "set the result",
    Kind.ABANDON: "abandoned the game",
    Kind.RESUME: "resumed the game",
    Kind.KEEPER: "took up the pad",
}
_KEEPER_LABELS = {
    "link": "made a scorekeeper link",
    "relink": "replaced the scorekeeper link",
    "by_link": "took up the pad on another phone, by the scorekeeper link",
    "bring": "brought this game into a league",
    "taken": "took the pad away from a phone",
    "copy": "continued in this copy",
}
_DISPUTE_LABELS = {
    Kind.CORRECT: "disputed {hand}",
    Kind.UNDO: "asked to undo {hand}",
    Kind.VOID: "said that {hand} never happened",
    Kind.INSERT: "claimed a missing hand",
    Kind.SEATS: "disputed who sat where",
    Kind.DECLARE: "disputed the result",
    Kind.ABANDON: "asked to abandon the game",
    Kind.RESUME: "asked to resume the game",
}
_MOVE_LABELS = {
    Act.COMMENT: "commented on",
    Act.AGREE: "agreed to",
    Act.CONTEST: "contested",
    Act.WITHDRAW: "withdrew",
    Act.UPHOLD: "upheld",
    Act.AMEND: "amended",
    Act.REJECT: "rejected",
    Act.REOPEN: "reopened",
}


def author_label(signed: Signed, played: bool = False) -> str:
    """The author's name and role. `played` marks an organizer who ruled on their own game."""
    if played:
        return f"{signed.author}, an organizer who played in this game,"
    return f"{signed.author} (organizer)" if signed.role == Role.ORGANISER else signed.author


def revision_label(revision: Revision, card: Card) -> str:
    if revision.kind == Kind.START and revision.data.get("result"):
        return "entered the result"
    if revision.data.get("renamed"):
        return "corrected a name"
    if revision.kind == Kind.ABANDON and card.declared and card.declared.ended_by == FORFEIT:
        return "reversed the forfeit"
    if revision.kind == Kind.KEEPER and "did" in revision.data:
        return _KEEPER_LABELS[revision.data["did"]]
    return _REVISION_LABELS[Kind(revision.kind)].format(hand=hand_name(card, revision.hand))


def dispute_label(dispute: Dispute, card: Card) -> str:
    return _DISPUTE_LABELS[Kind(dispute.kind)].format(hand=hand_name(card, dispute.hand))


def move_label(move: Move, dispute: Dispute) -> str:
    whose = "their" if move.act == Act.WITHDRAW else f"{dispute.author}’s"
    return f"{_MOVE_LABELS[Act(move.act)]} {whose} dispute"


def hand_name(card: Card, key: str) -> str:
    return f"hand {card.rows[key].number}" if key in card.rows else "a hand"
