"""One process: the live streams on the event loop, and Django on a few threads."""

import gc
import socket
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from spadesleague.bodies import WholeBodies, from_whole_body
from spadesleague.live.stream import STREAM_PATH, stream
from spadesleague.live.watcher import Watcher
from spadesleague.protocol import App, Receive, Scope, Send

THREADS = 6  # each keeps a database connection, as the watcher's does
TURN = 0.03  # seconds
MOST_IDLE = 200  # connections kept for a phone's next request, at 8 kB each
_OPEN_FILES = 10_240  # the most that macOS grants


class Connection(HttpToolsProtocol):
    def on_message_begin(self) -> None:
        super().on_message_begin()
        cast(Scope, self.scope)["transport"] = self.transport  # for a live stream to take over

    def on_response_complete(self) -> None:
        crowded = len(self.connections) > MOST_IDLE
        self.timeout_keep_alive = 1 if crowded else self.config.timeout_keep_alive
        super().on_response_complete()


def by_turns(application: WSGIApplication) -> WSGIApplication:
    """Short requests run one at a time, which is faster than fighting over Python's own lock.

    Nobody waits longer than `TURN` for a slow one.
    """
    turn = threading.Lock()

    def waiting(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        taken = turn.acquire(timeout=TURN)
        try:
            return application(environ, start_response)
        finally:
            if taken:
                turn.release()

    return waiting


class Server(uvicorn.Server):
    def __init__(self) -> None:
        pages = by_turns(from_whole_body(get_internal_wsgi_application()))
        # With no limit on the queue, a phone that reads slowly holds no thread either.
        django = WSGIMiddleware(pages, THREADS, send_queue_size=0)  # type: ignore[arg-type]
        self.pages = WholeBodies(cast(App, django))
        # A watching phone holds a stream, and a second connection for what it fetches.
        self.watcher = Watcher(most=min(settings.MOST_STREAMS, raise_file_limit() // 2))
        config = uvicorn.Config(
            self.route,
            interface="asgi3",
            loop="asyncio",
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=20,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def route(self, scope: Scope, receive: Receive, send: Send) -> None:
        if match := STREAM_PATH.fullmatch(scope["path"]):
            await stream(self.watcher, match["token"], scope, send)
        else:
            await self.pages(scope, receive, send)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        gc.freeze()  # or each full collection would stall every request to walk Django itself
        gc.set_threshold(5000)  # most of what a request makes is gone again by then
        self.watcher.start()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Streams and stalled uploads would never end by themselves."""
        self.watcher.stop()
        self.pages.stop_waiting()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    bound = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    # asyncio turns off Nagle's 40 ms wait only on a socket that says it is TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def raise_file_limit() -> int:
    """Gives the number of files that may now be open. macOS starts at 256."""
    if sys.platform == "win32":
        return _OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    wanted = max(soft, _OPEN_FILES, 3 * settings.MOST_STREAMS)
    with suppress(ValueError, OSError):
        granted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (granted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
