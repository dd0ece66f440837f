from seasons.models.seasons import Entrant, Fixture, Season, SeasonGame

__all__ = ["Entrant", "Fixture", "Season", "SeasonGame"]
