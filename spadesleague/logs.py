"""The log holds no keys or tokens, which grant access, and never keeps a request waiting."""

import logging
import re
import sys
import threading
import time
from collections import deque
from contextlib import suppress

# Matches a key, or most of a mistyped one. Keys have no i, l or o, and long words do.
_KEY = re.compile(r"[a-hjkmnp-z0-9]{14,}", re.IGNORECASE)
_STREAM_TOKEN = re.compile(r"(?<=/live/)\w+-\d+:[\w-]+")

MAX_WAITING_LINES = 500
MAX_LINE_LENGTH = 20_000  # a long traceback
_FLUSH_SECONDS = 1


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        """Redacts tracebacks too, because an error may quote a row or an address."""
        return _KEY.sub("[key]", _STREAM_TOKEN.sub("[token]", super().format(record)))


class BackgroundHandler(logging.Handler):
    """Writes to standard error from its own thread, and drops lines while too many are waiting.

    A click in a Windows console, or a full pipe, blocks whichever thread writes to it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(RedactingFormatter())
        self._waiting: deque[str] = deque()
        self._added = threading.Semaphore(0)
        self._dropped = 0
        threading.Thread(target=self._write_forever, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        if len(self._waiting) >= MAX_WAITING_LINES:
            self._dropped += 1
            return
        try:
            line = self.format(record)[:MAX_LINE_LENGTH]
        except Exception:
            line = f"A log message from {record.name} could not be formatted."
        if self._dropped:
            line = f"The log was blocked, and {self._dropped:,} lines were dropped.\n{line}"
            self._dropped = 0
        self._waiting.append(line)
        self._added.release()

    def flush(self) -> None:
        """Called at exit, which a blocked console must not hold up for long either."""
        deadline = time.monotonic() + _FLUSH_SECONDS
        while self._waiting and time.monotonic() < deadline:
            time.sleep(0.01)

    def _write_forever(self) -> None:
        # Not through `sys.stderr`: Python aborts at exit if a blocked thread holds its lock.
        with open(sys.stderr.fileno(), "wb", buffering=0, closefd=False) as stderr:
            while self._added.acquire():
                with suppress(OSError):  # a closed pipe, or a full disk
                    stderr.write(f"{self._waiting[0]}\n".encode(errors="backslashreplace"))
                self._waiting.popleft()


def log_in_background() -> None:
    """Replaces the settings' handler, which writes from the thread that logs."""
    logging.basicConfig(handlers=[BackgroundHandler()], force=True)
    logging.captureWarnings(True)
