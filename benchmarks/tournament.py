"""What the desk and a paper result cost, through a day of double elimination."""

from collections.abc import Awaitable, Iterator

from django.db import transaction
from django.utils import timezone

from benchmarks.costs import Meter
from benchmarks.server import Phone, Server, session_for
from benchmarks.sizes import Sizes
from common.keys import new_key
from players.actions.accounts import create_account
from players.actions.leagues import create_league
from players.live import touch_league
from scoring.engine import STANDARD
from tournaments.actions import draw, setup, sign_ups
from tournaments.models import Tournament
from tournaments.queries.day import Day

DESK, RESULT = "desk", "result"


class Desk(Meter):
    def __init__(self, server: Server, sizes: Sizes) -> None:
        super().__init__(server, sizes)
        director = create_account("director", new_key())
        self.director = Phone(self.connection, new_key(), session_for(director))
        self.league = create_league("Made up", "America/Chicago", director)
        with transaction.atomic():
            details = {"tables": max(sizes.teams // 4, 1), "minutes": 40}
            self.tournament = setup.start_tournament(
                self.league, "Made up", STANDARD, timezone.now(), **details
            )
            setup.choose_format(self.tournament, format=Tournament.Format.DOUBLE)
            for team in range(sizes.teams):
                sign_ups.add_walk_in(self.tournament, [f"Player {team}", f"Partner {team}"])
            draw.make_draw(self.tournament)

    async def time_the_day(self) -> None:
        """Spreads the rounds over the whole day, because both grow with the results."""
        results = (2 * self.sizes.teams - 2) // self.sizes.rounds
        for _ in range(self.sizes.rounds):
            await self.time(DESK, self._fresh_desks())
            await self.time(RESULT, (self._enter_a_result() for _ in range(results)))

    def _fresh_desks(self) -> Iterator[Awaitable[object]]:
        for _ in range(self.sizes.batch // 4 + 1):
            touch_league(self.league.pk)  # as a result does, so that nothing cached is used
            yield self.director.get(self.tournament.desk_url)

    async def _enter_a_result(self) -> None:
        match = min(Day(self.tournament).at_tables.values(), key=lambda match: match.spot or (0, 0))
        address = f"{self.tournament.desk_url}matches/{match.fixture.pk}/"
        await self.director.submit(address, {"number": 1, "points_0": 310, "points_1": 240})
