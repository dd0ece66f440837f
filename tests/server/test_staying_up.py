"""What a laptop meets in a night: phones that vanish, a blocked console, and endless headers."""

import asyncio
import http.client
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import pytest
import uvicorn

from spadesleague.asgi_helpers import send_error
from spadesleague.event_loop import EventLoop
from spadesleague.logs import MAX_WAITING_LINES
from spadesleague.server import listen
from tests.server.clients import fetch, start_command
from tests.servers import WINDOWS, database_url


class FailsToAcceptOnce(EventLoop):
    failures = 0

    async def sock_accept(self, sock):
        connection, address = await super().sock_accept(sock)
        if not self.failures:
            self.failures += 1
            connection.close()
            raise OSError(22, "The specified network name is no longer available")
        return connection, address


def test_the_next_phone_gets_in_after_one_drops_off_while_connecting(caplog):
    async def app(scope, receive, send):
        await send_error(send, 200, "ok")

    def two_phones():
        try:
            with pytest.raises((ConnectionError, http.client.HTTPException)):
                fetch(address, "/")
            return fetch(address, "/").body
        finally:
            server.should_exit = True

    async def night():
        return await asyncio.gather(server.serve([listener]), asyncio.to_thread(two_phones))

    def run():
        with asyncio.Runner(loop_factory=FailsToAcceptOnce) as runner:
            return runner.run(night())[1]

    listener = listen("127.0.0.1", 0)
    address = SimpleNamespace(port=listener.getsockname()[1])
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_config=None))
    with ThreadPoolExecutor() as pool:  # Playwright may be running a loop on this thread
        assert pool.submit(run).result(60) == b"ok"
    assert "could not be accepted" in caplog.text


@pytest.mark.skipif(WINDOWS, reason="It sends SIGINT.")
def test_a_log_that_nobody_reads_holds_up_no_request_and_no_exit(transactional_db, settings):
    environment = {"DATABASE_URL": database_url(), "PORT": "0", "SPADES_BACKUPS": "off"}
    with start_command(settings.DATA_DIR, "serve", "--host", "127.0.0.1", **environment) as process:
        try:
            server = SimpleNamespace(
                port=int(process.stdout.readline().split(":")[-1].strip("/\n"))
            )
            assert server.port != 8000  # PORT=0 asks for any free one
            for _ in range(MAX_WAITING_LINES + 100):  # a pipe holds about 60 of these lines
                assert fetch(server, "/lost" * 200).status == 404
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()


def test_headers_that_never_end_are_cut_off(server):
    sent = 0
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as phone:
        phone.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: ")
        with suppress(ConnectionError):
            while sent < 200 * 2**20:
                sent += phone.send(b"x" * 2**16)
    assert sent < 20 * 2**20  # what the system's buffers took before the close was noticed
    assert fetch(server, "/healthz", headers={"Cookie": "x" * 30_000}).status == 200
