"""A hall full of tables, each scoring a hand a minute, with every phone following along."""

import asyncio
import gc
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
from benchmarks.sizes import Sizes
from common.keys import new_key
from scoring.models import Game

KEEPER_WAITS = 0.25  # seconds, for its own reply to bring the card
HANDS_BEFORE = 13
TABLES_A_LEAGUE = 15
STEPS = ("bid0", "bid1", "bid2", "bid3", "books", "score")  # evenly spaced through a hand
GRACE = 5  # seconds for the last card to reach its watchers


@dataclass
class Table:
    game: Game  # as the night began
    keeper: Phone
    watchers: list[Phone]
    shown: dict[Phone, int] = field(default_factory=dict)  # the version on each phone
    taps: dict[int, float] = field(default_factory=dict)  # when each version was asked for
    scored: list[str] = field(default_factory=list)

    def url(self, route: str) -> str:
        return reverse(route, args=[self.game.key])

    @property
    def behind(self) -> list[Phone]:
        return [one for one in self.watchers if self.shown[one] < max(self.taps, default=0)]


class Night:
    def __init__(self, server: Server, sizes: Sizes) -> None:
        self.server, self.sizes = server, sizes
        self.threads = self.memory = 0
        self.delays: list[float] = []
        self.errors: list[str] = []
        self.streams: list[asyncio.Task[None]] = []
        self.tables = []
        for number in range(sizes.tables):
            if number % TABLES_A_LEAGUE == 0:
                league = seed.League("In the hall")
            game = league.table(HANDS_BEFORE)
            seats = [0, *(1 + watcher % 3 for watcher in range(sizes.watchers))]
            keeper, *watchers = (Phone(server, league.secret_at(game, seat)) for seat in seats)
            self.tables.append(Table(game, keeper, watchers))

    async def play(self) -> None:
        """The streams stay open afterwards, for the server to be stopped under them."""
        gauge = asyncio.create_task(self._gauge())
        for table in self.tables:
            for phone in (table.keeper, *table.watchers):
                await self._open(table, phone)
        gc.freeze()  # or this process's pauses would count as the server's
        dice = random.Random(13)
        play = (self._keep_score(table, dice.uniform(0, len(STEPS))) for table in self.tables)
        outcomes = await asyncio.gather(*play, return_exceptions=True)
        deadline = time.perf_counter() + GRACE
        while any(table.behind for table in self.tables) and time.perf_counter() < deadline:
            await asyncio.sleep(0.1)
        gauge.cancel()
        self.errors = [
            *(f"A scorekeeper was stopped by {error!r}" for error in outcomes if error),
            *(f"A stream ended: {one.exception()!r}" for one in self.streams if one.done()),
            *("A watcher was left behind" for table in self.tables for _ in table.behind),
        ]

    def lost_hands(self) -> int:
        """Against what the scorekeepers were told was saved."""
        lost = 0
        for table in self.tables:
            entries = Game.objects.get(pk=table.game.pk).card.entries[HANDS_BEFORE:]
            lost += len({entry.key for entry in entries} ^ set(table.scored))
        return lost

    async def _gauge(self) -> None:
        while True:
            self.threads = max(self.threads, self.server.process.num_threads())
            self.memory = max(self.memory, self.server.process.memory_info().rss)
            await asyncio.sleep(0.25)

    async def _open(self, table: Table, phone: Phone) -> None:
        page = (await phone.get(table.url("game"))).text
        table.shown[phone] = table.game.version
        live = unescape(re.findall(r'data-url="(/live/[^"]+)"', page)[0])
        line = await phone.listen(f"{live}stream")
        self.streams.append(asyncio.create_task(self._follow(table, phone, *line)))

    async def _follow(
        self, table: Table, phone: Phone, stream: asyncio.StreamReader, line: asyncio.StreamWriter
    ) -> None:
        """As the page's script does, the scorekeeper's included."""
        try:
            async for text in stream:
                if not text.startswith(b"data:"):
                    continue
                if phone is table.keeper:
                    await asyncio.sleep(KEEPER_WAITS)
                if int(text[5:]) > (shown := table.shown[phone]):
                    now = int((await phone.get(table.url("game_card"))).headers["version"])
                    arrived, table.shown[phone] = time.perf_counter(), now
                    if phone is not table.keeper:
                        self.delays += [arrived - table.taps[v + 1] for v in range(shown, now)]
        finally:
            line.close()

    async def _keep_score(self, table: Table, phase: float) -> None:
        """Each table starts at its own point in a hand, so the hall is as busy throughout."""
        pause, began = self.sizes.seconds_a_hand / len(STEPS), time.perf_counter()
        follows, sheet = table.game.card.last_key, table.game.card.sheet
        hand = seed.next_hand(sheet)
        for count in range(self.sizes.hands * len(STEPS)):
            await asyncio.sleep(began + (count + phase % 1) * pause - time.perf_counter())
            step, fields = STEPS[(count + int(phase)) % len(STEPS)], seed.fields_of(hand)
            if step == "books":
                await table.keeper.get(f"{table.url('game_sums')}?{urlencode(fields)}")
            elif step == "score":
                follows = await self._tap(table, "game_score", follows, fields)
                table.scored.append(follows)
                hand = seed.next_hand(sheet := sheet.after(hand))
            else:
                await self._tap(table, "game_bid", follows, {"tapped": step, step: fields[step]})

    async def _tap(self, table: Table, route: str, follows: str, fields: dict[str, object]) -> str:
        table.taps[table.game.version + len(table.taps) + 1] = time.perf_counter()
        sending = {"request_key": new_key(), "follows": follows}
        reply = json.loads((await table.keeper.post(table.url(route), **sending, **fields)).text)
        table.shown[table.keeper] = reply["version"]
        return str(reply["hand"])
