"""Finished games, reduced to what stats need: who played on each side, and the result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from scoring.engine import Pair

Kind = Literal["player", "pair", "team"]
Mark = Literal["W", "L", "D"]
BOTH_CHAIRS = (0, 1)
LATEST_GAMES = 5


def slug_of(kind: Kind, *ids: int) -> str:
    return "-".join([kind, *map(str, ids)])


class Subject(NamedTuple):
    """Whoever a stat is about: a player, a partnership or a team."""

    kind: Kind
    ids: tuple[int, ...]  # of the players, or of the team's first entrant
    name: str
    rated_as: tuple[str, ...]  # the slugs whose ratings make up its own

    @property
    def slug(self) -> str:
        return slug_of(self.kind, *self.ids)

    @property
    def rated_alone(self) -> bool:
        """Whether it has a rating of its own, as a player or a team with no players does."""
        return self.rated_as == (self.slug,)


class Lineup(NamedTuple):
    """One side of a table."""

    name: str
    players: tuple[Subject, ...]  # by chair: two, or none
    pair: Subject | None
    team: Subject | None

    @property
    def people(self) -> tuple[Subject, ...]:
        """Its players, or else its team."""
        return self.players or ((self.team,) if self.team else ())


class FinishedGame(NamedTuple):
    pk: int
    key: str
    version: int
    night: date
    season_id: int | None
    lineups: tuple[Lineup, Lineup]
    seated: bool  # otherwise nobody knows which player had which chair
    winner: int | None
    points: Pair | None

    @property
    def margin(self) -> int | None:
        """The winner's margin. It is negative if the side ahead lost, as by a set limit."""
        side = self.winner or 0
        return self.points[side] - self.points[1 - side] if self.points else None

    @property
    def sides(self) -> list["Outing"]:
        """The game from each side, the winner's first."""
        return Outing(self, self.winner or 0).both


class Outing(NamedTuple):
    """A game as one side played it. `chairs` (0, 1 or both) says which partners count."""

    game: FinishedGame
    side: int
    chairs: tuple[int, ...] = BOTH_CHAIRS

    @property
    def both(self) -> list["Outing"]:
        """This side, then the other."""
        return [self, Outing(self.game, 1 - self.side)]

    @property
    def us(self) -> Lineup:
        return self.game.lineups[self.side]

    @property
    def them(self) -> Lineup:
        return self.game.lineups[1 - self.side]

    @property
    def mark(self) -> Mark:
        if self.game.winner is None:
            return "D"
        return "W" if self.game.winner == self.side else "L"

    @property
    def points(self) -> int | None:
        return self.game.points[self.side] if self.game.points else None

    @property
    def margin(self) -> int | None:
        points = self.game.points
        return points[self.side] - points[1 - self.side] if points else None


def outings_of(
    who: Subject, games: Iterable[FinishedGame], against: Subject | None
) -> list[Outing]:
    found = []
    for game in games:
        for side, lineup in enumerate(game.lineups):
            if _played_on(who, lineup) and (
                not against or _played_on(against, game.lineups[1 - side])
            ):
                found.append(_outing(who, game, side))
    return found


def outings_by_subject(kind: Kind, games: Iterable[FinishedGame]) -> dict[Subject, list[Outing]]:
    found: dict[Subject, list[Outing]] = {}
    for game in games:
        for side, lineup in enumerate(game.lineups):
            for who in lineup.players if kind == "player" else (getattr(lineup, kind),):
                if who:
                    found.setdefault(who, []).append(_outing(who, game, side))
    return found


def _played_on(who: Subject, lineup: Lineup) -> bool:
    return who in lineup.players or who in (lineup.pair, lineup.team)


def _outing(who: Subject, game: FinishedGame, side: int) -> Outing:
    if who.kind != "player":
        return Outing(game, side)
    return Outing(game, side, (game.lineups[side].players.index(who),) if game.seated else ())


@dataclass(frozen=True)
class Record:
    """The wins, losses, margins and streaks of some outings, given in the order played."""

    outings: Sequence[Outing]

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}" + (f"–{self.draws}" if self.draws else "")

    @cached_property
    def _marks(self) -> list[Mark]:
        return [outing.mark for outing in self.outings]

    @property
    def games(self) -> int:
        return len(self.outings)

    @property
    def latest(self) -> Sequence[Outing]:
        """The last few outings, latest first."""
        return self.outings[-LATEST_GAMES:][::-1]

    @property
    def wins(self) -> int:
        return self._marks.count("W")

    @property
    def losses(self) -> int:
        return self._marks.count("L")

    @property
    def draws(self) -> int:
        return self._marks.count("D")

    @property
    def share(self) -> float | None:
        """The share of games won. A tie counts as half a win."""
        return (self.wins + self.draws / 2) / self.games if self.games else None

    @cached_property
    def scored(self) -> list[Outing]:
        return [outing for outing in self.outings if outing.game.points]

    @property
    def margin(self) -> float | None:
        margins = [outing.margin or 0 for outing in self.scored]
        return sum(margins) / len(margins) if margins else None

    @cached_property
    def _runs(self) -> list[list[Outing]]:
        return [list(run) for _, run in groupby(self.outings, lambda outing: outing.mark)]

    @property
    def streak(self) -> list[Outing]:
        return self._runs[-1] if self._runs else []

    @property
    def best_streak(self) -> list[Outing]:
        return max((run for run in self._runs if run[0].mark == "W"), key=len, default=[])

    @property
    def worst_streak(self) -> list[Outing]:
        return max((run for run in self._runs if run[0].mark == "L"), key=len, default=[])

    def with_each_partner(self) -> list[tuple[Subject, "Record"]]:
        """This record, split by partnership."""
        return _records_by_subject((outing.us.pair, outing) for outing in self.outings)

    def against_each(self, kind: Kind) -> list[tuple[Subject, "Record"]]:
        """This record, split by opponents of this kind, or of another kind if a side has none."""

        def opponents(them: Lineup) -> Sequence[Subject | None]:
            if kind == "player":
                return them.people
            return [them.pair or them.team] if kind == "pair" else [them.team or them.pair]

        return _records_by_subject(
            (who, one) for one in self.outings for who in opponents(one.them)
        )


def _records_by_subject(
    tagged: Iterable[tuple[Subject | None, Outing]],
) -> list[tuple[Subject, Record]]:
    groups: dict[Subject, list[Outing]] = {}
    for who, outing in tagged:
        if who:
            groups.setdefault(who, []).append(outing)
    records = [(who, Record(outings)) for who, outings in groups.items()]
    return sorted(records, key=lambda row: (-row[1].games, -row[1].wins, row[0].name))
