"""A guess at a sheet's columns, while it is being worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from transfer.sheets.columns import Column
from transfer.sheets.headings import PLAYERS, TEAMS, Holds


@dataclass
class Draft:
    """Columns are known by their place, from 0."""

    columns: Sequence[Column]
    holds: dict[int, Holds] = field(default_factory=dict)  # settled
    # Not settled yet: "team", "player", "score" or "labeled score", and the side if it is said.
    kinds: dict[int, tuple[str, int | None]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # reasons to ask, as sentences

    def of(self, *kinds: str) -> list[int]:
        return sorted(n for n, (kind, _) in self.kinds.items() if kind in kinds)

    def holding(self, *holds: Holds) -> list[int]:
        return sorted(n for n, what in self.holds.items() if what in holds)

    def at(self, places: Sequence[int]) -> list[Column]:
        return [self.columns[n] for n in places]

    def side(self, side: int) -> list[Column]:
        """The columns that name this side."""
        return self.at(self.holding(TEAMS[side]) or self.holding(PLAYERS[side]))

    @property
    def free(self) -> list[int]:
        """The columns that nothing is known about."""
        return [n for n in range(len(self.columns)) if n not in self.holds | self.kinds]

    @property
    def away_first(self) -> bool:
        names = self.holding(*TEAMS, *PLAYERS)
        return bool(names) and self.holds[names[0]] in (Holds.AWAY, Holds.AWAY_PLAYER)

    def deal(self, sides: dict[int, int | None], pair: tuple[Holds, Holds], each: int = 1) -> None:
        """Gives `each` columns to each side. Those with no side follow the order of the teams."""
        room = sorted([0, 1] * each, reverse=self.away_first)
        for n in sorted(sides, key=lambda n: (sides[n] is None, n)):
            if (side := room[0] if room and sides[n] is None else sides[n]) in room:
                self.holds[n] = pair[room.pop(room.index(side))]
