"""The ASGI application: live streams on the event loop, and Django on a few threads."""

import asyncio
import signal
import sys
from collections.abc import Callable
from types import FrameType

from django.core.servers.basehttp import get_internal_wsgi_application

from spadesleague.asgi_helpers import Receive, Scope, Send
from spadesleague.bodies import BodyBuffer, with_buffered_body
from spadesleague.lanes import Lanes
from spadesleague.live.stream import STREAM_PATH, stream
from spadesleague.live.watcher import Watcher

STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform == "win32":
    STOP_SIGNALS.append(signal.SIGBREAK)


class Application:
    def __init__(self, max_streams: int) -> None:
        wsgi = with_buffered_body(get_internal_wsgi_application())
        self.pages = BodyBuffer(Lanes(wsgi))
        self.watcher = Watcher(max_streams)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif match := STREAM_PATH.fullmatch(scope["path"]):
            await stream(self.watcher, match["token"], scope, receive, send)
        else:
            await self.pages(scope, receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self.watcher.start()
        # ASGI's shutdown event comes only after every request has ended, and a stream never does.
        for number in STOP_SIGNALS:
            _also_on_signal(number, self._end_open_requests)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_open_requests(self) -> None:
        self.watcher.stop()
        self.pages.cancel_uploads()


def _also_on_signal(number: signal.Signals, callback: Callable[[], None]) -> None:
    """Runs `callback` on the event loop, in addition to the server's own handler."""
    loop, previous = asyncio.get_running_loop(), signal.getsignal(number)

    def handler(received: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(previous):
            previous(received, frame)

    signal.signal(number, handler)
