"""Seeds, measures, and prints each figure beside its target."""

import asyncio
import sys
import time
from collections.abc import Collection
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from django.conf import settings

from benchmarks import costs, seed, tournament
from benchmarks.heavy import Heavy
from benchmarks.night import Night
from benchmarks.server import Connection, Phone, Server
from benchmarks.sizes import Sizes
from benchmarks.taps import Scorekeeper
from benchmarks.weight import Browser

FORMATS = ("open", "scheduled")
FIRST_VISIT_KB = 60
SECOND_GAME_KB = 10


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def row(self, what: str, figure: float, target: float, unit: str = "") -> None:
        self.missed += figure > target
        verdict = "MISS" if figure > target else "ok"
        print(f"{what:60}{round(figure, 2):>7g} {f'/ {target:g}':<7}{unit:13}{verdict}", flush=True)


class Data(NamedTuple):
    leagues: dict[str, seed.League]  # for their standings
    tables: seed.League  # for games in play
    without_others: Path  # a copy of the data folder, from before the other leagues were added


async def run(parts: Collection[str], sizes: Sizes) -> int:
    """Returns the exit status."""
    report, began = Report(), time.monotonic()
    if "weight" in parts:
        await _weight(report)
    if "requests" in parts or "night" in parts:
        data = await _seed(sizes)
        measure = _requests(report, data, sizes) if "requests" in parts else _idle_hand(data, sizes)
        idle = await measure
        print(f"Scoring a hand on an idle server takes {idle * 1000:.1f} ms, there and back.")
        if "night" in parts:
            with Server() as server:
                await _night(report, Night(server, sizes), idle)
    if "tournament" in parts:
        with Server() as server:
            await _tournament(report, tournament.Desk(server, sizes))
    if "taps" in parts:
        with Server() as server:
            await _taps(report, server, sizes)
    report.row("This run", (time.monotonic() - began) / 60, 10, "minutes")
    print(f"{report.missed} missed." if report.missed else "Every target holds.")
    return int(report.missed > 0)


async def _weight(report: Report) -> None:
    league = seed.League("Made up")
    game, rematch = (league.table(hands=15, teams=league.teams[:2]) for _ in range(2))
    with Server() as server:
        browser = Browser(Phone(Connection(server), league.secret_at(game, 0)))
        size = await browser.bytes_to_open(game.get_absolute_url())
        report.row("First visit to a scorecard, compressed", size / 1000, FIRST_VISIT_KB, "kB")
        size = await browser.bytes_to_open(rematch.get_absolute_url())
        report.row("A second game on the same phone", size / 1000, SECOND_GAME_KB, "kB")


async def _seed(sizes: Sizes) -> Data:
    _say("Seeding…")
    leagues = {
        f"{format}{length}": seed.League("Made up", games, scheduled=format == "scheduled")
        for format in FORMATS
        for length, games in (("", sizes.games), (" long", 10 * sizes.games))
    }
    data = Data(leagues, seed.League("Tables"), seed.copy_data())
    _say(f"Adding {sizes.other_games:,} games of other leagues…")
    for _ in range(sizes.other_leagues):
        seed.League("Another", sizes.other_games // sizes.other_leagues, hands=False)
        await asyncio.sleep(0)  # so that the time limit can interrupt
    return data


async def _idle_hand(data: Data, sizes: Sizes) -> float:
    """Returns what `_requests` does, without timing the standings."""
    _say("Timing a hand on an idle server…")
    with Server(data.without_others) as server:
        meter = costs.Costs(server, data.tables, {}, sizes)
        for _ in range(sizes.rounds):
            await meter.time_a_round()
    seed.use_database_in(settings.DATA_DIR)
    return median(meter.scoring_seconds)


async def _requests(report: Report, data: Data, sizes: Sizes) -> float:
    """Reports each request's cost, and returns the seconds to score a hand on an idle server."""
    _say("Timing requests…")
    with Server(data.without_others) as one, Server() as another:
        meter, crowded = (
            costs.Costs(server, data.tables, data.leagues, sizes) for server in (one, another)
        )
        # They alternate, because a machine's speed drifts by more than the target allows.
        for _ in range(sizes.rounds):
            await meter.time_a_round()
            await crowded.time_a_round()
    print(f"A bare view takes {median(meter.bare_seconds) * 1000:.2f} ms of the server's CPU.")
    for what, kind, target in (
        ("A 15-hand scorecard that another has just fetched", costs.WATCHED, 4),
        ("The same scorecard, just changed", costs.CHANGED, 8),
        ("Scoring a hand, reply included", costs.SCORED, 12),
    ):
        report.row(what, meter.ratio(kind), target, "× bare")
    for format in FORMATS:
        what = f"Standings, {seed.TEAMS} teams, {sizes.games:,} games, just changed ({format})"
        report.row(what, meter.ratio(format), 25, "× bare")
        growth = meter.ratio(f"{format} long") / meter.ratio(format)
        report.row(f"The same, with {10 * sizes.games:,} games", growth, 10, "× row above")
    what = f"The worst of those, among {sizes.other_games:,} other games"
    report.row(what, crowded.worst_ratio_to(meter), 1.2, "× without")
    return median(meter.scoring_seconds)


async def _night(report: Report, night: Night, idle: float) -> None:
    sizes = night.sizes
    _say(f"Playing {sizes.tables} tables for {sizes.hands * sizes.seconds_per_hand:g} seconds…")
    await night.play()
    stopping = await night.server.stop()
    p95 = quantiles(night.delays, n=20)[-1] if len(night.delays) > 1 else float("inf")
    what = f"{sizes.tables} tables: from a tap to a watcher's card, p95 ({p95 * 1000:.0f} ms)"
    report.row(what, p95 / idle, 10, "× idle hand")
    for error in set(night.errors):
        _say(error)
    report.row("That night's errors", len(night.errors), 0)
    report.row("Its lost or doubled hands", night.lost_hands(), 0)
    report.row("Its threads, at most", night.threads, 12)
    report.row("Its memory, at most", night.memory / 1e6, 130, "MB")
    report.row("Stopping with those streams open", stopping, 1, "s")


async def _tournament(report: Report, desk: tournament.Desk) -> None:
    _say("Playing a tournament…")
    await desk.time_the_day()
    what = f"The desk, {desk.sizes.teams} teams, just changed"
    report.row(what, desk.ratio(tournament.DESK), 50, "× bare")
    report.row("A paper result that moves its bracket", desk.ratio(tournament.RESULT), 50, "× bare")


async def _taps(report: Report, server: Server, sizes: Sizes) -> None:
    _say("Timing the worst tap beside heavy requests…")
    heavy, keeper = Heavy(server, sizes), Scorekeeper(server, sizes)
    matches, megabytes = heavy.season.fixtures.count(), heavy.file_bytes / 1e6
    idle_taps = []
    for what, request, target in (
        (f"Importing a {megabytes:.0f} MB league file", heavy.import_league, 50),
        (f"12 fetches of a {matches:,}-match feed", heavy.fetch_feeds, 20),
        ("12 long schedule pages", heavy.fetch_schedules, 20),
        ("8 sign-ins", heavy.sign_in, 20),
        (f"Drawing a {sizes.rotating}-player rotation", heavy.draw_rotation, 50),
        (f"Confirming a {sizes.rows:,}-row import", heavy.confirm_sheet, 100),
        ("Undoing it", heavy.undo_sheet, 100),
        (f"Deleting a league of {sizes.league_games:,} games", heavy.delete_league, 50),
    ):
        seen = await keeper.during(request)
        idle_taps.append(seen.idle_tap)
        what += f" ({seen.seconds:.1f} s; tap {seen.worst_tap * 1000:.0f} ms)"
        report.row(what, seen.worst_tap / seen.idle_tap, target, "× idle tap")
        if request == heavy.import_league:  # first, so that it reuses no other request's memory
            report.row("Its memory, at most", seen.memory_peak / heavy.file_bytes, 5, "× the file")
            report.row(
                "Its memory, afterward", seen.memory_kept / heavy.file_bytes, 1, "× the file"
            )
    print(f"An idle tap takes {median(idle_taps) * 1000:.1f} ms, there and back.")


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
