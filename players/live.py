"""Tells this process's live streams that a version went up."""

import threading

from django.db import transaction
from django.db.models import F

from players.models import League

changed = threading.Event()


def announce() -> None:
    """Call it inside the transaction that raised a game's, a table's or a league's version."""
    transaction.on_commit(changed.set)


def touch_league(league_id: int) -> None:
    """Every write that changes what a league's pages show calls this."""
    League.objects.filter(pk=league_id).update(version=F("version") + 1)
    announce()
