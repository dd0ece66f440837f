"""What goes with a season for any four: who is there tonight, and quick games offered to it."""

from typing import Any

from django.db import models

from players.models import Player, Signed
from scoring.models import Game
from seasons.models.seasons import Season

# The fields that make a season of this kind.
ANY_FOUR: dict[str, Any] = {"format": Season.Format.ROTATING, "drop_in": True, "any_four": True}


class Attendance(models.Model):
    """A player who is there on this night. Only a season's latest night is kept."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="attendance")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    night = models.DateField()


class GameOffer(Signed):
    """A quick game that a member wants to bring into a season, until an organizer answers."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="offers")
    game = models.OneToOneField(Game, models.CASCADE, related_name="offer")
    # By the `name_key` of a name in the game: a roster player's id, or the name of a new player.
    people = models.JSONField()
