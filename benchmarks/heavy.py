"""The heavy requests that a tap must not wait for. Each is sent as its page would send it."""

import asyncio
import io
from collections.abc import Mapping

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from benchmarks import seed
from benchmarks.import_sheet import made_up_sheet
from benchmarks.server import Connection, Phone, Server, session_for
from benchmarks.sizes import Sizes
from common.keys import new_key
from players.access import HOST
from players.actions.leagues import create_league
from players.models import League, User
from scoring.engine import STANDARD
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from seasons.models import Season
from transfer.actions.imports import keep_draft, new_import
from transfer.league_file.writing import write_league
from transfer.planning.plan import Answers, make_plan

PASSWORD = "made up for the benchmark"
DOZEN, SIGN_INS = 12, 8


class Heavy:
    """Seeds what the requests need."""

    def __init__(self, server: Server, sizes: Sizes) -> None:
        self.server, self.sizes = server, sizes
        self.user = User.objects.create_user("organizer", password=PASSWORD)
        self.session = session_for(self.user)

        league = self._league("Many matches")
        teams = [Team((f"North {n}", f"South {n}")) for n in range(sizes.feed_teams)]
        self.season = open_season(
            league, "Long", STANDARD, league.tonight(), teams, format=Season.Format.FIXED
        )
        self.rotating = self._league("Many players")

        self.played = seed.League("Many games", sizes.league_games, history=True).season.league
        self.played.organisers.create(user=self.user, name="Organizer")
        write_league(self.played, file := io.BytesIO())
        self.file_bytes = file.seek(0, io.SEEK_END)
        file.seek(0)
        self.upload = encode_multipart(BOUNDARY, {"request_key": new_key(), "file": file})

        league, sheet = self._league("Many rows"), made_up_sheet(sizes.rows, players=False, bonus=0)
        self.draft = new_import(league, "Fall", "made-up.csv", sheet, by=HOST)
        keep_draft(self.draft)
        self.fingerprint = make_plan(league, "Fall", sheet, Answers()).fingerprint

    async def fetch_feeds(self) -> None:
        await self._a_dozen(reverse("league_calendar", args=[self.season.league.key]))

    async def fetch_schedules(self) -> None:
        await self._a_dozen(
            reverse("season_schedule", args=[self.season.league.key, self.season.pk])
        )

    async def sign_in(self) -> None:
        form = {"username": self.user.username, "password": PASSWORD}
        phones = (Phone(Connection(self.server), new_key()) for _ in range(SIGN_INS))
        await asyncio.gather(*(phone.submit(reverse("sign_in"), form) for phone in phones))

    async def draw_rotation(self) -> None:
        form = {"name": "Rotation", "kind": "rotating", "rules": "standard"}
        form["first_night"] = str(self.rotating.tonight())
        form["teams"] = "\n".join(f"Player {number}" for number in range(self.sizes.rotating))
        await self._submit(reverse("season_new", args=[self.rotating.key]), form)

    async def confirm_sheet(self) -> None:
        form = {"season": "Fall", "confirm": self.fingerprint}
        await self._submit(self.draft.get_absolute_url(), form)

    async def undo_sheet(self) -> None:
        await self._submit(reverse("import_undo", args=[self.draft.league.key, self.draft.pk]), {})

    async def import_league(self) -> None:
        path = reverse("league_file_import")
        await self._organizer().submit_body(path, self.upload, MULTIPART_CONTENT)

    async def delete_league(self) -> None:
        path = reverse("league_delete", args=[self.played.key])
        await self._submit(path, {"name": self.played.name})

    def _league(self, name: str) -> League:
        return create_league(name, "America/Chicago", self.user)

    def _organizer(self) -> Phone:
        return Phone(Connection(self.server), new_key(), self.session)

    async def _submit(self, path: str, form: Mapping[str, object]) -> None:
        await self._organizer().submit(path, form)

    async def _a_dozen(self, path: str) -> None:
        phones = (Phone(Connection(self.server), new_key()) for _ in range(DOZEN))
        await asyncio.gather(*(phone.get(path) for phone in phones))
