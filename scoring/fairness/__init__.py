"""Who may change what, and when. It assumes that somebody at the table will cheat."""

from scoring.fairness.changing import Verdict, Way, verdict, way_in
from scoring.fairness.disputing import acts_open_to, deadline, dispute_refusal, held_because
from scoring.fairness.people import is_known, organiser_played, organiser_refusal
from scoring.fairness.seating import seating_refusal

__all__ = [
    "Verdict",
    "Way",
    "acts_open_to",
    "deadline",
    "dispute_refusal",
    "held_because",
    "is_known",
    "organiser_played",
    "organiser_refusal",
    "seating_refusal",
    "verdict",
    "way_in",
]
