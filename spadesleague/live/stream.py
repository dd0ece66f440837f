"""The stream of server-sent events. It skips Django, which would spend a thread on each."""

import asyncio
import re

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from players.live import topic_of
from spadesleague.live.watcher import Watcher
from spadesleague.protocol import Receive, Scope, Send, refuse, start_reply

STREAM_PATH = re.compile(r"/live/(?P<token>[^/]+)/stream")


async def stream(watcher: Watcher, token: str, scope: Scope, receive: Receive, send: Send) -> None:
    host, _ = split_domain_port(dict(scope["headers"]).get(b"host", b"").decode("latin-1"))
    if not (host and validate_host(host, settings.ALLOWED_HOSTS)):
        return await refuse(send, 400, "This server does not go by that name.")
    if scope["method"] != "GET":
        return await refuse(send, 405, "A stream can only be read.")
    if not (topic := topic_of(token)):
        return await refuse(send, 404, "There is no such stream. Reload the page.")
    if not watcher.has_room:
        return await refuse(send, 429, f"All {watcher.most} streams are taken. Pages poll instead.")

    with watcher.follow(topic) as follower:
        hang_up = asyncio.create_task(_hang_up(receive))
        hang_up.add_done_callback(lambda _: follower.end())
        try:
            await start_reply(send, 200, b"text/event-stream")
            while await follower.hears():
                event = f"data: {follower.version}\n\n".encode()
                await send({"type": "http.response.body", "body": event, "more_body": True})
            return await send({"type": "http.response.body"})
        finally:
            hang_up.cancel()


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
