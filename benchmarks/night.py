"""A hall full of tables, each scoring a hand a minute, with every phone following along."""

import asyncio
import gc
import random
import time
from dataclasses import dataclass, field

from benchmarks import seed
from benchmarks.scorecard import Scorecard
from benchmarks.server import Connection, Phone, Server, Streams
from benchmarks.sizes import Sizes
from scoring.models import Game

HANDS_BEFORE = 13
TABLES_PER_LEAGUE = 15
STEPS = ("bid0", "bid1", "bid2", "bid3", "books", "score")  # evenly spaced through a hand
GRACE_SECONDS = 5  # for the last card to reach its watchers


@dataclass
class Table:
    game: Game  # as the night began
    keeper: Scorecard
    watchers: list[Scorecard]
    tapped_at: dict[int, float] = field(default_factory=dict)  # by the version that the tap makes
    scored: list[str] = field(default_factory=list)

    @property
    def behind(self) -> list[Scorecard]:
        return [card for card in self.watchers if card.version < max(self.tapped_at, default=0)]

    async def tap(self, route: str, follows: str, fields: dict[str, object]) -> str:
        self.tapped_at[self.game.version + len(self.tapped_at) + 1] = time.perf_counter()
        return await self.keeper.send(route, follows, fields)


class Night:
    def __init__(self, server: Server, sizes: Sizes) -> None:
        self.server, self.sizes = server, sizes
        self.threads = self.memory = 0
        self.delays: list[float] = []
        self.errors: list[str] = []
        self.streams: list[asyncio.Task[None]] = []
        self.tables = []
        for number in range(sizes.tables):
            if number % TABLES_PER_LEAGUE == 0:
                league = seed.League("In the hall")
            game = league.table(HANDS_BEFORE)
            seats = [0, *(1 + watcher % 3 for watcher in range(sizes.watchers))]
            phones = (Phone(Connection(server), league.secret_at(game, seat)) for seat in seats)
            keeper, *watchers = (Scorecard(phone, game) for phone in phones)
            self.tables.append(Table(game, keeper, watchers))

    async def play(self) -> None:
        """Plays every table. Leaves the streams open, so that stopping can be timed with them."""
        tracking = asyncio.create_task(self._track_peaks())
        for table in self.tables:
            for card in (table.keeper, *table.watchers):
                stream = await card.phone.open_stream(await card.open())
                self.streams.append(asyncio.create_task(self._follow(table, card, stream)))
        gc.freeze()  # or this process's pauses would count as the server's
        rng = random.Random(13)
        play = (self._keep_score(table, rng.uniform(0, len(STEPS))) for table in self.tables)
        outcomes = await asyncio.gather(*play, return_exceptions=True)
        deadline = time.perf_counter() + GRACE_SECONDS
        while any(table.behind for table in self.tables) and time.perf_counter() < deadline:
            await asyncio.sleep(0.1)
        tracking.cancel()
        self.errors = [
            *(f"A scorekeeper was stopped by {error!r}" for error in outcomes if error),
            *(f"A stream ended: {one.exception()!r}" for one in self.streams if one.done()),
            *("A watcher was left behind" for table in self.tables for _ in table.behind),
        ]

    def lost_hands(self) -> int:
        """Counts the differences between the stored hands and those reported as saved."""
        lost = 0
        for table in self.tables:
            entries = Game.objects.get(pk=table.game.pk).card.entries[HANDS_BEFORE:]
            lost += len({entry.key for entry in entries} ^ set(table.scored))
        return lost

    async def _track_peaks(self) -> None:
        while True:
            self.threads = max(self.threads, self.server.process.num_threads())
            self.memory = max(self.memory, self.server.process.memory_info().rss)
            await asyncio.sleep(0.25)

    async def _follow(self, table: Table, card: Scorecard, stream: Streams) -> None:
        """Updates the card at each event, and records how long each tap took to reach it."""
        reader, writer = stream
        try:
            async for line in reader:
                if line.startswith(b"data:"):
                    before = card.version
                    await card.catch_up(int(line[5:]))
                    if card is not table.keeper:
                        now, versions = time.perf_counter(), range(before + 1, card.version + 1)
                        self.delays += [now - table.tapped_at[version] for version in versions]
        finally:
            writer.close()

    async def _keep_score(self, table: Table, phase: float) -> None:
        """`phase` is where in a hand this table starts, so that the load is even."""
        pause, began = self.sizes.seconds_per_hand / len(STEPS), time.perf_counter()
        follows, sheet = table.game.card.last_key, table.game.card.sheet
        hand = seed.next_hand(sheet)
        for count in range(self.sizes.hands * len(STEPS)):
            await asyncio.sleep(began + (count + phase % 1) * pause - time.perf_counter())
            step, fields = STEPS[(count + int(phase)) % len(STEPS)], seed.fields_of(hand)
            if step == "books":
                await table.keeper.preview(fields)
            elif step == "score":
                follows = await table.tap("game_score", follows, fields)
                table.scored.append(follows)
                hand = seed.next_hand(sheet := sheet.after(hand))
            else:
                await table.tap("game_bid", follows, {"tapped": step, step: fields[step]})
