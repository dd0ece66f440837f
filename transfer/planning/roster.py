"""The entrants and players behind a sheet's names. Missing ones are made, but not saved."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from players.models import Player
from seasons.engine.identity import partners_in
from seasons.models import Entrant, Season
from transfer.models import Spelling
from transfer.planning.names import Names, key_of
from transfer.sheets.cells import fold, quoted
from transfer.sheets.limits import BadRow
from transfer.sheets.rows import Row, Side, within_limit

Sides = tuple[tuple[Entrant, ...], tuple[Entrant, ...]]  # two entrants each where partners rotate


@dataclass(frozen=True)
class Lineup:
    sides: Sides
    seats: tuple[Player, ...]  # four, clockwise, or none

    def flipped(self) -> "Lineup":
        seats = tuple(self.seats[seat ^ 1] for seat in range(len(self.seats)))
        return Lineup(self.sides[::-1], seats)


class Roster:
    """There is one object for each entrant and player, so `id` tells even unsaved ones apart."""

    def __init__(self, season: Season, rows: Sequence[Row], answers: Mapping[str, str]) -> None:
        self.season = season
        self.rotating = season.rotates
        self._load()
        self.guessed_players: set[str] = set()  # halves of a team's name that look like players
        self.usual: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        sides = [side for row in rows for side in row.sides]
        for side in sides:
            if side.players:
                self.usual[fold(side.team)][tuple(sorted(map(fold, side.players)))] += 1
        pairs = {side: self._pair_named(side) for side in set(sides)}
        met = {
            frozenset(two)
            for row in rows
            for names in ([s.team for s in row.sides], [p for s in row.sides for p in s.players])
            for two in combinations(map(fold, names), 2)
        }
        people = [name for side in sides for name in side.players or pairs[side]]
        people += [name for side, pair in pairs.items() for name in pair]
        self.players.learn(people, self._new_player, answers, met)
        teams = [side.team for side in sides if not (pairs[side] or self.rotating)]
        self.teams.learn(teams, self._new_team, answers, met)
        self.pairs = pairs

    def lineup(self, row: Row) -> Lineup:
        """Raises BadRow."""
        sides = self._entrants(row.sides[0]), self._entrants(row.sides[1])
        if len({id(one) for side in sides for one in side}) < 2 * len(sides[0]):
            raise BadRow(f"{row.sides[0].name} vs. {row.sides[1].name} has the same name twice.")
        home, away = (
            [self.players[name] for name in side.players]
            or [player for entrant in entrants for player in entrant.players]
            for side, entrants in zip(row.sides, sides, strict=True)
        )
        seated = len({id(player) for player in home + away}) == 4
        if not seated and all(side.players for side in row.sides):
            raise BadRow("A table seats four different players.")
        for entrant in sides[0] + sides[1]:
            if not entrant.pk:
                within_limit(entrant.team_name)
                entrant.division = entrant.division or row.division
        return Lineup(sides, (home[0], away[0], home[1], away[1]) if seated else ())

    def _load(self) -> None:
        league, season = self.season.league, self.season
        everyone = league.players.in_bulk() if league.pk else {}
        self.entrants = season.entrants.in_bulk() if season.pk else {}
        for entrant in self.entrants.values():
            entrant.first = everyone.get(entrant.first_id)
            entrant.second = everyone.get(entrant.second_id)
        self.by_players = {_who(one.players): one for one in self.entrants.values() if one.first}
        self.teams = Names("team", ((one.name, one) for one in self.entrants.values()))
        self.teams.elsewhere = self._teams_elsewhere(everyone)
        listed = [player for player in everyone.values() if not player.merged_into_id]
        self.players = Names("player", ((player.name, player) for player in listed))
        also = [(key_of(player.name), player.pk) for player in everyone.values()]
        spellings = Spelling.objects.filter(made_by__league=league.pk or 0).order_by("-pk")
        for key, entrant_id, player_id in spellings.values_list("key", "entrant", "player"):
            if entrant_id in self.entrants:
                self.teams.known.setdefault(key, self.entrants[entrant_id])
            elif player_id:
                also.append((key, player_id))
        for key, player_id in also:
            while survivor := everyone[player_id].merged_into_id:
                player_id = survivor
            self.players.known.setdefault(key, everyone[player_id])

    def _teams_elsewhere(self, players: Mapping[int, Player]) -> dict[str, str]:
        """The names of the league's teams that are not in this season, by key."""
        others = Entrant.objects.filter(season__league=self.season.league.pk or 0).exclude(
            team__in=[one.team_id for one in self.entrants.values() if one.team_id]
        )
        names = [
            name or f"{players[first]} & {players[second]}"
            for name, first, second in others.values_list("team_name", "first", "second")
            if name or (first and second)
        ]
        return {key_of(name): name for name in names if key_of(name) not in self.teams.known}

    def _pair_named(self, side: Side) -> tuple[str, ...]:
        """The two players that a side goes by, unless it goes by a team's name."""
        if not side.team:
            return side.players
        halves = partners_in(side.team)
        if self.rotating:
            return halves or side.players
        if self.teams.get(side.team):
            return ()
        seen = {name for pair in self.usual[fold(side.team)] for name in pair}
        if seen & set(map(fold, halves)):
            return halves
        if all(self.players.get(half) for half in halves):
            return halves
        if fold(side.team) in self.teams.elsewhere or not all(map(self.players.resembles, halves)):
            return ()
        self.guessed_players.update(map(fold, halves))
        return halves

    def _entrants(self, side: Side) -> tuple[Entrant, ...]:
        players = [self.players[within_limit(name)] for name in self.pairs[side]]
        if self.rotating and not players:
            raise BadRow(f"Partners rotate in this season, and {quoted(side.team)} is not a pair.")
        if self.rotating:
            return tuple(self._entrant_of([player]) for player in players)
        if not players:
            return (self.teams[side.team],)
        named = self.teams.get(side.name) if _who(players) not in self.by_players else None
        return (named or self._entrant_of(players),)

    def _entrant_of(self, players: list[Player]) -> Entrant:
        if _who(players) not in self.by_players:
            second = players[1] if players[1:] else None
            entrant = Entrant(season=self.season, first=players[0], second=second)
            self.by_players[_who(players)] = entrant
        return self.by_players[_who(players)]

    def _new_player(self, name: str) -> Player:
        return Player(league=self.season.league, name=name)

    def _new_team(self, name: str) -> Entrant:
        partners = [player for half in partners_in(name) if (player := self.players.get(half))]
        if len(partners) == 2 and not self.usual[fold(name)]:
            return self._entrant_of(partners)
        entrant = Entrant(season=self.season, team_name=name)
        for pair, _ in self.usual[fold(name)].most_common(1):
            entrant.first, entrant.second = map(self.players.get, pair)
        return entrant


def partners_rotate(rows: Sequence[Row]) -> bool:
    """Whether a sheet is of a season in which each player has their own row of the standings."""
    if said := {row.format for row in rows if row.format}:
        return any("rotat" in words for words in said)
    partners = defaultdict(set)
    for side in (side for row in rows for side in row.sides):
        if side.team:
            return False
        first, second = map(fold, side.players)
        partners[first].add(second)
        partners[second].add(first)
    pairs = sum(map(len, partners.values())) / 2
    return pairs >= len(partners) > 0  # two partners each, on average


def _who(players: Sequence[Player | None]) -> frozenset[int]:
    return frozenset(map(id, players))
