"""The server's CPU time for one request of each kind, as a multiple of a bare view's."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Iterable
from statistics import median

from django.urls import reverse

from benchmarks import seed
from benchmarks.server import Phone, Reply, Server
from players.keys import new_key
from scoring.models import Game

ROUNDS = 9
TABLES = 20  # in each round
WATCHED, CHANGED, SCORED, STANDINGS, LONG_STANDINGS = range(5)


class Costs:
    """Bare requests run between all the others, so that a slow spell of the machine cancels out."""

    def __init__(self, server: Server, small: seed.League, large: seed.League) -> None:
        self.leagues = {STANDINGS: small, LONG_STANDINGS: large}
        self.tables = seed.League("Tables")
        self.phone = Phone(server, new_key())
        self.ratios: dict[int, list[float]] = defaultdict(list)
        self.bare: list[float] = []
        self.score_waits: list[float] = []

    async def measure(self) -> dict[int, float]:
        self.ratios.clear()
        for _ in range(ROUNDS):
            await self._round()
        return {kind: median(ratios) for kind, ratios in self.ratios.items()}

    async def _round(self) -> None:
        games = [self.tables.table(hands=14) for _ in range(2 * TABLES)]
        for game in games:
            await self._watch(game, 1)  # the table has been following it
        watched, scored = games[:TABLES], games[TABLES:]
        for game in watched:
            seed.score(game, seed.random_hand())
        await self._time(CHANGED, (self._watch(game, 1) for game in watched))
        await self._time(WATCHED, (self._watch(game, seat) for game in watched for seat in (2, 3)))
        await self._time(SCORED, (self._score(game) for game in scored))
        for kind, league in self.leagues.items():
            await self._time(kind, (self._standings(league) for _ in range(3)))

    async def _time(self, kind: int, requests: Iterable[Awaitable[Reply]]) -> None:
        def bare() -> Iterable[Awaitable[Reply]]:
            return (self.phone.get("/bare") for _ in range(40))

        before, cost, after = [await self._cpu(batch) for batch in (bare(), requests, bare())]
        self.bare.append((before + after) / 2)
        self.ratios[kind].append(cost / self.bare[-1])

    async def _cpu(self, requests: Iterable[Awaitable[Reply]]) -> float:
        """Each reading costs a request too, so that is measured and taken off."""
        first, second = await self._reading(), await self._reading()
        count = len([await request for request in requests])
        return (await self._reading() - second - (second - first)) / count

    async def _reading(self) -> float:
        return float((await self.phone.get("/cpu")).text)

    async def _watch(self, game: Game, seat: int) -> Reply:
        self.phone.secret = self.tables.secret_at(game, seat)
        return await self.phone.get(reverse("game_card", args=[game.key]))

    async def _score(self, game: Game) -> Reply:
        self.phone.secret = self.tables.secret_at(game, 0)
        url, hand = reverse("game_score", args=[game.key]), seed.fields_of(seed.random_hand())
        sending = {"request_key": new_key(), "follows": game.card.last_key}
        began = time.perf_counter()
        reply = await self.phone.post(url, **sending, **hand)
        self.score_waits.append(time.perf_counter() - began)
        return reply

    async def _standings(self, league: seed.League) -> Reply:
        league.change_a_result()  # in this process, so the server's clock does not count it
        self.phone.secret = next(iter(league.secrets.values()))
        return await self.phone.get(league.season.get_absolute_url())
