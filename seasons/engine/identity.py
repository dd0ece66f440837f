"""Decides which entrants of different seasons are one team.

An entrant belongs with the team that has had its name, or else with the one that has had its two
players. A team enters a season only once, and teams that are already stored are never joined here.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_BETWEEN_PARTNERS = re.compile(r" ?[&/+] ?| and ", re.IGNORECASE)

# An entrant's id, season, team, team name, and first and second player.
EntrantRow = tuple[int, int, int | None, str, int | None, int | None]


@dataclass(frozen=True)
class Entry:
    """An entrant that is a team: it has a name, two players, or both."""

    id: int
    season: int
    team: int | None
    name: str  # folded; empty if it goes by its players
    pair: tuple[int, ...]  # two player ids, or none


def partners_in(name: str) -> tuple[str, ...]:
    """The two halves of a name such as "Ann & Cal", or nothing."""
    halves = tuple(_BETWEEN_PARTNERS.split(name))
    return halves if len(halves) == 2 and all(halves) else ()


def read_entries(
    rows: Iterable[EntrantRow], players: Iterable[tuple[int, str, int | None]]
) -> list[Entry]:
    """`players` gives each id, name and `merged_into`. A team named for two is that pair."""
    by_name = {
        _fold(name): merged_into or pk
        for pk, name, merged_into in sorted(players, key=lambda player: not player[2])
    }
    entries = []
    for pk, season, team, name, first, second in rows:
        named = [by_name.get(half) for half in partners_in(_fold(name))]
        ids = tuple(dict.fromkeys(one for one in ((first, second) if first else named) if one))
        if name or len(ids) == 2:
            entries.append(Entry(pk, season, team, _fold(name), ids if len(ids) == 2 else ()))
    return entries


def assign_teams(entries: Sequence[Entry]) -> dict[int, int]:
    """Maps each entry's id to its team. A team that is not stored yet has a negative number.

    Give the entries oldest season first: of two teams that fit, the more recent one is chosen.
    """
    team_of = {entry.id: entry.team or -entry.id for entry in entries}
    members: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        members[team_of[entry.id]].append(entry)
    for clue in (_name_and_pair, _name, _pair):
        alike = defaultdict(list)
        for entry in entries:
            alike[clue(entry)].append(entry)
        for entry in entries:
            ours = team_of[entry.id]
            if ours > 0 or not clue(entry):
                continue
            seasons = {one.season for one in members[ours]}
            fitting = [team_of[other.id] for other in reversed(alike[clue(entry)])]
            for theirs in sorted(fitting, key=lambda team: team < 0):
                if seasons.isdisjoint(one.season for one in members[theirs]):
                    team_of |= {one.id: theirs for one in members[ours]}
                    members[theirs] += members.pop(ours)
                    break
    return team_of


def histories(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Each team's entries, in the order given."""
    team_of, grouped = assign_teams(entries), defaultdict(list)
    for entry in entries:
        grouped[team_of[entry.id]].append(entry)
    return list(grouped.values())


def lineups(entries: Sequence[Entry]) -> dict[Entry, tuple[int, ...]]:
    """The two players whom each entry's games count for, where that is known.

    An entry that names none, as in an imported sheet, takes them from its team's nearest season,
    unless one of them was on another team at the time.
    """
    found = {entry: entry.pair for entry in entries if entry.pair}
    playing = {(entry.season, player) for entry in found for player in entry.pair}
    for history in histories(entries):
        named = [place for place, entry in enumerate(history) if entry.pair]
        for place, entry in enumerate(history):
            if named and not entry.pair:
                _, nearest = min((abs(other - place), other) for other in named)
                seats = {(entry.season, player) for player in history[nearest].pair}
                if playing.isdisjoint(seats):
                    found[entry] = history[nearest].pair
                    playing |= seats
    return found


def _name_and_pair(entry: Entry) -> object:
    return entry.pair and (entry.name, frozenset(entry.pair))


def _name(entry: Entry) -> object:
    return entry.name


def _pair(entry: Entry) -> object:
    return frozenset(entry.pair)


def _fold(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'").replace("‘", "'")
    return " ".join(plain.split())
