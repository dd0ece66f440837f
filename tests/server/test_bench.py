from benchmarks.report import Report
from spadesleague.management.commands.bench import PARTS, run_on_scratch_data

TINY_RUN_THAT_MUST_MISS = """
import sys
import django
django.setup()
from benchmarks import report
from benchmarks.__main__ import main
from benchmarks.sizes import Sizes

report.FIRST_VISIT_KB = 1
main(sys.argv[1:], Sizes(
    games=3, other_games=4, other_leagues=1, rounds=1, batch=2,
    tables=2, watchers=2, hands=1, seconds_per_hand=0.6,
    idle_taps=2, feed_teams=3, rotating=4, rows=5, league_games=2, teams=4,
))
"""


def test_every_part_runs_and_a_miss_exits_1(capfd):
    status = run_on_scratch_data("-c", TINY_RUN_THAT_MUST_MISS, *PARTS)
    printed = capfd.readouterr()
    rows = [line for line in printed.out.splitlines() if line.endswith(("ok", "MISS"))]
    assert len(rows) == 29, printed.err
    verdicts = {row[:60].strip(): row.split()[-1] for row in rows}
    assert verdicts["That night's errors"] == verdicts["Its lost or doubled hands"] == "ok"
    assert verdicts["First visit to a scorecard, compressed"] == "MISS"
    first_visit, second_game = (float(row[60:].split()[0]) for row in rows[:2])
    assert 0 < second_game < first_visit / 2  # the scripts and styles come from the cache
    assert status == 1


def test_one_part_runs_alone(capfd):
    run_on_scratch_data("-c", TINY_RUN_THAT_MUST_MISS, "night")
    printed = capfd.readouterr()
    rows = [line for line in printed.out.splitlines() if line.endswith(("ok", "MISS"))]
    assert len(rows) == 7, printed.err
    assert rows[0].startswith("2 tables")
    assert [row.split()[-1] for row in rows[1:3]] == ["ok", "ok"]  # no error, and no lost hand


def test_a_figure_misses_only_above_its_target(capsys):
    report = Report()
    report.row("Level", 8, 8)
    assert not report.missed
    report.row("Just over", 8.001, 8)
    assert report.missed == 1
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()] == ["ok", "MISS"]
