from scoring.models.games import DISPUTE_DAYS, Game, Keeper, Revision, Seat

__all__ = ["DISPUTE_DAYS", "Game", "Keeper", "Revision", "Seat"]
