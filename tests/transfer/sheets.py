"""Sheets for tests, and what comes of importing them. The samples are made up."""

from pathlib import Path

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
    assert plan.ready, (plan.reading.column_problem, plan.reading.bad)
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
