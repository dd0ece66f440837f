"""Reads a request's body before Django gets a thread, so that a stalled phone holds none."""

import asyncio
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from spadesleague.asgi_helpers import App, Receive, Scope, Send, send_error
from spadesleague.lanes import route_name
from transfer.sheets.limits import MOST_BYTES

MAX_BYTES_IN_MEMORY = (
    64 * 1024
)  # a longer body waits on disk, so that many stalled ones cost little
MAX_SHEET_FORM_BYTES = MOST_BYTES + 2**19  # with room for the rest of the form


def max_body_bytes(path: str) -> int:
    """Only the two routes that take a file have a higher limit."""
    limits = {
        "league_import": MAX_SHEET_FORM_BYTES,
        "league_file_import": settings.MAX_IMPORT_BYTES,
    }
    return limits.get(route_name(path), settings.MAX_REQUEST_BYTES)


def with_buffered_body(application: WSGIApplication) -> WSGIApplication:
    """Gives Django the body that `BodyBuffer` read, as the request's input stream."""

    def wrapper(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = environ["asgi.scope"].get("body", environ["wsgi.input"])
        return application(environ, start_response)

    return wrapper


class BodyBuffer:
    """Buffers each body. One that is too large is left unread, for the middleware to refuse."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.timeouts: set[asyncio.Timeout] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if b"content-length" not in headers and b"transfer-encoding" not in headers:
            return await self.app(scope, receive, send)

        with SpooledTemporaryFile(MAX_BYTES_IN_MEMORY) as body:
            length = int(headers.get(b"content-length", 0))
            try:
                if _fits(length, scope):
                    length = await self._read(scope, receive, body)
            except (TimeoutError, ConnectionError):
                return await send_error(send, 408, "Not saved: the request stopped arriving.")
            except OSError:
                return await send_error(send, 503, "Not saved: the server's disk is full.")
            body.seek(0)

            scope["body"] = body
            others = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
            scope["headers"] = [*others, (b"content-length", b"%d" % length)]
            return await self.app(scope, receive, send)

    async def _read(self, scope: Scope, receive: Receive, body: IO[bytes]) -> int:
        more = True
        while more and _fits(body.tell(), scope):
            async with asyncio.timeout(settings.BODY_TIMEOUT_SECONDS) as timeout:
                self.timeouts.add(timeout)
                try:
                    message = await receive()
                finally:
                    self.timeouts.remove(timeout)
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body.write(message["body"])
            more = message["more_body"]
        return body.tell()

    def cancel_uploads(self) -> None:
        for timeout in self.timeouts:
            if not timeout.expired():
                timeout.reschedule(0)


def _fits(length: int, scope: Scope) -> bool:
    return length <= settings.MAX_REQUEST_BYTES or length <= max_body_bytes(scope["path"])
