"""Slow requests cannot take the threads that bids, hands and cards need."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import get_resolver, reverse

from spadesleague.lanes import JOB_FORMS, JOB_ROUTES, TABLE_ROUTES, THREADS, Lanes

SCHEDULE = "GET", reverse("season_schedule", args=["key", 1])
IMPORT = "POST", reverse("league_file_import")
BID = "POST", reverse("game_bid", args=["key"])
CARD = "GET", reverse("game_card", args=["key"])


async def status_of(lanes, method, path):
    sent = asyncio.Queue()
    scope = {"type": "http", "method": method, "path": path, "query_string": b""}
    await lanes(scope | {"http_version": "1.1"}, None, sent.put)
    return sent.get_nowait()["status"]


@pytest.mark.parametrize(
    ("stuck", "answered"),
    [([SCHEDULE, IMPORT], [BID, CARD]), ([IMPORT], [SCHEDULE, ("GET", IMPORT[1])])],
)
def test_a_request_is_answered_while_any_number_of_slower_ones_are_stuck(stuck, answered):
    freed = threading.Event()

    def application(environ, start_response):
        if (environ["REQUEST_METHOD"], environ["PATH_INFO"]) in stuck:
            freed.wait()
        start_response("200 OK", [])
        return [b""]

    async def ask():
        lanes, many = Lanes(application), 2 * sum(THREADS.values())
        waiting = asyncio.gather(*(status_of(lanes, *one) for one in stuck * many))
        try:
            asked = asyncio.gather(*(status_of(lanes, *one) for one in answered))
            assert await asyncio.wait_for(asked, 60) == [200, 200]
        finally:
            freed.set()
        assert set(await waiting) == {200}

    # On a thread, because a browser test may have left an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, ask()).result()


def test_every_route_that_is_given_a_lane_exists():
    assert set(get_resolver().reverse_dict) >= TABLE_ROUTES | JOB_ROUTES | JOB_FORMS
