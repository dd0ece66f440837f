"""The blank bracket of a knockout: which matches there are, and where each gets its teams.

A match is named by its spot: its round (from 1) and its slot (from 0, top to bottom). A match only
feeds later rounds, so sorted spots are an order of play. In each round the winners' side has the
first slots, and the losers' side or the third-place game has those that follow.
"""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

MOST_TEAMS = 128

Spot = tuple[int, int]


class Side(StrEnum):
    WINNERS = "winners"  # in single elimination, every match but the one for third place
    LOSERS = "losers"
    FINALS = "finals"  # of double elimination: the final and its reset
    THIRD_PLACE = "third_place"


class Source(NamedTuple):
    """Where a match gets one team: a seed (from 1), or the winner or loser of an earlier match."""

    seed: int | None = None
    spot: Spot | None = None
    loser: bool = False


class Place(NamedTuple):
    """A final place. Teams that go out in the same round share a range."""

    first: int
    last: int

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


@dataclass(frozen=True)
class Pairing:
    """A match that is really played. A team with a bye goes straight to its next one."""

    spot: Spot
    number: int  # from 1, in the order of the spots
    side: Side
    sources: tuple[Source, Source]
    if_needed: bool = False  # the reset final, played if the final is its loser's first loss

    @cached_property
    def feeders(self) -> tuple[Spot, ...]:
        return tuple(source.spot for source in self.sources if source.spot)


@dataclass(frozen=True)
class Knockout:
    """A blank bracket. Get one from `knockout`, which builds each only once."""

    size: int
    double: bool
    pairings: dict[Spot, Pairing]  # in the order of their numbers
    columns: dict[Side, list[list[Spot]]]  # each side's rounds, with the spots of byes too

    @property
    def rounds(self) -> int:
        """How many rounds there are up to the final, without its reset."""
        return rounds_for(self.size) * (2 if self.double else 1)

    @property
    def final(self) -> Spot:
        return self.rounds, 0

    @property
    def reset(self) -> Spot | None:
        spot = self.rounds + 1, 0
        return spot if spot in self.pairings else None

    @cached_property
    def next_match(self) -> dict[Source, Spot]:
        """Where each seed, winner or loser plays next. One that is out or done has no entry."""
        return {source: spot for spot, one in self.pairings.items() for source in one.sources}

    @cached_property
    def road(self) -> dict[Spot, int]:
        """The longest chain of matches from each to the end of the bracket, counting itself."""
        road = dict.fromkeys(self.pairings, 1)
        for spot, pairing in reversed(self.pairings.items()):
            for feeder in pairing.feeders:
                road[feeder] = max(road[feeder], road[spot] + 1)
        return road

    @cached_property
    def priority(self) -> dict[Spot, int]:
        """Each match's turn for a free table, from 0: the longest road ahead goes first."""
        in_turn = sorted(self.pairings, key=lambda spot: (-self.road[spot], spot))
        return {spot: turn for turn, spot in enumerate(in_turn)}

    @cached_property
    def loser_places(self) -> dict[Spot, Place]:
        """The place of each match's loser, where losing puts a team out before the final."""
        last_chances = [
            spot
            for spot in self.pairings
            if spot[0] < self.rounds and Source(spot=spot, loser=True) not in self.next_match
        ]
        left, places = self.size, {}
        for number, out in Counter(number for number, _ in last_chances).items():
            places[number] = Place(left - out + 1, left)
            left -= out
        return {spot: places[spot[0]] for spot in last_chances}

    @cached_property
    def names(self) -> dict[Spot, str]:
        """The name of each match's round."""
        losers = sorted({s[0] for s, one in self.pairings.items() if one.side == Side.LOSERS})
        return {spot: self._name(one, losers) for spot, one in self.pairings.items()}

    def _name(self, pairing: Pairing, losers_rounds: list[int]) -> str:
        number = pairing.spot[0]
        match pairing.side:
            case Side.THIRD_PLACE:
                return "Third place"
            case Side.FINALS:
                return "Reset final" if pairing.if_needed else "Final"
            case Side.LOSERS if number == losers_rounds[-1]:
                return "Losers’ final"
            case Side.LOSERS:
                return f"Losers’ round {losers_rounds.index(number) + 1}"
        to_go = rounds_for(self.size) - number
        name = {0: "final", 1: "semifinal", 2: "quarterfinal"}.get(to_go, f"round {number}")
        return f"Winners’ {name}" if self.double else name.capitalize()


def rounds_for(size: int) -> int:
    """The rounds of single elimination, which are also those of a winners' side."""
    return (size - 1).bit_length()


def seed_lines(size: int) -> list[int]:
    """The first round's seeds from top to bottom. A seed past `size` is its opponent's bye."""
    lines = [1]
    for _ in range(rounds_for(size)):  # each meets its mirror, so the top two meet last
        lines = [seed for line in lines for seed in (line, 2 * len(lines) + 1 - line)]
    return lines


@lru_cache(maxsize=64)
def knockout(
    size: int, *, double: bool = False, third_place: bool = False, reset: bool = False
) -> Knockout:
    """The blank bracket. `third_place` is for single elimination, and `reset` for double."""
    if size < 2:
        raise ValueError("A bracket needs at least 2 teams.")
    builder, last = _Builder(), rounds_for(size)
    alive = [Source(seed) if seed <= size else None for seed in seed_lines(size)]
    dropped: list[_Line] = []  # the losers of each round of the winners' side
    for number in range(1, last + 1):
        alive, losers = builder.play(number, Side.WINNERS, alive[::2], alive[1::2])
        dropped.append(losers)
    if double:
        survivor = _play_losers_side(builder, dropped)
        winner, loser = builder.play(2 * last, Side.FINALS, alive, survivor)
        if reset:
            builder.play(2 * last + 1, Side.FINALS, loser, winner)
    elif third_place and size >= 4:
        builder.play(last, Side.THIRD_PLACE, dropped[-2][:1], dropped[-2][1:])
    pairings = {
        spot: Pairing(spot, number, side, sources, if_needed=spot[0] > 2 * last)
        for number, (spot, (side, sources)) in enumerate(sorted(builder.matches.items()), 1)
    }
    return Knockout(size, double, pairings, builder.columns)


_Line = list[Source | None]  # teams from top to bottom, with None where a bye leaves a gap


class _Builder:
    def __init__(self) -> None:
        self.matches: dict[Spot, tuple[Side, tuple[Source, Source]]] = {}
        self.columns: dict[Side, list[list[Spot]]] = {}
        self.slots_used: Counter[int] = Counter()

    def play(self, number: int, side: Side, homes: _Line, aways: _Line) -> tuple[_Line, _Line]:
        """Adds these matches to a round, and gives their winners and their losers."""
        winners: _Line = []
        losers: _Line = []
        self.columns.setdefault(side, []).append([])
        for home, away in zip(homes, aways, strict=True):
            spot = number, self.slots_used[number]
            self.slots_used[number] += 1
            self.columns[side][-1].append(spot)
            if home and away:
                self.matches[spot] = side, (home, away)
            winners.append(Source(spot=spot) if home and away else home or away)
            losers.append(Source(spot=spot, loser=True) if home and away else None)
        return winners, losers


def _play_losers_side(builder: _Builder, dropped: list[_Line]) -> _Line:
    """By turns the survivors play each other, and then the next losers from the winners' side."""
    alive = dropped[0]
    for turn, losers in enumerate(dropped[1:], 1):
        alive, _ = builder.play(2 * turn, Side.LOSERS, alive[::2], alive[1::2])
        alive, _ = builder.play(2 * turn + 1, Side.LOSERS, _crossed_over(losers, turn), alive)
    return alive


def _crossed_over(losers: _Line, turn: int) -> _Line:
    """Moves a round's losers as far as possible from the teams that they have already beaten.

    Each round swaps a different set of halves, quarters and eighths of the bracket: the bits of
    `turn`, lowest first. Two rounds' losers from one region then stay apart until those merge.
    """
    swaps = sum(len(losers) >> (bit + 1) for bit in range(turn.bit_length()) if turn >> bit & 1)
    return [losers[slot ^ swaps] for slot in range(len(losers))]
