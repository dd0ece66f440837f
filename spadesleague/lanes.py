"""Each kind of request has threads of its own, so that slow ones cannot take those of a tap."""

import sys
from typing import cast
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.urls import Resolver404, resolve

from spadesleague.asgi_helpers import App, Receive, Scope, Send

# Each thread keeps a database connection.
THREADS = {"table": 3, "pages": 3, "jobs": 2}

# A tap gives up the interpreter at each call to the database, and beside a busy thread waits this
# long to get it back. Windows cannot wait for less than 1 ms.
_QUICK_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()

# What a scorecard asks for during play. None of it grows with a league.
TABLE_ROUTES = {
    *("game", "game_card", "game_controls", "game_pad", "game_sums"),
    *("game_bid", "game_score", "game_dealer", "game_undo"),
    *("live", "healthz"),
}
# What can take many seconds. Their empty forms are ordinary pages.
JOB_ROUTES = {
    *("import_preview", "export_table", "export_workbook", "export_league"),
    "playoff_chances",  # a simulation, which a whole room asks for at once
}
JOB_FORMS = {"league_import", "import_undo", "league_file_import", "league_delete", "season_new"}


def route_name(path: str) -> str:
    try:
        return resolve(path).url_name or ""
    except Resolver404:
        return ""


def lane_for(method: str, path: str) -> str:
    if path.startswith(settings.STATIC_URL) or (route := route_name(path)) in TABLE_ROUTES:
        return "table"
    if route in JOB_ROUTES or (method == "POST" and route in JOB_FORMS):
        return "jobs"
    return "pages"


class Lanes:
    """Runs a WSGI application. A request waits only for a thread of its own lane."""

    def __init__(self, wsgi: WSGIApplication) -> None:
        # With no limit on the queue, a phone that reads slowly holds no thread.
        self.lanes = {
            lane: cast(App, WSGIMiddleware(wsgi, threads, send_queue_size=0))  # type: ignore[arg-type]
            for lane, threads in THREADS.items()
        }
        self.slow_requests = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane = lane_for(scope["method"], scope["path"])
        slow = lane != "table"
        self._count_slow_requests(slow)
        try:
            await self.lanes[lane](scope, receive, send)
        finally:
            self._count_slow_requests(-slow)

    def _count_slow_requests(self, change: int) -> None:
        """Threads switch quickly only beside a slow request. Among taps alone that wastes CPU."""
        self.slow_requests += change
        sys.setswitchinterval(
            _QUICK_SWITCH_SECONDS if self.slow_requests else _USUAL_SWITCH_SECONDS
        )
