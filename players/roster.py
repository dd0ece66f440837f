"""Reads a pasted roster: one player or one pair per line, with an optional team name in front."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from common.names import clean_name
from players.models import MOST_PLAYERS, NAME_LENGTH, Player

MAX_PROBLEMS = 10
_BULLET = re.compile(r"^\s*(?:\d{1,3}[.)]|[-*•])\s+")
_MARKUP = re.compile(r"<[^<>]*>")
_BETWEEN_PARTNERS = re.compile(r"[&,/\t]|\s(?:and|\+)\s", re.IGNORECASE)
_SUFFIX = re.compile(r",(?= *(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class RosterLine:
    number: int
    team_name: str  # may be empty
    names: tuple[str, ...]  # one or two; none after a team name that stands alone


def name_key(name: str) -> str:
    """A name without differences of case or spacing, for comparing and sorting."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: name_key(player.name))


def parse_roster(text: str) -> list[RosterLine]:
    """Raises ValidationError, with a message for each line that needs fixing."""
    lines = [_parse_line(number, line) for number, line in enumerate(text.splitlines(), start=1)]
    lines = [line for line in lines if line.names or line.team_name]
    if (count := len(names_in(lines))) > MOST_PLAYERS:
        raise ValidationError(f"A league has at most {MOST_PLAYERS} players. This lists {count}.")
    if problems := _problems(lines):
        raise ValidationError(problems[:MAX_PROBLEMS])
    return lines


def names_in(lines: list[RosterLine]) -> list[str]:
    return [name for line in lines for name in line.names]


def _parse_line(number: int, line: str) -> RosterLine:
    line = _SUFFIX.sub("", _BULLET.sub("", line)).strip()
    team_name, colon, rest = line.partition(":")
    if not colon:
        team_name, rest = "", line
    names = _partners(rest)
    cells = [cell for cell in line.split("\t") if cell.strip()]
    # A spreadsheet's row: the team, then its pair in one cell or two.
    if not colon and len(names) > 2 and len(pair := _partners("\t".join(cells[1:]))) == 2:
        team_name, names = cells[0], pair
    return RosterLine(number, clean_name(team_name), names)


def _partners(text: str) -> tuple[str, ...]:
    # The slash in a name like <b>Ann</b> does not separate partners.
    masked = _MARKUP.sub(lambda tag: "x" * len(tag[0]), text)
    cuts = [0, *(at for cut in _BETWEEN_PARTNERS.finditer(masked) for at in cut.span()), len(text)]
    parts = (text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return tuple(filter(None, map(clean_name, parts)))


def _problems(lines: list[RosterLine]) -> list[str]:
    problems = []
    first_seen: dict[str, int] = {}
    for line in lines:
        found = [
            f"“{name[:20]}…” has {len(name)} characters. Shorten it to {NAME_LENGTH}."
            for name in (line.team_name, *line.names)
            if len(name) > NAME_LENGTH
        ]
        if len(line.names) > 2:
            found.append(f"this has {len(line.names)} names. Put one player or one pair on a line.")
        for name in line.names:
            if before := first_seen.get(name_key(name)):
                where = "here twice" if before == line.number else f"also on line {before}"
                found.append(f"{name} is {where}. If they are two people, add a last initial.")
            first_seen.setdefault(name_key(name), line.number)
        problems += [f"Line {line.number}: {problem}" for problem in found]
    return problems
