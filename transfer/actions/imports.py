"""Taking in a sheet, and carrying out its plan: all of it, or none."""

from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from players.access import Actor
from players.models import League
from transfer.actions.import_log import (
    LeagueMovedOn,
)
from transfer.actions.import_writer import Writer
from transfer.models import FILE_NAME_LENGTH, Import
from transfer.planning.plan import Plan, make_plan
from transfer.sheets.cells import tidy
from transfer.sheets.limits import Unreadable
from transfer.sheets.reading import read

DRAFTS_LAST = timedelta(days=1)


def new_import(league: League, season: str, file_name: str, sheet: bytes, *, by: Actor) -> Import:
    """Returns an unsaved record of an import."""
    name = tidy(file_name).encode(errors="replace").decode()[-FILE_NAME_LENGTH:]
    return Import(league=league, season_name=season, file_name=name, sheet=sheet, **by.signature)


def keep_draft(draft: Import) -> None:
    """Holds the sheet while its preview is being looked at, unless it cannot be read at all."""
    try:
        read(bytes(draft.sheet))
    except Unreadable as cause:
        raise ValidationError(str(cause)) from None
    stale = Import.objects.drafts().filter(created_at__lt=timezone.now() - DRAFTS_LAST)
    stale.only("pk").delete()
    draft.save()


def carry_out(record: Import, plan: Plan, *, by: Actor) -> None:
    """Writes the plan. If the league has changed, the plan must still come out the same."""
    if not (plan.ready and plan.changes_anything):
        raise ValidationError("There is nothing that can be imported yet.")
    with suppress(LeagueMovedOn):
        return Writer(record, plan, by).write()
    again = make_plan(record.league, plan.season.name, bytes(record.sheet), plan.answers)
    if again.fingerprint != plan.fingerprint:
        raise LeagueMovedOn
    return Writer(record, again, by).write()
