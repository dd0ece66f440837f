"""An event loop whose server goes on listening after a connection fails to be accepted.

On Windows, asyncio's own server closes its socket if a phone drops off the Wi-Fi in the middle of
connecting. The selector loop does not, but there it cannot hold more than 512 connections.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

if sys.platform == "win32":
    from asyncio import ProactorEventLoop as SystemEventLoop
else:
    from asyncio import SelectorEventLoop as SystemEventLoop

RETRY_SECONDS = 0.1  # so that a lasting failure, such as too many open files, does not spin

ProtocolFactory = Callable[[], asyncio.Protocol]
logger = logging.getLogger(__name__)


class Acceptor:
    """Accepts connections until it is closed. It stands in for an `asyncio.Server`."""

    def __init__(self, listener: socket.socket, make_protocol: ProtocolFactory) -> None:
        self._listener, self._make_protocol = listener, make_protocol
        self._loop = asyncio.get_running_loop()
        self._connecting: set[asyncio.Task[None]] = set()  # the loop holds tasks only weakly
        self._accepting = self._loop.create_task(self._accept_forever())

    def close(self) -> None:
        self._accepting.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])

    async def _accept_forever(self) -> None:
        while True:
            try:
                connection, _ = await self._loop.sock_accept(self._listener)
            except OSError as error:
                logger.warning("A connection could not be accepted: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                task = self._loop.create_task(self._connect(connection))
                self._connecting.add(task)
                task.add_done_callback(self._connecting.discard)

    async def _connect(self, connection: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._make_protocol, connection)
        except OSError:  # the phone has already gone
            connection.close()


class EventLoop(SystemEventLoop):
    async def create_server(  # type: ignore[override]
        self, protocol_factory: ProtocolFactory, *, sock: socket.socket, backlog: int, **_: Any
    ) -> Acceptor:
        sock.setblocking(False)
        sock.listen(backlog)
        return Acceptor(sock, protocol_factory)
