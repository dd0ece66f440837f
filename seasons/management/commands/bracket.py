import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from seasons.engine.knockout import MOST_TEAMS, Knockout, Pairing, Source, Spot, knockout
from seasons.engine.waves import waves


class Command(BaseCommand):
    help = "Prints a blank bracket. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("teams", type=int, help=f"how many teams, from 2 to {MOST_TEAMS}")
        parser.add_argument("--double", action="store_true", help="double elimination")
        parser.add_argument("--tables", type=int, metavar="N", help="how many tables there are")
        parser.add_argument("--json", action="store_true", help="print the matches as JSON")

    def handle(self, *args: str, **options: Any) -> None:
        teams, tables = options["teams"], options["tables"]
        if not 2 <= teams <= MOST_TEAMS:
            raise CommandError(f"A bracket takes 2 to {MOST_TEAMS} teams, not {teams}.")
        if tables is not None and tables < 1:
            raise CommandError("Give --tables as 1 or more, or leave it out.")
        bracket = knockout(teams, double=options["double"], reset=options["double"])
        wave_of = waves(bracket, tables or teams)
        if options["json"]:
            matches = [_as_json(bracket, one, wave_of) for one in bracket.pairings.values()]
            self.stdout.write("[\n  " + ",\n  ".join(map(json.dumps, matches)) + "\n]")
        else:
            self.stdout.write("\n".join(_readable(bracket, wave_of)))


def _team(bracket: Knockout, source: Source) -> tuple[str, int | None]:
    if source.spot:
        return "loser" if source.loser else "winner", bracket.pairings[source.spot].number
    return "seed", source.seed


def _as_json(bracket: Knockout, pairing: Pairing, wave_of: dict[Spot, int]) -> dict[str, object]:
    return {
        "match": pairing.number,
        "teams": [dict([_team(bracket, source)]) for source in pairing.sources],
        "wave": wave_of[pairing.spot],
        **({"if_needed": True} if pairing.if_needed else {}),
    }


def _readable(bracket: Knockout, wave_of: dict[Spot, int]) -> Iterator[str]:
    yield f"{bracket.size} teams, {'double' if bracket.double else 'single'} elimination"
    in_order = sorted(bracket.pairings, key=wave_of.__getitem__)
    for wave, spots in groupby(in_order, wave_of.__getitem__):
        yield f"\nWave {wave}"
        for spot in spots:
            pairing = bracket.pairings[spot]
            teams = " vs. ".join(
                f"seed {number}" if kind == "seed" else f"{kind} of {number}"
                for kind, number in (_team(bracket, source) for source in pairing.sources)
            )
            name = bracket.names[spot] + ", if needed" * pairing.if_needed
            yield f"  Match {pairing.number:<4}{teams:33}{name}"
