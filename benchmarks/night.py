"""A hall full of tables, each scoring a hand a minute, with every phone following along."""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks import seed
from benchmarks.server import Phone, Server
from players.keys import new_key
from scoring.models import Game

TABLES = 200
WATCHERS = 5
HANDS = 2  # at one a minute
HANDS_BEFORE = 10
TAP_EVERY = 60 / 6  # four bids, the books, and Score hand


@dataclass
class Table:
    game: Game
    keeper: Phone
    watchers: list[Phone]
    taps: dict[int, float] = field(default_factory=dict)  # when each version was asked for
    scored: list[str] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)

    def url(self, route: str) -> str:
        return reverse(route, args=[self.game.key])


class Night:
    def __init__(self, server: Server) -> None:
        self.server, self.errors = server, 0
        self.threads = self.memory = 0
        self.streams: list[asyncio.Task[None]] = []
        leagues = [seed.League(f"Hall {number}") for number in range(10)]
        self.tables = []
        for number in range(TABLES):
            league = leagues[number % len(leagues)]
            game = league.table(HANDS_BEFORE)
            seats = [0, *(1 + watcher % 3 for watcher in range(WATCHERS))]
            keeper, *watchers = (Phone(server, league.secret_at(game, seat)) for seat in seats)
            self.tables.append(Table(game, keeper, watchers))

    async def play(self) -> None:
        """The streams stay open afterwards, for the server to be stopped under them."""
        gauge = asyncio.create_task(self._gauge())
        for table in self.tables:
            for phone in (table.keeper, *table.watchers):
                await self._open(table, phone)
        dice = random.Random(13)
        play = (self._keep_score(table, dice.uniform(0, 60)) for table in self.tables)
        outcomes = await asyncio.gather(*play, return_exceptions=True)
        await asyncio.sleep(2)
        gauge.cancel()
        self.errors = sum(map(bool, outcomes)) + sum(stream.done() for stream in self.streams)
        self.errors += sum(len(t.taps) * WATCHERS - len(t.delays) for t in self.tables)

    @property
    def delays(self) -> list[float]:
        return [delay for table in self.tables for delay in table.delays]

    def lost_hands(self) -> int:
        lost = 0
        for table in self.tables:
            stored = [entry.key for entry in Game.objects.get(pk=table.game.pk).card.entries]
            lost += HANDS - sum(stored.count(key) == 1 for key in table.scored)
        return lost

    async def _gauge(self) -> None:
        while True:
            self.threads = max(self.threads, self.server.process.num_threads())
            self.memory = max(self.memory, self.server.process.memory_info().rss)
            await asyncio.sleep(0.5)

    async def _open(self, table: Table, phone: Phone) -> None:
        page = (await phone.get(table.url("game"))).text
        live = unescape(re.findall(r'data-url="(/live/[^"]+)"', page)[0])
        line = await phone.listen(f"{live}stream")
        self.streams.append(asyncio.create_task(self._follow(table, phone, *line)))

    async def _follow(
        self, table: Table, phone: Phone, stream: asyncio.StreamReader, line: asyncio.StreamWriter
    ) -> None:
        shown = table.game.version
        try:
            async for text in stream:
                if not text.startswith(b"data:") or phone is table.keeper or int(text[5:]) <= shown:
                    continue
                now = int((await phone.get(table.url("game_card"))).headers["version"])
                arrived = time.perf_counter()
                table.delays += [arrived - table.taps[v] for v in range(shown + 1, now + 1)]
                shown = now
        finally:
            line.close()

    async def _keep_score(self, table: Table, wait: float) -> None:
        await asyncio.sleep(wait)
        follows = table.game.card.last_key
        for _ in range(HANDS):
            hand = seed.fields_of(seed.random_hand())
            for name in list(hand)[:4]:
                await self._tap(table, "game_bid", follows, {"tapped": name, name: hand[name]})
                await asyncio.sleep(TAP_EVERY)
            await table.keeper.get(f"{table.url('game_sums')}?{urlencode(hand)}")
            await asyncio.sleep(TAP_EVERY)
            follows = await self._tap(table, "game_score", follows, hand)
            table.scored.append(follows)
            await asyncio.sleep(TAP_EVERY)

    async def _tap(self, table: Table, route: str, follows: str, fields: dict[str, object]) -> str:
        table.taps[table.game.version + len(table.taps) + 1] = time.perf_counter()
        sending = {"request_key": new_key(), "follows": follows}
        reply = await table.keeper.post(table.url(route), **sending, **fields)
        return str(json.loads(reply.text)["hand"])
