from seasons.models.playoffs import Playoff, Ruling, Seed
from seasons.models.seasons import Entrant, Fixture, Season, SeasonGame

__all__ = ["Entrant", "Fixture", "Playoff", "Ruling", "Season", "SeasonGame", "Seed"]
