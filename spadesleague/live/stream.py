"""The server-sent events route. It is plain ASGI, because a Django view would hold a thread."""

import asyncio
import re

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from players.live import topic_of
from spadesleague.asgi_helpers import Receive, Scope, Send, send_error
from spadesleague.live.subscription import Subscription
from spadesleague.live.watcher import Watcher

STREAM_PATH = re.compile(r"/live/(?P<token>[^/]+)/stream")
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),  # or nginx holds the stream back
    (b"connection", b"close"),
]


async def stream(watcher: Watcher, token: str, scope: Scope, receive: Receive, send: Send) -> None:
    host, _ = split_domain_port(dict(scope["headers"]).get(b"host", b"").decode("latin-1"))
    if not (host and validate_host(host, settings.ALLOWED_HOSTS)):
        return await send_error(send, 400, "This server does not go by that name.")
    if scope["method"] != "GET":
        return await send_error(send, 405, "A stream can only be read.")
    if not (topic := topic_of(token)):
        return await send_error(send, 404, "There is no such stream. Reload the page.")
    if not watcher.has_room:
        message = f"All {watcher.max_streams} streams are taken. Pages poll instead."
        return await send_error(send, 429, message)

    with watcher.subscribe(topic) as subscription:
        disconnect = asyncio.create_task(_close_on_disconnect(subscription, receive))
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while (version := await subscription.next_version()) is not None:
                event = b"data: %d\n\n" % version
                await send({"type": "http.response.body", "body": event, "more_body": True})
        finally:
            disconnect.cancel()
    return await send({"type": "http.response.body", "body": b""})


async def _close_on_disconnect(subscription: Subscription, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    subscription.close()
