from seasons.models.any_four import Attendance, GameOffer
from seasons.models.move_requests import MoveRequest
from seasons.models.playoffs import Booking, Playoff, Ruling, Seed
from seasons.models.schedule import Absence, Bye, Calendar, ForfeitClaim
from seasons.models.seasons import Entrant, Fixture, Season, SeasonGame
from seasons.models.teams import Team

__all__ = [
    "Absence",
    "Attendance",
    "Booking",
    "Bye",
    "Calendar",
    "Entrant",
    "Fixture",
    "ForfeitClaim",
    "GameOffer",
    "MoveRequest",
    "Playoff",
    "Ruling",
    "Season",
    "SeasonGame",
    "Seed",
    "Team",
]
