import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from common.fields import NameField
from players.access import HOST
from players.actions.links import organiser_path
from players.management.new_leagues import address_of, checked_zone
from players.models import League
from transfer.actions.imports import carry_out, new_import
from transfer.actions.undo_import import undo_import
from transfer.planning.names import key_of
from transfer.planning.plan import Answers, Plan, make_plan
from transfer.planning.report import describe_columns, report
from transfer.queries.imports import active_imports
from transfer.sheets.dates import DAY_FIRST, FIRST_YEAR, LAST_YEAR, MONTH_FIRST
from transfer.sheets.grid import ENCODINGS
from transfer.sheets.headings import Holds
from transfer.sheets.limits import MOST_BYTES
from transfer.sheets.reading import Reading


class Command(BaseCommand):
    help = "Imports a sheet of results, one game per row: CSV, TSV, XLSX or ODS."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", nargs="?", metavar="FILE", help="the sheet, or - for standard input")
        add("--league", required=True, metavar="NAME", help="its name, or its key")
        add("--season", required=True, metavar="NAME")
        add("--dry-run", action="store_true", help="only report")
        add("--dates", choices=[DAY_FIRST, MONTH_FIRST], help="for dates such as 03/04/2026")
        add("--year", type=int, metavar="YEAR", help="of the first date, if it has none")
        add("--answer", action="append", default=[], metavar="KEY=ANSWER", help="when asked")
        add("--same", action="append", default=[], metavar="NAME=NAME", help="the first is a slip")
        add("--different", action="append", default=[], metavar="NAME", help="it is not a slip")
        add("--columns", metavar="A,B,...", help=f"what each holds: {', '.join(Holds)}")
        add("--skip-bad-rows", action="store_true", help="import the rest")
        add("--real-scores", action="store_true", help="1-0 and 0-0 are not forfeits")
        add("--partners", choices=["fixed", "rotating"], help="for a new season")
        add("--tab", default="", metavar="NAME", help="of a workbook")
        add("--encoding", choices=list(ENCODINGS), default="", help="of text that is not Unicode")
        add("--time-zone", default="UTC", metavar="ZONE", help="for a new league")
        add("--undo", action="store_true", help="undo the season's latest import; takes no FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["file"]) == options["undo"] or (options["undo"] and options["dry_run"]):
            raise CommandError("Give a FILE to import, or --undo alone.")
        try:
            league = _league(_name(options["league"]), checked_zone(options["time_zone"]))
            season_name = _name(options["season"])
            if options["undo"]:
                self._undo(league, season_name)
            else:
                self._import(league, season_name, options)
        except ValidationError as refusal:
            raise CommandError(" ".join(refusal.messages)) from None

    def _import(self, league: League, season_name: str, options: dict[str, Any]) -> None:
        sheet, new_league = _contents(options["file"]), not league.pk
        plan = make_plan(league, season_name, sheet, _answers(options))
        self._report(plan)
        if options["dry_run"]:
            self.stdout.write(f"Dry run, so nothing was saved: {plan.to_do}.")
        elif not plan.changes_anything:
            self.stdout.write("Nothing new, so nothing was changed.")
        else:
            file_name = Path(options["file"]).name if options["file"] != "-" else "a sheet"
            carry_out(new_import(league, season_name, file_name, sheet, by=HOST), plan, by=HOST)
            self.stdout.write(f"Imported into {plan.season}, {league}: {plan.summary}.")
            if new_league:
                address = address_of(organiser_path(league))
                self.stdout.write(
                    f"To organize the new league, start the server and open {address}"
                )

    def _report(self, plan: Plan) -> None:
        """Raises CommandError if the plan cannot go ahead."""
        reading = plan.reading
        self.stdout.write(f"Columns: {describe_columns(reading)}")
        _stop_to_ask(reading)
        if not plan.ready:
            causes = [f"  Row {number}: {cause}" for number, cause in reading.bad.items()]
            advice = "Nothing was imported. Fix these rows, or add --skip-bad-rows:"
            raise CommandError("\n".join([advice, *causes]))
        if plan.unsure_of:
            questions = [
                f'  Is "{close.name}" the {close.kind} "{close.like[0]}"? Add'
                f' --same "{close.name}={close.like[0]}" or --different "{close.name}"'
                for close in plan.unsure_of
            ]
            raise CommandError("\n".join(["Nothing was imported. Answer these:", *questions]))
        for note in reading.notes:
            self.stdout.write(note)
        for section in report(plan):
            self.stdout.write(f"{section.title} ({section.count:,})")
            for item in section.items:
                self.stdout.write(f"  {item}")
            if section.more:
                self.stdout.write(f"  and {section.more:,} more")
        for close in plan.close_names:
            if close.answer:
                self.stdout.write(f'"{close.name}" was read as "{close.answer}".')
            elif close.answer is None:
                self.stdout.write(
                    f'"{close.name}" is close to "{close.like[0]}", and is kept apart. If they are'
                    f' one {close.kind}, import with --same "{close.name}={close.like[0]}"'
                    " (after --undo, if this import is saved)."
                )
        if not plan.steps:
            raise CommandError("No games were found in this sheet. Check the columns above.")

    def _undo(self, league: League, season_name: str) -> None:
        for season in league.seasons.all() if league.pk else ():
            latest = active_imports(season).first()
            if latest and key_of(season.name) == key_of(season_name):
                self.stdout.write(undo_import(latest, by=HOST))
                return
        raise CommandError(f"{season_name} of {league} has no import to undo.")


def _stop_to_ask(reading: Reading) -> None:
    """Raises CommandError with what must be answered, and the flags that answer it."""
    if reading.refused:
        raise CommandError(f"Nothing was imported. {reading.other_shape}")
    if reading.column_problem:
        raise CommandError(
            f"{reading.column_problem} Say what each column holds with --columns, one word a"
            f" column, from: {', '.join(Holds)}."
        )
    lines = []
    if reading.columns_in_doubt:
        lines += [*reading.doubts, "If the columns above are right, add this. If not, correct it:"]
        lines.append(f"  --columns {','.join(reading.holds)}")
    if reading.date_question:
        lines.append(
            f"The dates are ambiguous. {reading.date_question}"
            f" Add --dates {DAY_FIRST} or --dates {MONTH_FIRST}."
        )
    if reading.year_question:
        lines.append(f"{reading.year_question} Add --year and the year.")
    for question in reading.questions.unanswered:
        lines.append(f"{question.text} Add one of:")
        lines += [
            f"  --answer {question.key}={a}  ({label})" for a, label in question.options.items()
        ]
        if question.key == "future" and reading.dates_lack_years:
            lines.append("  --year and the year of the first date")
    if lines:
        raise CommandError("\n".join(["Nothing was imported.", *lines]))


def _name(text: str) -> str:
    return str(NameField().clean(text))


def _league(name: str, time_zone: str) -> League:
    """Finds the league, or returns a new one that is not saved yet."""
    leagues = list(League.objects.filter(hidden_at=None))
    found = [one for one in leagues if name in (one.name, one.key)]
    found = found or [one for one in leagues if key_of(one.name) == key_of(name)]
    if found[1:]:
        keys = ", ".join(one.key for one in found)
        raise CommandError(f'More than one league is named "{name}". Give one of: {keys}.')
    return found[0] if found else League(name=name, time_zone=time_zone)


def _contents(path: str) -> bytes:
    """Reads the file, but only far enough to tell that it is over the size limit."""
    if path == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None


def _answers(options: dict[str, Any]) -> Answers:
    pairs = [pair.partition("=") for pair in options["same"]]
    if not all(slip.strip() and name.strip() for slip, _, name in pairs):
        raise CommandError('--same takes two names, such as --same "Sandbagers=Sandbaggers".')
    columns = [name.strip() for name in options["columns"].split(",")] if options["columns"] else []
    if unknown := [name for name in columns if name not in list(Holds)]:
        raise CommandError(f'--columns has no "{unknown[0]}". Choose from: {", ".join(Holds)}.')
    if options["year"] is not None and not FIRST_YEAR <= options["year"] <= LAST_YEAR:
        raise CommandError("--year takes four digits, such as --year 2026.")
    answers = [answer.partition("=") for answer in options["answer"]]
    return Answers(
        year=options["year"],
        answers={key.strip(): answer.strip() for key, _, answer in answers},
        columns=list(map(Holds, columns)),
        dates=options["dates"] or "",
        tab=options["tab"],
        encoding=options["encoding"],
        literal=options["real_scores"],
        same={key_of(name): "" for name in options["different"]}
        | {key_of(slip): name.strip() for slip, _, name in pairs},
        rotating=options["partners"] and options["partners"] == "rotating",
        skip_bad_rows=options["skip_bad_rows"],
    )
