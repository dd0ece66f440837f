"""The server's CPU time for one request of each kind, as a multiple of a bare view's."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Mapping
from statistics import median

from benchmarks import seed
from benchmarks.scorecard import Scorecard
from benchmarks.server import Connection, Phone, Server
from benchmarks.sizes import Sizes
from common.keys import new_key
from scoring.models import Game

WATCHED, CHANGED, SCORED = "watched", "changed", "scored"


class Meter:
    """Times bare requests around each batch, so that a change in the machine's speed cancels."""

    def __init__(self, server: Server, sizes: Sizes) -> None:
        self.sizes = sizes
        self.connection = Connection(server)  # shared, so that no request pays for opening one
        self.stranger = Phone(self.connection, new_key())
        self.ratios: dict[str, list[float]] = defaultdict(list)
        self.bare_seconds: list[float] = []

    def ratio(self, kind: str) -> float:
        return median(self.ratios[kind])

    async def time(self, kind: str, requests: Iterable[Awaitable[object]]) -> None:
        def bare() -> Iterable[Awaitable[object]]:
            return (self.stranger.get("/bare") for _ in range(4 * self.sizes.batch))

        before, cost, after = [await self._cpu_each(batch) for batch in (bare(), requests, bare())]
        self.bare_seconds.append((before + after) / 2)
        self.ratios[kind].append(cost / self.bare_seconds[-1])

    async def _cpu_each(self, requests: Iterable[Awaitable[object]]) -> float:
        """Returns CPU seconds per request, less the cost of the request that reads the clock."""
        await self._cpu_clock()  # the first request after a pause costs more than the rest
        first, second = await self._cpu_clock(), await self._cpu_clock()
        count = len([await request for request in requests])
        return (await self._cpu_clock() - second - (second - first)) / count

    async def _cpu_clock(self) -> float:
        return float((await self.stranger.get("/cpu")).text)


class Costs(Meter):
    """Its kinds are WATCHED, CHANGED, SCORED, and each key of `leagues` for its standings."""

    def __init__(
        self, server: Server, tables: seed.League, leagues: Mapping[str, seed.League], sizes: Sizes
    ) -> None:
        super().__init__(server, sizes)
        self.folder, self.tables, self.leagues = server.folder, tables, leagues
        self.scoring_seconds: list[float] = []

    def worst_ratio_to(self, other: "Costs") -> float:
        """Compares each kind with the other's, round by round, and returns the highest ratio."""
        rounds = (zip(self.ratios[kind], other.ratios[kind], strict=True) for kind in self.ratios)
        return max(median(ours / theirs for ours, theirs in pairs) for pairs in rounds)

    async def time_a_round(self) -> None:
        seed.use_database_in(self.folder)
        batch = self.sizes.batch
        games = [self.tables.table(hands=14) for _ in range(2 * batch)]
        watched, scored = games[:batch], games[batch:]
        first = [await self._scorecard(game, 1) for game in watched]
        others = [await self._scorecard(game, seat) for game in watched for seat in (2, 3)]
        keepers = [await self._scorecard(game, 0) for game in scored]
        for game in watched:
            seed.score(game)
        await self.time(CHANGED, (card.catch_up(card.game.version) for card in first))
        await self.time(WATCHED, (card.catch_up(card.game.version) for card in others))
        await self.time(SCORED, (self._score(card) for card in keepers))
        for kind, league in self.leagues.items():
            await self.time(kind, (self._standings(league) for _ in range(batch // 2)))

    async def _scorecard(self, game: Game, seat: int) -> Scorecard:
        """Returns a scorecard that shows the game as it is now."""
        card = Scorecard(Phone(self.connection, self.tables.secret_at(game, seat)), game)
        await card.catch_up(game.version)
        return card

    async def _score(self, keeper: Scorecard) -> None:
        card = keeper.game.card
        fields = seed.fields_of(seed.next_hand(card.sheet))
        began = time.perf_counter()
        await keeper.send("game_score", card.last_key, fields)
        self.scoring_seconds.append(time.perf_counter() - began)

    async def _standings(self, league: seed.League) -> None:
        version = league.change_a_result()  # in this process, so the server's clock misses it
        player = Phone(self.connection, next(iter(league.secrets.values())))
        reply = await player.get(league.season.get_absolute_url())
        if f'data-version="{version}"' not in reply.text:
            raise RuntimeError("The standings did not change.")
