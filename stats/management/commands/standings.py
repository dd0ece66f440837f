import csv
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError

from common.csv_escaping import csv_cell
from common.words import t_for_tie
from players.models import League
from players.roster import name_key
from seasons.models import Season
from seasons.queries.playoffs import playoff_of
from seasons.queries.standings import Row, standings
from stats.columns import Columns, columns_of, playoff_columns
from stats.playoff_chances import outlooks

Named = TypeVar("Named", League, Season)

# Short enough for a terminal. Any other column goes by its name.
HEADINGS = {
    "wins": "W",
    "losses": "L",
    "draws": "T",
    "points_for": "For",
    "points_against": "Against",
    "forfeit_wins": "FW",
    "forfeit_losses": "FL",
    "win_percentage": "Pct",
    "games_behind": "GB",
    "average_margin": "Margin",
    "last_five": "Last 5",
    "playoff_chance": "Chance",
}
MOST_WEEKS = 5000


class Command(BaseCommand):
    help = "Prints a season's standings in rank order."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, metavar="NAME", help="its name, or its key")
        parser.add_argument("--season", required=True, metavar="NAME")
        parser.add_argument("--week", type=int, metavar="N", help="as of the end of this week")
        parser.add_argument(
            "--playoff-spots",
            type=int,
            metavar="N",
            help="who is in or out of the top N, and each chance (default: the planned playoffs)",
        )
        parser.add_argument("--csv", action="store_true", help="for a spreadsheet")

    def handle(self, *args: Any, **options: Any) -> None:
        week = options["week"]
        if week is not None and not 1 <= week <= MOST_WEEKS:
            raise CommandError(f"--week counts from 1, up to {MOST_WEEKS}.")
        spots = options["playoff_spots"]
        if spots is not None and spots < 1:
            raise CommandError("--playoff-spots is how many make the playoffs. Give 1 or more.")
        leagues = League.objects.filter(hidden_at=None)
        league = leagues.filter(key=options["league"]).first()
        league = league or _named(leagues, options["league"], "league")
        season = _named(league.seasons.all(), options["season"], f"season of {league}")
        write = self._write_csv if options["csv"] else self._write_table
        columns, playoffs = columns_of(league), outlooks(season, spots, week)
        if spots or playoff_of(season):
            columns |= playoff_columns(playoffs)
        if spots and not playoffs:
            self.stderr.write("No playoff marks or chances: this season has no full schedule.")
        write(standings(season, week).rows, columns)

    def _write_csv(self, rows: list[Row], columns: Columns) -> None:
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([csv_cell(read(row)) for read in columns.values()] for row in rows)

    def _write_table(self, rows: list[Row], columns: Columns) -> None:
        note = columns.pop("note")
        if not any(row.division for row in rows):
            del columns["division"]
        aligned = []
        for name, read in columns.items():
            values = [read(row) for row in rows]
            if name in ("streak", "last_five"):
                values = [t_for_tie(str(value)) for value in values]
            cells = [HEADINGS.get(name, name.capitalize())]
            cells += ["-" if value in (None, "") else str(value) for value in values]
            align = str.ljust if any(isinstance(value, str) for value in values) else str.rjust
            width = max(map(len, cells))
            aligned.append([align(cell, width) for cell in cells])
        heading, *lines = ("  ".join(cells).rstrip() for cells in zip(*aligned, strict=True))
        self.stdout.write(heading)
        for row, line in zip(rows, lines, strict=True):
            self.stdout.write(line)
            if sentence := note(row):
                self.stdout.write(f"        {sentence}")


def _named(candidates: Iterable[Named], name: str, kind: str) -> Named:
    """Matches the name in Python, because SQLite ignores case only in ASCII letters."""
    known, wanted = list(candidates), " ".join(name.split())
    found = [one for one in known if one.name == wanted] or [
        one for one in known if name_key(one.name) == name_key(wanted)
    ]
    if len(found) == 1:
        return found[0]
    if found:
        choices = ", ".join(one.key if isinstance(one, League) else one.name for one in found)
        raise CommandError(f'More than one {kind} is named "{name}". Give one of: {choices}.')
    names = ", ".join(sorted(one.name for one in known)[:20])
    advice = f"Choose from: {names}." if known else "There is none yet."
    raise CommandError(f'No {kind} is named "{name}". {advice}')
