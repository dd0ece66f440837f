"""Caps on another process's memory and CPU time, which the system enforces."""

import math
from pathlib import Path

import psutil
import pytest

needs_caps = pytest.mark.skipif(not psutil.LINUX, reason="only Linux caps a process's memory")


def cap(pid, *, more_bytes, more_seconds):
    """Past these, an allocation fails or the process is killed. A cap is not a speed target."""
    process = psutil.Process(pid)
    status = Path(f"/proc/{pid}/status").read_text("utf-8").splitlines()
    [kilobytes] = (int(line.split()[1]) for line in status if line.startswith("VmData:"))
    memory = 1024 * kilobytes + more_bytes
    seconds = math.ceil(sum(process.cpu_times()[:2])) + more_seconds
    process.rlimit(psutil.RLIMIT_DATA, (memory, memory))
    process.rlimit(psutil.RLIMIT_CPU, (seconds, seconds))
