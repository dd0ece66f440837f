"""The little of ASGI that the routes in front of Django need."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


async def start_reply(send: Send, status: int, content_type: bytes) -> None:
    headers = [
        (b"content-type", content_type),
        (b"cache-control", b"no-store, no-transform"),
        (b"x-content-type-options", b"nosniff"),
        (b"x-accel-buffering", b"no"),  # or nginx holds a stream back
        (b"connection", b"close"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def refuse(send: Send, status: int, why: str) -> None:
    await start_reply(send, status, b"text/plain; charset=utf-8")
    await send({"type": "http.response.body", "body": why.encode()})
