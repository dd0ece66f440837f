"""Plays a bracket on a number of tables, to find when each match would be played.

A free table goes to the ready match with the longest road ahead, as it does at the desk.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from heapq import heapify, heappop, heappush

from seasons.engine.knockout import Knockout, Spot


def waves(
    bracket: Knockout, tables: int, *, done: Collection[Spot] = (), playing: Collection[Spot] = ()
) -> dict[Spot, int]:
    """The wave, from 1, of each match that is not `done`, if all take equally long."""
    return finish_times(bracket, tables, lambda _: 1, done=done, playing=dict.fromkeys(playing, 1))


def finish_times(
    bracket: Knockout,
    tables: int,
    length: Callable[[Spot], int],
    *,
    done: Collection[Spot] = (),
    playing: Mapping[Spot, int] | None = None,
) -> dict[Spot, int]:
    """How long from now each match that is not `done` would end, in the unit of `length`.

    `playing` has the time left in each match that is at a table. A reset final counts as needed.
    """
    if tables < 1:
        raise ValueError("A bracket needs at least 1 table.")
    ends, done = dict(playing or {}), set(done)
    waits_for = {
        spot: set(pairing.feeders) - done
        for spot, pairing in bracket.pairings.items()
        if spot not in done and spot not in ends
    }
    feeds = defaultdict(list)
    for spot, feeders in waits_for.items():
        for feeder in feeders:
            feeds[feeder].append(spot)
    ready = [(bracket.priority[spot], spot) for spot, feeders in waits_for.items() if not feeders]
    at_tables = [(end, spot) for spot, end in ends.items()]
    heapify(ready)
    heapify(at_tables)
    now = 0
    while ready or at_tables:
        while ready and len(at_tables) < tables:
            _, spot = heappop(ready)
            ends[spot] = now + length(spot)
            heappush(at_tables, (ends[spot], spot))
        now = at_tables[0][0]
        while at_tables and at_tables[0][0] == now:
            _, ended = heappop(at_tables)
            for spot in feeds[ended]:
                waits_for[spot].remove(ended)
                if not waits_for[spot]:
                    heappush(ready, (bracket.priority[spot], spot))
    return ends
