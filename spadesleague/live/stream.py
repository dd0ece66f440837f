"""The stream of server-sent events. It skips Django, which would spend a thread on each."""

import asyncio
import re

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from players.live import Topic, topic_of
from spadesleague.live.watcher import Watcher
from spadesleague.protocol import Scope, Send, refuse

STREAM_PATH = re.compile(r"/live/(?P<token>[^/]+)/stream")
HEARTBEAT = 5  # seconds; live.js takes a longer silence for a dead stream
_HEAD = (
    b"HTTP/1.1 200 OK\r\n"
    b"content-type: text/event-stream\r\n"
    b"cache-control: no-store, no-transform\r\n"
    b"x-content-type-options: nosniff\r\n"
    b"x-accel-buffering: no\r\n"  # or nginx holds the stream back
    b"connection: close\r\n\r\n"
)


async def stream(watcher: Watcher, token: str, scope: Scope, send: Send) -> None:
    host, _ = split_domain_port(dict(scope["headers"]).get(b"host", b"").decode("latin-1"))
    if not (host and validate_host(host, settings.ALLOWED_HOSTS)):
        return await refuse(send, 400, "This server does not go by that name.")
    if scope["method"] != "GET":
        return await refuse(send, 405, "A stream can only be read.")
    if not (topic := topic_of(token)):
        return await refuse(send, 404, "There is no such stream. Reload the page.")
    if not watcher.has_room:
        return await refuse(send, 429, f"All {watcher.most} streams are taken. Pages poll instead.")

    transport: asyncio.Transport = scope["transport"]
    if transport.is_closing():
        return await refuse(send, 408, "The phone hung up.")
    # uvicorn holds 13 kB for an open request, and the socket alone needs 3.
    uvicorn, follower = transport.get_protocol(), Follower(watcher, topic, transport)
    transport.set_protocol(follower)
    uvicorn.connection_lost(ConnectionAbortedError())  # told so, it lets go and closes nothing
    return follower.begin()


class Follower(asyncio.Protocol):
    """One open stream."""

    def __init__(self, watcher: Watcher, topic: Topic, transport: asyncio.Transport) -> None:
        self.watcher, self.topic, self.transport = watcher, topic, transport
        self.version: int | None = None
        self.told_at = 0.0

    def begin(self) -> None:
        self.transport.write(_HEAD)
        self.watcher.add(self)

    def tell(self, version: int, now: float) -> None:
        """The heartbeat is the version said again, so it stops when the database does."""
        due = version != self.version or now - self.told_at >= HEARTBEAT
        if due and not self.transport.is_closing():
            self.version, self.told_at = version, now
            self.transport.write(b"data: %d\n\n" % version)

    def end(self) -> None:
        self.transport.abort()  # a close would wait for a phone that has stopped reading

    def pause_writing(self) -> None:
        self.end()  # rather than build a backlog

    def connection_lost(self, error: Exception | None) -> None:
        self.watcher.followers.discard(self)
