"""An open scorecard, which makes the same requests as the page's own scripts."""

import asyncio
import json
import re
from html import unescape
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks.server import Phone
from common.keys import new_key
from scoring.models import Game

_SHOWN = re.compile(r"&quot;shown&quot;:&quot;([\w.-]+)&quot;")
_LIVE_URL = re.compile(r'data-url="(/live/[^"]+)"')
_HTMX = {"HX-Request": "true"}


class Scorecard:
    def __init__(self, phone: Phone, game: Game) -> None:
        self.phone, self.game = phone, game
        self.version = 0
        self._shown = ""  # tells the server what this page already has
        self._busy = asyncio.Lock()

    async def open(self) -> str:
        """Loads the whole page, and returns the path of its stream."""
        page = (await self.phone.get(self._url("game"))).text
        self._show(page, self.game.version)
        return unescape(_LIVE_URL.findall(page)[0]) + "stream"

    async def catch_up(self, version: int) -> None:
        """Fetches the card, unless the page or a reply on its way has this version already."""
        async with self._busy:
            if version > self.version:
                headers = _HTMX | {"Card-Shown": self._shown}
                reply = await self.phone.get(self._url("game_card"), headers)
                self._show(reply.text, int(reply.headers["version"]))
        if self.version < version:
            raise RuntimeError("The server sent an old scorecard.")

    async def preview(self, fields: dict[str, object]) -> None:
        """Fetches the arithmetic of the hand on the keys."""
        await self.phone.get(f"{self._url('game_sums')}?{urlencode(fields)}", _HTMX)

    async def send(self, route: str, follows: str, fields: dict[str, object]) -> str:
        """Posts a bid or a hand as the outbox does, and returns the key of the hand."""
        form = fields | {"request_key": new_key(), "follows": follows, "waited": 0}
        async with self._busy:
            reply = await self.phone.post(self._url(route), form, {"Card-Shown": self._shown})
            answer = json.loads(reply.text)
            self._show(answer["card"], answer["version"])
        return str(answer["hand"])

    def _show(self, html: str, version: int) -> None:
        self.version, self._shown = version, _SHOWN.findall(html)[0]

    def _url(self, route: str) -> str:
        return reverse(route, args=[self.game.key])
