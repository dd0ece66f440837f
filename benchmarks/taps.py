"""The slowest tap while someone else's heavy request runs, as a multiple of an idle tap."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from itertools import cycle
from statistics import median

from benchmarks import seed
from benchmarks.scorecard import Scorecard
from benchmarks.server import Connection, Phone, Server
from benchmarks.sizes import Sizes

HANDS_BEFORE = 10
PAUSE_SECONDS = 0.01  # between taps, so that no longer stall goes unseen


@dataclass(frozen=True)
class Meanwhile:
    """What was measured during one heavy request."""

    worst_tap: float  # seconds
    idle_tap: float
    seconds: float
    memory_peak: int  # bytes, above what the server held before
    memory_kept: int


class Scorekeeper:
    """Sends four bids and a hand at one table after another, in a league of their own."""

    def __init__(self, server: Server, sizes: Sizes) -> None:
        self.server, self.sizes = server, sizes
        self.league = seed.League("At the tables")

    async def during(self, heavy: Callable[[], Awaitable[object]]) -> Meanwhile:
        taps = self._taps(await self._open_tables())
        gc.freeze()  # or this process's pauses would count as the server's
        idle = median([await anext(taps) for _ in range(self.sizes.idle_taps)])
        before = peak = self._memory()
        began, running = time.perf_counter(), asyncio.ensure_future(heavy())
        worst = 0.0
        while not running.done():
            worst, peak = max(worst, await anext(taps)), max(peak, self._memory())
        await running
        seconds = time.perf_counter() - began
        return Meanwhile(worst, idle, seconds, peak - before, self._memory() - before)

    async def _open_tables(self) -> list[Scorecard]:
        connection, cards = Connection(self.server), []
        for _ in range(self.sizes.batch):
            game = self.league.table(HANDS_BEFORE)
            cards.append(Scorecard(Phone(connection, self.league.secret_at(game, 0)), game))
            await cards[-1].catch_up(game.version)
        return cards

    async def _taps(self, cards: list[Scorecard]) -> AsyncIterator[float]:
        """Yields the seconds that each tap took, there and back."""
        positions = {card: (card.game.card.last_key, card.game.card.sheet) for card in cards}
        for card in cycle(cards):
            follows, sheet = positions[card]
            fields = seed.fields_of(hand := seed.next_hand(sheet))
            bids = [{"tapped": name, name: fields[name]} for name in fields if name != "split"]
            for route, sent in [*(("game_bid", bid) for bid in bids), ("game_score", fields)]:
                await asyncio.sleep(PAUSE_SECONDS)
                began = time.perf_counter()
                key = await card.send(route, follows, sent)
                yield time.perf_counter() - began
            positions[card] = key, sheet.after(hand)

    def _memory(self) -> int:
        return int(self.server.process.memory_info().rss)
