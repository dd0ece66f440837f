import errno
import io
import socket
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import segno
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand
from django.core.management.color import supports_color
from django.db import connection

from common import addresses
from spadesleague import environment, housekeeping
from spadesleague.logs import log_in_background
from spadesleague.server import listen, make_server
from spadesleague.startup import prepare_database

ALL_INTERFACES = "0.0.0.0"
DEFAULT_PORT = 8000


class Command(BaseCommand):
    help = "Migrates, serves, and prints the address with a QR code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=ALL_INTERFACES, help="default: every network")
        parser.add_argument("--port", type=int, help=f"default: $PORT, or {DEFAULT_PORT}")
        parser.add_argument("--open", action="store_true", help="open the browser too")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if (port := options["port"]) is None:
                port = environment.count("PORT", default=DEFAULT_PORT)  # as hosting services set it
            # The port comes first: if an older version is still on it, nothing must be migrated.
            listener = _listen(options["host"], port)
            prepare_database()
            server = make_server()
        except ImproperlyConfigured as fault:
            raise SystemExit(str(fault)) from None
        connection.close()
        addresses.listening_on = listener.getsockname()[0]

        if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
            self.stderr.write(
                "SPADES_URL is https but SPADES_PROXY names no proxy, so every page will redirect "
                "to itself: set it to your proxy's address, such as 127.0.0.1."
            )
        here, others = _addresses(listener)
        self.announce(here, others)
        if options["open"]:
            webbrowser.open(settings.PUBLIC_URL or here)
        log_in_background()
        housekeeping.start()
        with suppress(KeyboardInterrupt):
            server.run(sockets=[listener])

    def announce(self, here: str, others: list[str]) -> None:
        self.stdout.write(f"Spades League is running at {here}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}")
        elif others:
            self.stdout.write(f"Phones on the same Wi-Fi can open {' or '.join(others)}")
        else:
            self.stdout.write("Only this computer can reach it.")
        self.stdout.write(_qr_code(settings.PUBLIC_URL or [*others, here][0]))
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if settings.AUTOMATIC_BACKUPS:
            self.stdout.write(f"It backs itself up each day, to {settings.BACKUP_DIR}")
        self.stdout.write("Leave this window open while you play. Ctrl-C stops it.")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise ImproperlyConfigured(f"There is no port {port}: pick one from 1 to 65535.")
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fault = f"Port {port} is in use: stop what is using it, or pick another with --port."
        else:
            cause = str(error.strerror).partition(" (")[0]
            fault = f"Cannot listen on {host}, port {port} ({cause}): check --host and --port."
        raise ImproperlyConfigured(fault) from error


def _addresses(listener: socket.socket) -> tuple[str, list[str]]:
    """Returns the address to use on this computer, and the addresses for phones."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        others = [f"http://{ip}:{port}/" for ip in addresses.network_addresses()]
        return f"http://localhost:{port}/", others
    url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    return url, [] if ip_address(host).is_loopback else [url]


def _qr_code(address: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    # The blocks are the code's light parts, so they must be white whatever the terminal's theme.
    line = "  \033[97;40m{}\033[0m" if supports_color() else "  {}"
    return "\n".join(["", *map(line.format, drawing.getvalue().splitlines()), "\n"])
