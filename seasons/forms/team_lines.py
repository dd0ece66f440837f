"""A season's teams as text: a pasted roster, in which a heading starts a division."""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from django.core.exceptions import ValidationError

from common.names import clean_name
from common.words import some
from players.models import NAME_LENGTH
from players.roster import parse_roster
from seasons.actions.teams import Team

# "# East", "East Division" or "Division 2:", but not "#1 Stunners: Ann & Cal".
_HEADING = re.compile(r"#+(?!\d) *([^:]*):?|(division [^:&]*|[^:&]* division):?", re.IGNORECASE)


def write_teams(teams: Iterable[Team]) -> tuple[str, dict[str, Team]]:
    """Gives the teams as text, and a map from each line to its team."""
    lines, known = [], {}
    for division, members in groupby(teams, lambda team: team.division):
        lines += [f"# {division}"] if division else []
        for team in members:
            label = f"{team.team_name}: " if team.team_name else ""
            lines.append((label + " & ".join(team.names)).strip())
            known[lines[-1]] = team
    return "\n".join(lines), known


def read_teams(text: str, known: Mapping[str, Team]) -> dict[int, Team]:
    """Gives teams by line number. A `known` line is not parsed, so "Lee, Jo" stays one name."""
    teams, divisions, pasted, division = {}, {}, [], ""
    for number, line in enumerate(text.splitlines(), start=1):
        tidy = " ".join(line.split())
        heading = tidy not in known and _HEADING.fullmatch(tidy)
        if heading:
            division = clean_name(heading[1] or heading[2] or "")
            if len(division) > NAME_LENGTH:
                raise ValidationError(
                    f"Line {number}: a division’s name has at most {NAME_LENGTH} characters."
                )
        elif tidy in known:
            teams[number] = known[tidy]
        divisions[number] = division
        pasted.append("" if heading or tidy in known else line)
    teams |= {one.number: Team(one.names, one.team_name) for one in parse_roster("\n".join(pasted))}
    return {number: replace(teams[number], division=divisions[number]) for number in sorted(teams)}


def split_into(divisions: Sequence[str], teams: Mapping[int, Team], text: str) -> list[Team]:
    """Puts teams, by line number in `text`, into divisions in the order listed.

    Blank lines mark where a division ends. Without any, the divisions are equally large.
    """
    if any(team.division for team in teams.values()):
        raise ValidationError("The list has division headings. Remove them, or clear Divisions.")
    if len(teams) < 2 * len(divisions):
        raise ValidationError("A division needs two teams or more. Add teams, or name fewer.")
    blanks = [number for number, line in enumerate(text.splitlines(), 1) if not line.strip()]
    groups = [list(lines) for _, lines in groupby(teams, lambda line: bisect(blanks, line))]
    # A list with a blank line after every team is only double spaced.
    if len(groups) in (1, len(teams)):
        places = [place * len(divisions) // len(teams) for place in range(len(teams))]
    elif len(groups) == len(divisions):
        places = [place for place, lines in enumerate(groups) for _ in lines]
    else:
        raise ValidationError(
            f"Blank lines make {len(groups)} groups, for {some(len(divisions), 'division')}. "
            "Leave one only between divisions."
        )
    return [
        replace(team, division=divisions[place])
        for team, place in zip(teams.values(), places, strict=True)
    ]
