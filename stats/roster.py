"""Everyone in a league who can have stats, by name and by slug."""

from players.models import League
from seasons.engine.identity import histories, lineups, read_entries
from seasons.models import Entrant
from stats.games import Lineup, Subject, slug_of


class Roster:
    """A team goes by the name, and is rated by the players, of its latest season."""

    def __init__(self, league: League) -> None:
        everyone = list(league.players.values_list("pk", "name", "merged_into"))
        self.players = {
            pk: Subject("player", (pk,), name, (slug_of("player", pk),))
            for pk, name, merged_into in everyone
            if not merged_into
        }
        self._merged = {pk: merged_into for pk, _, merged_into in everyone if merged_into}
        entrants = Entrant.objects.filter(season__league=league).oldest_first()
        rows = list(entrants.values_list("pk", "season", "team", "team_name", "first", "second"))
        entries = read_entries(rows, everyone)
        self._members = {
            pk: tuple(self._after_merges(one) for one in pair if one) for pk, _, _, _, *pair in rows
        }
        self._members |= {
            entry.id: tuple(map(self._after_merges, pair))
            for entry, pair in lineups(entries).items()
        }
        self.teams: dict[int, Subject] = {}  # by entrant
        names = {pk: name for pk, _, _, name, _, _ in rows}
        for history in histories(entries):
            first, latest = min(entry.id for entry in history), history[-1].id
            members = self._members[latest]
            units = self._units(members if len(members) == 2 else ()) or (slug_of("team", first),)
            team = Subject("team", (first,), names[latest] or self._names(members), units)
            self.teams |= {entry.id: team for entry in history}

    def player(self, pk: int) -> Subject | None:
        return self.players.get(self._after_merges(pk))

    def pair(self, first: int, second: int) -> Subject | None:
        ids = tuple(
            sorted({self._after_merges(first), self._after_merges(second)} & self.players.keys())
        )
        return Subject("pair", ids, self._names(ids), self._units(ids)) if len(ids) == 2 else None

    def entrant(self, pk: int) -> Subject | None:
        """The entrant's team or, where partners rotate, its player."""
        return self.teams.get(pk) or next(iter(self.members(pk)), None)

    def latest_entrant(self, who: Subject) -> int | None:
        """The id of a team's latest entrant or, where partners rotate, of a player's."""
        return next((pk for pk in reversed(self._members) if self.entrant(pk) == who), None)

    def members(self, entrant_id: int) -> list[Subject]:
        return [self.players[pk] for pk in self._members.get(entrant_id, ())]

    def rated_as(self, entrant_id: int) -> tuple[str, ...]:
        """The slugs that make up an entrant's rating: its players in that season, or its team."""
        members, team = self._members[entrant_id], self.teams.get(entrant_id)
        return (team.slug,) if team and len(members) < 2 else self._units(members)

    def find(self, slug: str) -> Subject | None:
        kind, *ids = slug.split("-")
        if not all(one.isdecimal() and len(one) < 20 for one in ids):
            return None
        match kind, [int(one) for one in ids]:
            case "player", [pk]:
                return self.player(pk)
            case "pair", [first, second]:
                return self.pair(first, second)
            case "team", [pk]:
                return self.entrant(pk)
        return None

    def lineup(self, name: str, seated: tuple[int, ...], *entrants: int | None) -> Lineup:
        """A side with no seats is credited to its entrants' players, if they make two."""
        ids = seated or tuple(pk for one in entrants if one for pk in self._members.get(one, ()))
        pair = self.pair(*ids) if len(ids) == 2 else None
        players = tuple(self.players[self._after_merges(pk)] for pk in ids) if pair else ()
        team = self.teams.get(entrants[0] or 0)
        name = name or " & ".join(who.name for who in players) or (team.name if team else "")
        return Lineup(name, players, pair, team)

    def _after_merges(self, pk: int) -> int:
        while pk in self._merged:
            pk = self._merged[pk]
        return pk

    def _names(self, ids: tuple[int, ...]) -> str:
        return " & ".join(self.players[pk].name for pk in ids)

    def _units(self, ids: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(slug_of("player", pk) for pk in ids)
