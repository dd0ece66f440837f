"""Schedules for rotating partners.

In a *whist tournament* everyone partners everyone once and opposes everyone twice. Every
schedule here is a first round, shifted around a circle of players. Where the players fill their
tables exactly, the last of them keeps their seat while the rest shift.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import gcd
from random import Random
from statistics import fmean

from seasons.engine.mixing import Table, Tally, mix, pair, partner_up, tables_of
from seasons.engine.round_robin import Round

# First rounds in which each distance occurs once between partners and twice between opponents.
WHIST = {
    4: (0, 1, 2, 3),
    5: (1, 4, 2, 3),
    8: (0, 7, 1, 3, 2, 6, 4, 5),
    9: (1, 2, 5, 7, 3, 6, 4, 8),
    12: (0, 2, 6, 10, 1, 9, 7, 11, 3, 8, 4, 5),
    13: (1, 4, 2, 8, 3, 12, 6, 11, 5, 7, 9, 10),
    16: (0, 5, 8, 9, 1, 14, 12, 15, 2, 10, 7, 11, 3, 6, 4, 13),
    17: (1, 3, 8, 9, 2, 13, 4, 16, 5, 12, 6, 10, 7, 15, 11, 14),
    20: (0, 6, 5, 9, 1, 18, 12, 19, 2, 7, 10, 17, 3, 14, 15, 16, 4, 13, 8, 11),
    21: (1, 4, 13, 15, 2, 11, 3, 7, 5, 6, 9, 20, 8, 16, 14, 19, 10, 17, 12, 18),
}
MOST_ROTATING = 100
_SWAPS_TO_TRY = 4000
_STRENGTH_STEPS = 20  # strengths closer than a twentieth of their range count as the same


def full_length(players: int) -> int:
    """How many rounds it takes to go once around the circle."""
    return players if players % 4 else players - 1


def rotation(players: Sequence[int], rounds: int | None = None) -> list[Round]:
    """Builds rounds in which no partners repeat within `full_length`, and byes are shared out."""
    size, length = len(players), full_length(len(players))
    # Byes sit side by side, so a stride of their number gives each player one before any has two.
    stride = size % 4 or 1
    laps = gcd(stride, length)
    full = [
        [_shifted(place, stride * step, size) for place in first]
        for first in ([list(WHIST[size])] if size in WHIST else _first_rounds(size, laps))
        for step in range(length // laps)
    ]
    seatings = [full[number % length].copy() for number in range(rounds or length)]
    if size not in WHIST or len(seatings) % length:
        mix(seatings, Tally(), _SWAPS_TO_TRY)
    return [_round([players[place] for place in seating], players) for seating in seatings]


def draw(
    present: Iterable[int],
    before: Iterable[Round] = (),
    strengths: Mapping[int, float] | None = None,
    tables: int | None = None,
) -> Round:
    """Draws one round for those present. Byes go to those who have had the fewest.

    It avoids old partners first and old opponents next. With `strengths`, even sides come before
    either, and a player who has none is treated as average.
    """
    before, players = list(before), sorted(present)
    byes = Counter(player for one in before for player in one.byes)
    Random(len(before)).shuffle(players)
    seats = 4 * min(len(players) // 4, tables or len(players))
    seating = sorted(players, key=byes.__getitem__)[len(players) - seats :]
    played = Tally(table for one in before for table in one.tables)
    mix(
        [seating],
        played,
        min(_SWAPS_TO_TRY, 150 * len(seating)),
        _rounded_strengths(seating, strengths or {}),
    )
    return _round(seating, players)


@dataclass(frozen=True)
class Balance:
    """The fewest and the most times that two players partner or oppose, and that one sits out."""

    partners: tuple[int, int]
    opponents: tuple[int, int]
    byes: tuple[int, int]

    def __str__(self) -> str:
        if self.partners == (1, 1) and self.opponents == (2, 2):
            mixed = "Everyone partners everyone once and opposes everyone twice."
        else:
            mixed = (
                f"Any two players are partners {_times_in_words(*self.partners)}"
                f" and opponents {_times_in_words(*self.opponents)}."
            )
        if not self.byes[1]:
            return f"{mixed} Nobody has a bye."
        return f"{mixed} Each player has a bye {_times_in_words(*self.byes)}."


def balance(players: Sequence[int], tables: Iterable[Table], byes: Iterable[int]) -> Balance:
    tally, sat_out = Tally(tables), Counter(byes)
    pairs = [pair(*two) for two in combinations(players, 2)]
    partners = [tally.partners[two] for two in pairs]
    opponents = [tally.opponents[two] for two in pairs]
    rests = [sat_out[player] for player in players]
    return Balance(*((min(counts), max(counts)) for counts in (partners, opponents, rests)))


def _shifted(place: int, by: int, size: int) -> int:
    if size == 9:  # no circle of nine works, so they stand three by three: Z3×Z3
        return (place // 3 + by // 3) % 3 * 3 + (place + by) % 3
    length = full_length(size)
    return place if place == length else (place + by) % length


def _first_rounds(size: int, laps: int) -> list[list[int]]:
    """Finds a first round for each lap. There are several laps if the stride skips some places."""
    length = full_length(size)

    @cache
    def kind(one: int, other: int) -> object:
        """Gives the same key to any two pairs that shifting turns into each other."""
        if length in (one, other):
            return "with the one who stays"
        return min((one % laps, (other - one) % length), (other % laps, (one - other) % length))

    seated = [[(lap + place) % size for place in range(size % 4, size)] for lap in range(laps)]
    seatings = partner_up(seated, kind)
    mix(seatings, Tally(kind=kind), _SWAPS_TO_TRY)
    return seatings


def _round(seating: Sequence[int], players: Iterable[int]) -> Round:
    return Round(tables_of(seating), tuple(sorted(set(players) - set(seating))))


def _rounded_strengths(players: Sequence[int], strengths: Mapping[int, float]) -> dict[int, int]:
    known = [strengths[player] for player in players if player in strengths]
    if len(set(known)) < 2:
        return {}
    grade, average = (max(known) - min(known)) / _STRENGTH_STEPS, fmean(known)
    return {player: round(strengths.get(player, average) / grade) for player in players}


def _times_in_words(fewest: int, most: int) -> str:
    said = {0: "never", 1: "once", 2: "twice"}.get(most, f"{most} times")
    if fewest == most:
        return said
    if not fewest:
        return f"at most {said}"
    return "once or twice" if most == 2 else f"{fewest} to {most} times"
