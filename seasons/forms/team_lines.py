"""A season's teams as text: a pasted roster, in which a heading starts a division."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from django.core.exceptions import ValidationError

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
            division = (heading[1] or heading[2] or "").strip()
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
