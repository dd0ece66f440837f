"""Each team's color and monogram. Nothing is stored: both follow from who entered first."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from common.version_cache import cached_for_version
from players.models import League
from seasons.engine.identity import assign_teams
from seasons.models import Entrant
from seasons.queries.teams import league_entries

COLORS = 12  # the `.hue-` classes in badges.css
_SMALL_WORDS = {"a", "an", "and", "of", "the"}


@dataclass(frozen=True)
class Badge:
    color: int  # from 1
    monogram: str


def badges_of(league: League) -> dict[int, Badge]:
    """A badge for each entrant id. A team keeps its color from season to season."""
    return cached_for_version(("badges", league.key), league.version, lambda: _badges(league))


def monogram(name: str) -> str:
    """Two letters: "BC" for "The Book Club", "AC" for "Ann & Cal", "Cu" for "Cutters".

    "Team 12" gives "12", since "T1" would fit ten other teams too.
    """
    words: list[str] = re.findall(r"[^\W_]+", re.sub("['’]", "", name))
    match [word for word in words if word.casefold() not in _SMALL_WORDS] or words:
        case []:
            return "♠"
        case [word]:
            return word[:2].capitalize()
        case [_, number] if len(number) == 2 and number.isdecimal():
            return number
        case chosen:
            return (chosen[0][0] + chosen[1][0]).upper()


def _badges(league: League) -> dict[int, Badge]:
    """Most versions bring only a result, so the badges are also kept under the entrants' rows."""
    entrants = Entrant.objects.filter(season__league=league).order_by("pk")
    rows = list(
        entrants.values_list("pk", "team", "first", "team_name", "first__name", "second__name")
    )
    return cached_for_version(("entrants' badges", league.key), rows, lambda: _assign(league, rows))


def _assign(league: League, rows: list[Any]) -> dict[int, Badge]:
    team_of = assign_teams(league_entries(league.pk))
    # Teams and lone players are numbered apart, because they never share a table of standings.
    teams: dict[Hashable, int] = {}
    players: dict[Hashable, int] = {}
    badges = {}
    for pk, _, player, team_name, *pair in rows:
        numbers, who = (teams, team_of[pk]) if pk in team_of else (players, player)
        number = numbers.setdefault(who, len(numbers))
        name = team_name or " & ".join(one.split()[0] if all(pair) else one for one in pair if one)
        badges[pk] = Badge(number % COLORS + 1, monogram(name))
    return badges
