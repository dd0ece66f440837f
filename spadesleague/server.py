"""Runs the application under uvicorn, on a socket that is opened beforehand."""

import gc
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings

from spadesleague.asgi import Application

MAX_HEADER_BYTES = 64 * 1024
_OPEN_FILES = 10_240  # the most that macOS grants


def make_server() -> uvicorn.Server:
    # A watching phone holds a stream, and a second connection for what it fetches.
    application = Application(min(settings.MAX_STREAMS, raise_file_limit() // 2))
    gc.freeze()  # or each full collection would stall every request to walk Django itself
    gc.set_threshold(5000)  # most of a request's objects are freed before then
    config = uvicorn.Config(
        application,
        interface="asgi3",
        loop="spadesleague.event_loop:EventLoop",
        http="h11",  # httptools would read headers of any size
        h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_keep_alive=20,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    bound = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    # asyncio turns off Nagle's 40 ms wait only on a socket that says it is TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def raise_file_limit() -> int:
    """Raises the limit on open files, which is 256 on macOS, and returns the new one."""
    if sys.platform == "win32":
        return _OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    wanted = max(soft, _OPEN_FILES, 3 * settings.MAX_STREAMS)
    with suppress(ValueError, OSError):
        granted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (granted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
