"""The server's CPU time for one request of each kind, as a multiple of a bare view's."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Mapping
from statistics import median

from django.urls import reverse

from benchmarks import seed
from benchmarks.server import Phone, Reply, Server
from benchmarks.sizes import Sizes
from common.keys import new_key
from scoring.models import Game

WATCHED, CHANGED, SCORED = "watched", "changed", "scored"


class Costs:
    """Bare requests run between all the others, so that a slow spell of the machine cancels out."""

    def __init__(
        self, server: Server, tables: seed.League, leagues: Mapping[str, seed.League], sizes: Sizes
    ) -> None:
        self.leagues, self.sizes = leagues, sizes
        self.folder, self.tables = server.folder, tables
        self.phone = Phone(server, new_key())
        self.ratios: dict[str, list[float]] = defaultdict(list)
        self.bare: list[float] = []
        self.score_waits: list[float] = []

    def ratio(self, kind: str) -> float:
        """A league's standings go by its name among `leagues`."""
        return median(self.ratios[kind])

    def most_times(self, other: "Costs") -> float:
        """The dearest kind of request, as a multiple of the other's in the same round."""
        rounds = (zip(self.ratios[kind], other.ratios[kind], strict=True) for kind in self.ratios)
        return max(median(ours / theirs for ours, theirs in pairs) for pairs in rounds)

    async def time_a_round(self) -> None:
        seed.write_to(self.folder)
        batch = self.sizes.batch
        games = [self.tables.table(hands=14) for _ in range(2 * batch)]
        for game in games:
            await self._watch(game, 1)  # the table has been following it
        watched, scored = games[:batch], games[batch:]
        for game in watched:
            seed.score(game)
        await self._time(CHANGED, (self._watch(game, 1) for game in watched))
        await self._time(WATCHED, (self._watch(game, seat) for game in watched for seat in (2, 3)))
        await self._time(SCORED, (self._score(game) for game in scored))
        for kind, league in self.leagues.items():
            await self._time(kind, (self._standings(league) for _ in range(batch // 2)))

    async def _time(self, kind: str, requests: Iterable[Awaitable[Reply]]) -> None:
        def bare() -> Iterable[Awaitable[Reply]]:
            return (self.phone.get("/bare") for _ in range(4 * self.sizes.batch))

        before, cost, after = [await self._cpu(batch) for batch in (bare(), requests, bare())]
        self.bare.append((before + after) / 2)
        self.ratios[kind].append(cost / self.bare[-1])

    async def _cpu(self, requests: Iterable[Awaitable[Reply]]) -> float:
        """Each reading costs a request too, so that is measured and taken off."""
        await self._reading()  # the first after a pause is dearer than the rest
        first, second = await self._reading(), await self._reading()
        count = len([await request for request in requests])
        return (await self._reading() - second - (second - first)) / count

    async def _reading(self) -> float:
        return float((await self.phone.get("/cpu")).text)

    async def _watch(self, game: Game, seat: int) -> Reply:
        self.phone.secret = self.tables.secret_at(game, seat)
        reply = await self.phone.get(reverse("game_card", args=[game.key]))
        if reply.headers["version"] != str(game.version):
            raise RuntimeError("The server sent an old scorecard.")
        return reply

    async def _score(self, game: Game) -> Reply:
        self.phone.secret = self.tables.secret_at(game, 0)
        url = reverse("game_score", args=[game.key])
        hand = seed.fields_of(seed.next_hand(game.card.sheet))
        began = time.perf_counter()
        reply = await self.phone.post(
            url, request_key=new_key(), follows=game.card.last_key, **hand
        )
        self.score_waits.append(time.perf_counter() - began)
        return reply

    async def _standings(self, league: seed.League) -> Reply:
        version = league.change_a_result()  # in this process, so the server's clock misses it
        self.phone.secret = next(iter(league.secrets.values()))
        reply = await self.phone.get(league.season.get_absolute_url())
        if f'data-version="{version}"' not in reply.text:
            raise RuntimeError("The standings did not change.")
        return reply
