from scoring.models.disputes import Dispute, Move, Notice
from scoring.models.games import DISPUTE_DAYS, Game, Keeper, QuickStart, Revision, Seat
from scoring.models.hands import Hand, Nil
from scoring.models.notices import Acceptance, DisputeNotice
from scoring.models.rule_sets import RuleSet
from scoring.models.tables import Table, WaitingPair

__all__ = [
    "DISPUTE_DAYS",
    "Acceptance",
    "Dispute",
    "DisputeNotice",
    "Game",
    "Hand",
    "Keeper",
    "Move",
    "Nil",
    "Notice",
    "QuickStart",
    "Revision",
    "RuleSet",
    "Seat",
    "Table",
    "WaitingPair",
]
