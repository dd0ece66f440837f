"""Seeds, measures, and prints each figure beside its target."""

import sys
from statistics import median, quantiles

from benchmarks import costs, night, seed
from benchmarks.server import Phone, Server
from benchmarks.weight import first_visit

OTHER_GAMES = 100_000


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def row(self, what: str, figure: float, target: float, unit: str = "") -> None:
        self.missed += figure > target
        verdict = "MISS" if figure > target else "ok"
        print(f"{what:58}{round(figure, 2):>7g} {f'/ {target:g}':<7}{unit:14}{verdict}", flush=True)


async def run() -> int:
    """Gives the exit status."""
    report = Report()
    _say("Seeding…")
    small, large = seed.League("A thousand games"), seed.League("Ten thousand games")
    small.add_results(1_000, hands=12)
    large.add_results(10_000, hands=12)
    with Server() as server:
        idle = await _costs(report, costs.Costs(server, small, large))
    with Server() as server:
        await _night(report, server, idle)
    with Server() as server:
        game = small.table(hands=15)
        size = await first_visit(Phone(server, small.secret_at(game, 0)), game.get_absolute_url())
        report.row("First visit to a scorecard, compressed", size / 1000, 40, "kB")
    print(f"{report.missed} missed." if report.missed else "Every target holds.")
    return int(report.missed > 0)


async def _costs(report: Report, meter: costs.Costs) -> float:
    """Gives the seconds that scoring a hand takes on an idle server."""
    _say("Timing requests…")
    ratios = await meter.measure()
    idle = median(meter.score_waits)
    print(f"A bare view takes {median(meter.bare) * 1000:.2f} ms of the server's CPU.")
    print(f"Scoring a hand on an idle server takes {idle * 1000:.1f} ms, there and back.")
    for what, kind, target in (
        ("A 15-hand scorecard that another has just fetched", costs.WATCHED, 3),
        ("The same scorecard, just changed", costs.CHANGED, 6),
        ("Scoring a hand, reply included", costs.SCORED, 8),
        ("Standings of 30 teams and 1,000 games, just changed", costs.STANDINGS, 15),
    ):
        report.row(what, ratios[kind], target, "× bare")
    growth = ratios[costs.LONG_STANDINGS] / ratios[costs.STANDINGS]
    report.row("The same, with 10,000 games", growth, 10, "× row above")

    _say(f"Adding {OTHER_GAMES:,} games of other leagues…")
    for number in range(20):
        seed.League(f"Other {number}").add_results(OTHER_GAMES // 20, hands=0)
    crowded = await meter.measure()
    worst = max(crowded[kind] / ratios[kind] for kind in ratios)
    report.row("The worst of those, among 100,000 other games", worst, 1.2, "× without")
    return idle


async def _night(report: Report, server: Server, idle: float) -> None:
    _say(f"Playing {night.TABLES} tables for {night.HANDS + 1} minutes…")
    hall = night.Night(server)
    await hall.play()
    stopping = await server.stop()
    p95 = quantiles(hall.delays, n=20)[-1]
    report.row(
        f"200 tables: tap to watcher's card, p95 ({p95 * 1000:.0f} ms)",
        p95 / idle,
        10,
        "× idle hand",
    )
    report.row("That night's errors", hall.errors, 0)
    report.row("Its lost or doubled hands", hall.lost_hands(), 0)
    report.row("Its threads", hall.threads, 12)
    report.row("Its memory", hall.memory / 1e6, 100, "MB")
    report.row("Stopping with those streams open", stopping, 1, "s")


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
