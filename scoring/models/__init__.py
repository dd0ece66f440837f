from scoring.models.games import DISPUTE_DAYS, Game, Keeper, Revision, Seat
from scoring.models.rule_sets import RuleSet

__all__ = ["DISPUTE_DAYS", "Game", "Keeper", "Revision", "RuleSet", "Seat"]
