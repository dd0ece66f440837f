"""Reads a request's body before Django gets a thread, so that a stalled phone holds none."""

import asyncio
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.urls import Resolver404, resolve

from spadesleague.protocol import App, Receive, Scope, Send, refuse

PATIENCE = 30  # seconds without a byte


def largest_body(path: str) -> int:
    """Routes with `import` in their name take files. The rest take forms."""
    try:
        imports = "import" in (resolve(path).url_name or "")
    except Resolver404:
        imports = False
    return settings.LARGEST_IMPORT if imports else settings.LARGEST_REQUEST


def from_whole_body(application: WSGIApplication) -> WSGIApplication:
    """Has Django read the body as it was kept, with no trip back to the event loop."""

    def reading(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = environ["asgi.scope"].get("body", environ["wsgi.input"])
        return application(environ, start_response)

    return reading


class WholeBodies:
    """A body that is too large is passed on unread, for the middleware to refuse by its length."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.waits: set[asyncio.Timeout] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if b"content-length" not in headers and b"transfer-encoding" not in headers:
            return await self.app(scope, receive, send)

        with SpooledTemporaryFile(settings.LARGEST_REQUEST) as body:
            length = int(headers.get(b"content-length", 0))
            try:
                if _fits(length, scope):
                    length = await self._read(scope, receive, body)
            except (TimeoutError, ConnectionError):
                return await refuse(send, 408, "Not saved: the request stopped arriving.")
            except OSError:
                return await refuse(send, 503, "Not saved: the server's disk is full.")
            body.seek(0)

            scope["body"] = body
            others = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
            scope["headers"] = [*others, (b"content-length", b"%d" % length)]
            return await self.app(scope, receive, send)

    async def _read(self, scope: Scope, receive: Receive, body: IO[bytes]) -> int:
        more = True
        while more and _fits(body.tell(), scope):
            async with asyncio.timeout(PATIENCE) as wait:
                self.waits.add(wait)
                try:
                    message = await receive()
                finally:
                    self.waits.remove(wait)
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body.write(message["body"])
            more = message["more_body"]
        return body.tell()

    def stop_waiting(self) -> None:
        for wait in self.waits:
            if not wait.expired():
                wait.reschedule(0)


def _fits(length: int, scope: Scope) -> bool:
    return length <= settings.LARGEST_REQUEST or length <= largest_body(scope["path"])
