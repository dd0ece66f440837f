"""Everyone in a league who can have stats, by name and by slug."""

from players.models import League
from players.roster import name_key
from seasons.models import Entrant
from stats.games import Lineup, Subject, slug_of


class Roster:
    """Entrants in different seasons are one team if they share a name or, unnamed, players."""

    def __init__(self, league: League) -> None:
        everyone = list(league.players.values_list("pk", "name", "merged_into"))
        self.players = {
            pk: Subject("player", (pk,), name, (slug_of("player", pk),))
            for pk, name, merged_into in everyone
            if not merged_into
        }
        self._merged = {pk: merged_into for pk, _, merged_into in everyone if merged_into}
        self._members: dict[int, tuple[int, ...]] = {}
        self.teams: dict[int, Subject] = {}  # by entrant

        entrants = Entrant.objects.filter(season__league=league).order_by("pk")
        alike: dict[object, list[tuple[int, str]]] = {}
        for pk, name, *pair in entrants.values_list("pk", "team_name", "first", "second"):
            members = self._members[pk] = tuple(self._after_merges(one) for one in pair if one)
            if name or len(members) == 2:
                alike.setdefault(name_key(name) or frozenset(members), []).append((pk, name))
        for same in alike.values():
            (first, _), (latest, name) = same[0], same[-1]
            members = self._members[latest]
            units = self._units(members if len(members) == 2 else ()) or (slug_of("team", first),)
            team = Subject("team", (first,), name or self._names(members), units)
            self.teams |= {pk: team for pk, _ in same}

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
