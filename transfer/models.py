"""What imports leave behind: how to undo each one, and whom the sheets' names stand for."""

from typing import Self

from django.db import models
from django.urls import reverse

from players.models import NAME_LENGTH, League, Player, Signed
from seasons.models import Entrant, Season

FILE_NAME_LENGTH = 100


class ImportQuerySet(models.QuerySet["Import"]):
    def drafts(self) -> Self:
        return self.filter(imported_at=None)

    def carried_out(self) -> Self:
        """Including those that were undone afterward."""
        return self.exclude(imported_at=None)


class Import(Signed):
    """A draft until `imported_at`. Only a draft keeps its sheet."""

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="imports")
    season_name = models.CharField(max_length=NAME_LENGTH)
    file_name = models.CharField(max_length=FILE_NAME_LENGTH)
    summary = models.CharField(max_length=200, blank=True)
    imported_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)
    log = models.JSONField(default=dict)  # see `transfer.actions.import_log.Log`
    sheet = models.BinaryField(default=b"")

    objects = ImportQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("import_preview", args=[self.league.key, self.pk])


class Spelling(models.Model):
    """A sheet's name for a team or a player. It outlasts a rename, and is asked about only once."""

    made_by = models.ForeignKey(Import, models.CASCADE, related_name="spellings")
    key = models.TextField()  # the name, folded
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="spellings")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="spellings")
