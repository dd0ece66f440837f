"""The real server as a child process, and a phone's connection to it. Loopback only."""

import asyncio
import gzip
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil
from django.conf import settings

HOST = "127.0.0.1"
CSRF_TOKEN = "b" * 32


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
        """As Ctrl-C does. Gives the seconds that it took."""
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


@dataclass(frozen=True)
class Reply:
    headers: dict[str, str]
    body: bytes
    size: int  # on the wire, headers included

    @property
    def text(self) -> str:
        packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()


class Phone:
    """Just enough HTTP, because a full client would cost more CPU than the server that it tests."""

    def __init__(self, server: Server, secret: str) -> None:
        self.port, self.secret = server.port, secret
        self.line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.turn = asyncio.Lock()

    @property
    def headers(self) -> str:
        return (
            f"Host: {HOST}:{self.port}\r\nAccept-Encoding: gzip\r\nX-CSRFToken: {CSRF_TOKEN}\r\n"
            f"Cookie: phone={self.secret}; csrftoken={CSRF_TOKEN}; zone=America%2FChicago\r\n"
        )

    async def get(self, path: str) -> Reply:
        return await self._ask(f"GET {path} HTTP/1.1\r\n{self.headers}\r\n")

    async def post(self, path: str, **fields: Any) -> Reply:
        body = urlencode(fields)
        return await self._ask(
            f"POST {path} HTTP/1.1\r\n{self.headers}Accept: application/json\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        )

    async def listen(self, path: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection(HOST, self.port)
        writer.write(f"GET {path} HTTP/1.1\r\n{self.headers}\r\n".encode())
        await _head(reader)
        return reader, writer

    def hang_up(self) -> None:
        if self.line:
            self.line[1].close()
        self.line = None

    async def _ask(self, request: str) -> Reply:
        async with self.turn:
            if self.line:
                try:
                    return await _exchange(*self.line, request)
                except (asyncio.IncompleteReadError, ConnectionError):
                    self.hang_up()  # it had been idle too long, and a browser would try again too
            self.line = await asyncio.open_connection(HOST, self.port)
            return await _exchange(*self.line, request)


async def _exchange(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, ask: str) -> Reply:
    writer.write(ask.encode())
    headers, size = await _head(reader)
    body = await reader.readexactly(int(headers["content-length"]))
    return Reply(headers, body, size + len(body))


async def _head(reader: asyncio.StreamReader) -> tuple[dict[str, str], int]:
    head = await reader.readuntil(b"\r\n\r\n")
    status, *lines = head.decode().strip().split("\r\n")
    if status.split()[1] != "200":
        raise RuntimeError(f"The server answered {status}")
    pairs = (line.split(": ", 1) for line in lines)
    return {name.lower(): value for name, value in pairs}, len(head)
