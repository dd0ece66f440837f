"""The link between the watcher, which reads versions, and one stream, which sends them."""

import asyncio
import time

HEARTBEAT_SECONDS = 5  # live.js treats a much longer silence as a dead stream


class Subscription:
    """Holds only the latest version, so a phone that reads slowly builds no backlog."""

    def __init__(self) -> None:
        self._version: int | None = None
        self._published_at = 0.0
        self._closed = False
        self._ready = asyncio.Event()

    def publish(self, version: int) -> None:
        """An unchanged version is repeated as the heartbeat, which stops if the database does."""
        now = time.monotonic()
        if version != self._version or now - self._published_at >= HEARTBEAT_SECONDS:
            self._version, self._published_at = version, now
            self._ready.set()

    def close(self) -> None:
        self._closed = True
        self._ready.set()

    async def next_version(self) -> int | None:
        """Waits for a version to send. Returns None once the subscription is closed."""
        if not self._closed:
            await self._ready.wait()
            self._ready.clear()
        return None if self._closed else self._version
