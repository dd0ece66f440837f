"""Imports a made-up sheet into a scratch database: `python -m benchmarks.import_sheet [ROWS]`."""

import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

import django


def made_up_sheet(rows: int, *, players: bool, bonus: int) -> bytes:
    chance = random.Random(1)
    header = "No,Date,Home,Away,Home score,Away score"
    lines = [header + ",Player 1,Player 2,Player 3,Player 4" * players]
    for number in range(rows):
        teams = chance.sample(range(30), 2)
        night = date(2020, 1, 3) + timedelta(weeks=number // 30)
        cells = [number, night, *(f"Team {n}" for n in teams), 500 + bonus, chance.randint(2, 499)]
        cells += [f"Player {2 * n + half}" for n in teams for half in (0, 1) if players]
        lines.append(",".join(map(str, cells)))
    return "\n".join(lines).encode()


@contextmanager
def timed(label: str) -> Iterator[None]:
    cpu, wall = time.process_time(), time.perf_counter()
    yield
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    print(f"{label:<50} {cpu:5.2f} s CPU {wall:6.2f} s wall", flush=True)


def measure(rows: int) -> None:
    from django.core.management import call_command
    from django.db import connection

    from players.access import HOST
    from players.models import League
    from transfer.actions.import_writer import Writer
    from transfer.actions.imports import new_import
    from transfer.actions.undo_import import undo_import
    from transfer.planning.plan import Answers, make_plan

    call_command("migrate", verbosity=0)
    for players in (False, True):
        league = League.objects.create(name="Made up")
        for bonus, what in enumerate(("new", "revised")):
            sheet = made_up_sheet(rows, players=players, bonus=bonus)
            label = f"{rows} {what} games{' with players' * players}"
            with timed(f"{label}: read and check"):
                plan = make_plan(league, "Autumn", sheet, Answers())
                writer = Writer(new_import(league, "Autumn", "made-up", sheet, by=HOST), plan, HOST)
            with timed(f"{label}: write"):
                writer.write()
        for record, what in zip(league.imports.order_by("-pk"), ("revised", "new"), strict=True):
            with timed(f"Undo the {what} games, checks included"):
                undo_import(record, by=HOST)
    connection.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(SPADES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="spadesleague.settings")
        django.setup()
        measure(int(sys.argv[1]) if sys.argv[1:] else 10_000)
