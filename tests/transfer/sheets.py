"""Sheets for tests, and what comes of importing them. The samples are made up."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command

from players.access import HOST
from seasons.models import Season
from seasons.queries.standings import standings
from transfer.actions.imports import carry_out, new_import
from transfer.actions.undo_import import undo_import
from transfer.planning.plan import Answers, make_plan
from transfer.queries.imports import active_imports

SAMPLES = Path(__file__).parent / "samples"
NUMBERED = "No,Date,Home,Away,Home,Away"
DATED = "Date,Home,Away,Home score,Away score"


def sample(name):
    return (SAMPLES / f"{name}.csv").read_bytes()


def sheet(*lines):
    return "\n".join(lines).encode()


def import_sheet(league, data, season="Autumn", **answers):
    plan = make_plan(league, season, data, Answers(**answers))
    assert plan.ready, plan.reading
    if plan.changes_anything:
        carry_out(new_import(league, season, "week.csv", data, by=HOST), plan, by=HOST)
    return plan


def undo(season="Autumn"):
    return undo_import(active_imports(Season.objects.get(name=season)).first(), by=HOST)


def records(season="Autumn"):
    return {row.name: row.record for row in standings(Season.objects.get(name=season)).rows}


def table(season="Autumn"):
    """Won, lost, drawn, for and against, in rank order."""
    return {
        name: (one.wins, one.losses, one.draws, one.points_for, one.points_against)
        for name, one in records(season).items()
    }


def run_import(data, *flags):
    """Runs the command on a sheet, and returns what it printed."""
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "week.csv").write_bytes(data or b"")
        names, out = ["--league", "Friday", "--season", "Autumn"], io.StringIO()
        call_command("import_results", *([str(file)] if data else []), *names, *flags, stdout=out)
    return out.getvalue()
