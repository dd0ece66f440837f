"""Picks the next four at one table, so that sitting out, partners and opponents come around evenly.

A table is two partners, then their two opponents.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from seasons.engine.mixing import Tally

Table = tuple[int, ...]

# The best table now can force a repeat later, so a few plans are followed some games ahead.
_GAMES_AHEAD = 4
_PLANS_KEPT = 30
_MOST_CONSIDERED = 7  # of those who are equally due a seat


@lru_cache(maxsize=100)
def next_table(
    present: tuple[int, ...], tonight: tuple[Table, ...], earlier: tuple[Table, ...] = ()
) -> Table:
    """Seats four of those present. Games on `earlier` nights only break ties."""
    history = Tally(earlier)
    just_played = [_pairs(table) for table in tonight[-1:]]
    first_tables = [one for one in _fair_tables(present, tonight) if _pairs(one) not in just_played]
    first_tables.sort(key=lambda table: _cost(history, table))
    plans: list[tuple[int, tuple[Table, ...]]] = [(0, tonight)]
    for ahead in range(_GAMES_AHEAD):
        longer = []
        for cost, games in plans:
            tally = Tally(games)
            for table in _fair_tables(present, games) if ahead else first_tables:
                longer.append((cost + _cost(tally, table), (*games, table)))
        plans = sorted(longer, key=lambda plan: plan[0])[:_PLANS_KEPT]
    return plans[0][1][len(tonight)]


def _pairs(table: Table) -> set[frozenset[int]]:
    return {frozenset(table[:2]), frozenset(table[2:])}


def _cost(tally: Tally, table: Table) -> int:
    cost = tally.count(table, 1)
    tally.count(table, -1)
    return cost


def _fair_tables(present: Sequence[int], games: Sequence[Table]) -> Iterator[Table]:
    """Every seating of those who have played least, and then of those who just sat out."""
    played = Counter(player for table in games for player in table)

    def turn(player: int) -> tuple[int, bool]:
        # A latecomer is credited with a share of the games missed, or would play all night.
        missed = next((n for n, table in enumerate(games) if player in table), len(games))
        return played[player] + missed * 4 // len(present), any(player in t for t in games[-1:])

    turns = {player: turn(player) for player in present}
    last_in = sorted(turns.values())[3]
    seated = [player for player in present if turns[player] < last_in]
    tied = [player for player in present if turns[player] == last_in][:_MOST_CONSIDERED]
    for others in combinations(tied, 4 - len(seated)):
        a, b, c, d = *seated, *others
        yield from ((a, b, c, d), (a, c, b, d), (a, d, b, c))
