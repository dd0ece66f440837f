"""A table's night: its games, its line, who could play next, and the runs of wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby

from django.db.models import Q

from common.keys import derived_key
from common.words import some
from players.roster import name_key
from scoring.models import Game, Table, WaitingPair
from scoring.queries.partners import new_partners
from scoring.results import Outcome, Status

LONG_LINE = 3  # pairs
SHORT_TARGET = 350
REMOVED_SHOWN = 30  # pairs
Names = tuple[str, ...]


@dataclass(frozen=True)
class Lineup:
    """One way to seat the next game."""

    label: str
    sides: tuple[Names, Names]
    called: tuple[WaitingPair, ...] = ()  # from the line

    @property
    def seats(self) -> list[str]:
        return [self.sides[seat % 2][seat // 2] for seat in range(4)]

    @property
    def match(self) -> str:
        return " vs. ".join(" & ".join(side) for side in self.sides)

    @property
    def id(self) -> str:
        """Identifies the lineup in a form, so that a stale page seats only the people it showed."""
        return derived_key(self.sides)


@dataclass(frozen=True)
class WinStreak:
    name: str
    wins: int


class Line:
    """The pairs waiting behind one of a table's games."""

    def __init__(self, table: Table, game: Game) -> None:
        self.table, self.game = table, game

    @classmethod
    def of(cls, table: Table) -> "Line":
        return cls(table, table.games.latest("pk"))

    @cached_property
    def pairs(self) -> list[WaitingPair]:
        return list(self.table.pairs.exclude(place=None).order_by("place"))

    @cached_property
    def removed(self) -> list[WaitingPair]:
        """The latest pairs removed during this game, unless a name is back in line."""
        waiting = name_keys([name for pair in self.pairs for name in pair.names])
        latest = self.table.pairs.exclude(removed_from=None).order_by("-pk")[:REMOVED_SHOWN]
        return [pair for pair in latest if not name_keys(pair.names) & waiting]

    @cached_property
    def next_game(self) -> Game | None:
        """The table's latest game, if that is later than this one."""
        return self.table.games.filter(pk__gt=self.game.pk).order_by("pk").last()

    @property
    def holding(self) -> Sequence[str]:
        """The names that are not free to wait in line: the four in play, or else the winners."""
        if self.game.status == Status.IN_PLAY:
            return self.game.names
        return winners_of(self.game)

    def free_pairs(self, games: Sequence[Game]) -> list[list[str]]:
        """Those of each side of these games who are neither at the table nor in line."""
        busy = name_keys([*self.holding, *(name for pair in self.pairs for name in pair.names)])
        sides = [game.names[side::2] for game in games for side in (0, 1)]
        free = ([name for name in side if name_key(name) not in busy] for side in sides)
        return list({name_keys(side): side for side in free if side}.values())

    @property
    def waiting(self) -> str:
        """Such as "2 pairs", or "3 players" if anyone is alone."""
        if all(pair.second for pair in self.pairs):
            return some(len(self.pairs), "pair") if self.pairs else "Nobody"
        return some(sum(len(pair.names) for pair in self.pairs), "player")

    @cached_property
    def lineups(self) -> list[Lineup]:
        """The ways to seat the next game, with the usual one first."""
        game = self.game
        if game.status == Status.IN_PLAY or self.next_game:
            return []
        sides = tuple(game.names[::2]), tuple(game.names[1::2])
        winner = game.card.result.winner if game.card.result else None
        if winner is None:
            ways = [self._seating("The next two pairs play", sides, None)]
        else:
            ways = [
                self._seating("Winners play the next pair", sides, winner),
                self._seating("Winners step down", sides, None)
                or self._seating("Winners step down", sides, 1 - winner),
            ]
        rematches = [Lineup("Rematch", sides), *([] if self.pairs else [with_new_partners(game)])]
        return [*self._cutting_in(sides, winner), *filter(None, ways), *rematches]

    @property
    def usual_target(self) -> int:
        return self.table.usual_target or self.game.card.rules.target

    @property
    def short_target(self) -> int | None:
        """A lower target score, offered when the line is long."""
        long = len(self.pairs) >= LONG_LINE and self.usual_target > SHORT_TARGET
        return SHORT_TARGET if long else None

    def _seating(self, label: str, sides: tuple[Names, Names], stays: int | None) -> Lineup | None:
        """A pair that shares a name with someone seated keeps its place for the game after."""
        taken = name_keys(sides[stays]) if stays is not None else frozenset()
        waiting = _paired_up([pair for pair in self.pairs if not name_keys(pair.names) & taken])
        free = [group for group in waiting if len(_names_of(group)) == 2]
        vacant = [side for side in (0, 1) if side != stays]
        if len(free) < len(vacant):
            return None
        called = dict(zip(vacant, free, strict=False))
        first, second = (_names_of(called.get(side, ())) or sides[side] for side in (0, 1))
        return Lineup(label, (first, second), tuple(chain(*called.values())))

    def _cutting_in(self, sides: tuple[Names, Names], winner: int | None) -> list[Lineup]:
        """If next is a player with no partner in line: one way for each loser's seat."""
        seated = name_keys(self.game.names)
        waiting = _paired_up([pair for pair in self.pairs if not name_keys(pair.names) & seated])
        if not waiting or len(names := _names_of(waiting[0])) == 2:
            return []
        lineups = []
        for out in self.game.names if winner is None else sides[1 - winner]:
            first, second = (tuple(names[0] if one == out else one for one in s) for s in sides)
            lineups.append(Lineup(f"{names[0]} takes {out}’s seat", (first, second), waiting[0]))
        return lineups


class Night:
    """A table's games, in order."""

    def __init__(self, table: Table) -> None:
        games = table.games.defer("snapshot").prefetch_related("seats__player")
        self.games = list(games.order_by("pk"))

    @property
    def finished(self) -> list[Game]:
        return [game for game in self.games if game.status == Status.FINISHED]

    @cached_property
    def longest_run(self) -> WinStreak | None:
        """The most games won in a row. Of equal runs, the first to get there holds it."""
        runs = []
        for winners, games in groupby(self.finished, key=lambda game: name_keys(winners_of(game))):
            if winners:
                won = list(games)
                runs.append(WinStreak(" & ".join(winners_of(won[-1])), len(won)))
        return max(runs, key=lambda run: run.wins, default=None)


def with_new_partners(game: Game) -> Lineup:
    names = tuple(new_partners(game))
    return Lineup("New partners", (names[::2], names[1::2]))


def game_after(game: Game) -> Game | None:
    """The game that follows one that is over. In a league it must be on the same night.

    There, failing a rematch or Next game, it is the same four's next game.
    """
    if game.status == Status.IN_PLAY:
        return None
    rematch = Game.objects.filter(key=game.rematch_key).first()
    if game.league is None:
        return rematch
    if not game.players:
        return None
    later = Q(played_at__gt=game.played_at) | Q(played_at=game.played_at, pk__gt=game.pk)
    games = game.league.games.filter(later)
    for player in game.players:
        games = games.filter(seats__player=player)
    again = rematch or games.order_by("played_at", "pk").first()
    night_of = game.league.night_of
    return again if again and night_of(again.played_at) == night_of(game.played_at) else None


def winners_of(game: Game) -> list[str]:
    outcomes = [game.outcome_0, game.outcome_1]
    return game.names[outcomes.index(Outcome.WIN) :: 2] if Outcome.WIN in outcomes else []


def _paired_up(line: Sequence[WaitingPair]) -> list[tuple[WaitingPair, ...]]:
    """The line in sides. Single players pair up in order, at the place of the first of them."""
    singles = [one for one in line if not one.second]
    partner = dict(zip(singles[::2], singles[1::2], strict=False))
    firsts = (one for one in line if one not in partner.values())
    return [(one, partner[one]) if one in partner else (one,) for one in firsts]


def _names_of(group: Sequence[WaitingPair]) -> Names:
    return tuple(name for one in group for name in one.names)


def name_keys(names: Sequence[str]) -> frozenset[str]:
    return frozenset(name_key(name) for name in names)
