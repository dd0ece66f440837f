"""Seeds, measures, and prints each figure beside its target."""

import asyncio
import sys
from statistics import median, quantiles

from benchmarks import costs, seed
from benchmarks.night import Night
from benchmarks.server import Phone, Server
from benchmarks.sizes import Sizes
from benchmarks.weight import first_visit

FORMATS = ("open", "scheduled")
FIRST_VISIT_KB = 40


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def row(self, what: str, figure: float, target: float, unit: str = "") -> None:
        self.missed += figure > target
        verdict = "MISS" if figure > target else "ok"
        print(f"{what:60}{round(figure, 2):>7g} {f'/ {target:g}':<7}{unit:13}{verdict}", flush=True)


async def run(sizes: Sizes) -> int:
    """Gives the exit status."""
    report = Report()
    _say("Seeding…")
    leagues = {
        f"{format}{length}": seed.League("Made up", games, scheduled=format == "scheduled")
        for format in FORMATS
        for length, games in (("", sizes.games), (" long", 10 * sizes.games))
    }
    idle = await _costs(report, leagues, sizes)
    with Server() as server:
        await _night(report, Night(server, sizes), idle)
    with Server() as server:
        game = leagues["open"].table(hands=15)
        keeper = Phone(server, leagues["open"].secret_at(game, 0))
        size = await first_visit(keeper, game.get_absolute_url())
        report.row("First visit to a scorecard, compressed", size / 1000, FIRST_VISIT_KB, "kB")
    print(f"{report.missed} missed." if report.missed else "Every target holds.")
    return int(report.missed > 0)


async def _costs(report: Report, leagues: dict[str, seed.League], sizes: Sizes) -> float:
    """Gives the seconds that scoring a hand takes on an idle server."""
    tables, without_others = seed.League("Tables"), seed.copy_data()
    _say(f"Adding {sizes.other_games:,} games of other leagues…")
    for _ in range(sizes.other_leagues):
        seed.League("Another", sizes.other_games // sizes.other_leagues, hands=False)
        await asyncio.sleep(0)  # lets the time limit in

    _say("Timing requests…")
    with Server(without_others) as one, Server() as another:
        meter, crowded = (costs.Costs(server, tables, leagues, sizes) for server in (one, another))
        # By turns, because a machine's speed drifts by more than the target allows.
        for _ in range(sizes.rounds):
            await meter.time_a_round()
            await crowded.time_a_round()
    idle = median(meter.score_waits)
    print(f"A bare view takes {median(meter.bare) * 1000:.2f} ms of the server's CPU.")
    print(f"Scoring a hand on an idle server takes {idle * 1000:.1f} ms, there and back.")
    for what, kind, target in (
        ("A 15-hand scorecard that another has just fetched", costs.WATCHED, 3),
        ("The same scorecard, just changed", costs.CHANGED, 6),
        ("Scoring a hand, reply included", costs.SCORED, 8),
    ):
        report.row(what, meter.ratio(kind), target, "× bare")
    for format in FORMATS:
        what = f"Standings, {seed.TEAMS} teams, {sizes.games:,} games, just changed ({format})"
        report.row(what, meter.ratio(format), 15, "× bare")
        growth = meter.ratio(f"{format} long") / meter.ratio(format)
        report.row(f"The same, with {10 * sizes.games:,} games", growth, 10, "× row above")
    what = f"The worst of those, among {sizes.other_games:,} other games"
    report.row(what, crowded.most_times(meter), 1.2, "× without")
    return idle


async def _night(report: Report, night: Night, idle: float) -> None:
    sizes = night.sizes
    _say(f"Playing {sizes.tables} tables for {sizes.hands * sizes.seconds_a_hand:g} seconds…")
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
    report.row("Its memory, at most", night.memory / 1e6, 100, "MB")
    report.row("Stopping with those streams open", stopping, 1, "s")


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
