"""Who may change what, and when. It assumes that somebody at the table will cheat."""

from scoring.fairness.changing import Procedure, Verdict, permission_for, verdict
from scoring.fairness.disputing import (
    agreement_hold_reason,
    allowed_acts,
    deadline,
    dispute_refusal,
)
from scoring.fairness.people import (
    is_verified_on_side,
    name_claimed_before_game,
    organiser_played,
    organiser_refusal,
)
from scoring.fairness.seating import seating_refusal

__all__ = [
    "Procedure",
    "Verdict",
    "agreement_hold_reason",
    "allowed_acts",
    "deadline",
    "dispute_refusal",
    "is_verified_on_side",
    "name_claimed_before_game",
    "organiser_played",
    "organiser_refusal",
    "permission_for",
    "seating_refusal",
    "verdict",
]
