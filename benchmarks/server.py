"""The real server as a child process, and a phone's connection to it. Loopback only."""

import asyncio
import gzip
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import psutil
from django.conf import settings
from django.test import Client

from players.models import User

HOST = "127.0.0.1"
CSRF_TOKEN = "b" * 32
FORM = "application/x-www-form-urlencoded"

Headers = Mapping[str, str]
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Server:
    def __init__(self, folder: Path = settings.DATA_DIR) -> None:
        self.folder = folder
        environment = os.environ | {"SPADES_DATA_DIR": str(folder)}
        command = [sys.executable, "-m", "spadesleague", "serve", "--host", HOST, "--port", "0"]
        group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        self.process = psutil.Popen(
            command, stdout=subprocess.PIPE, creationflags=group, env=environment
        )
        announced = re.search(rb":(\d+)/", self.process.stdout.readline())
        if not announced:
            raise SystemExit("The server did not start.")
        self.port = int(announced[1])

    async def stop(self) -> float:
        """Stops the server as Ctrl-C does, and returns the seconds that it took."""
        began = time.perf_counter()
        self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))
        await asyncio.to_thread(self.process.communicate, timeout=30)
        return time.perf_counter() - began

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *error: object) -> None:
        if self.process.poll() is None:
            self.process.kill()
            self.process.communicate()


def session_for(user: User) -> str:
    """Signs the user in, and returns the session's cookie."""
    (client := Client()).force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


@dataclass(frozen=True)
class Reply:
    headers: dict[str, str]
    body: bytes
    size: int  # on the wire, headers included

    @property
    def text(self) -> str:
        compressed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if compressed else self.body).decode()


class Connection:
    """A minimal HTTP client, because a full one would use more CPU than the server does."""

    def __init__(self, server: Server) -> None:
        self.port = server.port
        self._streams: Streams | None = None
        self._busy = asyncio.Lock()

    async def request(self, sent: bytes, status: int = 200) -> Reply:
        async with self._busy:
            if self._streams:
                try:
                    return await _exchange(self._streams, sent, status)
                except (asyncio.IncompleteReadError, ConnectionError):
                    self._streams[1].close()  # it was idle too long; a browser retries too
            self._streams = await asyncio.open_connection(HOST, self.port)
            return await _exchange(self._streams, sent, status)


@dataclass(frozen=True)
class Phone:
    """Makes requests with one player's cookies."""

    connection: Connection
    secret: str
    session: str = ""  # an organizer's

    async def get(self, path: str, headers: Headers | None = None) -> Reply:
        return await self.connection.request(self._head("GET", path, headers or {}))

    async def post(self, path: str, form: Mapping[str, object], headers: Headers) -> Reply:
        """Posts as the outbox does."""
        headers = {"Accept": "application/json", "Content-Type": FORM, **headers}
        return await self.connection.request(self._post(path, urlencode(form).encode(), headers))

    async def submit(self, path: str, form: Mapping[str, object]) -> None:
        """Posts a page's form, which must be accepted with a redirect."""
        await self.submit_body(path, urlencode(form).encode(), FORM)

    async def submit_body(self, path: str, body: bytes, content_type: str) -> None:
        await self.connection.request(self._post(path, body, {"Content-Type": content_type}), 302)

    async def open_stream(self, path: str) -> Streams:
        reader, writer = await asyncio.open_connection(HOST, self.connection.port)
        writer.write(self._head("GET", path, {}))
        await _read_head(reader)
        return reader, writer

    def _post(self, path: str, body: bytes, headers: Headers) -> bytes:
        headers = {"Content-Length": str(len(body)), "X-CSRFToken": CSRF_TOKEN, **headers}
        return self._head("POST", path, headers) + body

    def _head(self, method: str, path: str, headers: Headers) -> bytes:
        session = f"; {settings.SESSION_COOKIE_NAME}={self.session}" if self.session else ""
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: {HOST}:{self.connection.port}",
            "Accept-Encoding: gzip",
            f"Cookie: phone={self.secret}; csrftoken={CSRF_TOKEN}; zone=America%2FChicago{session}",
            *(f"{name}: {value}" for name, value in headers.items()),
        ]
        return "\r\n".join([*lines, "", ""]).encode()


async def _exchange(streams: Streams, request: bytes, status: int) -> Reply:
    reader, writer = streams
    writer.write(request)
    headers, size = await _read_head(reader, status)
    body = await reader.readexactly(int(headers["content-length"]))
    return Reply(headers, body, size + len(body))


async def _read_head(
    reader: asyncio.StreamReader, expected: int = 200
) -> tuple[dict[str, str], int]:
    head = await reader.readuntil(b"\r\n\r\n")
    status, *lines = head.decode().strip().split("\r\n")
    if status.split()[1] != str(expected):
        raise RuntimeError(f"The server answered {status}")
    pairs = (line.split(": ", 1) for line in lines)
    return {name.lower(): value for name, value in pairs}, len(head)
