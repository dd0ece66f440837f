"""Our own error pages, and the headers on every page."""

import errno
import logging
import sqlite3
from contextlib import closing

import pytest
from django import db
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import path, reverse

from common.keys import derived_key, new_key
from spadesleague import urls
from spadesleague.logs import RedactingFormatter
from spadesleague.urls import handler400, handler403, handler404, handler500  # noqa: F401
from tests import kit

FAULTS = {
    "refused": PermissionDenied("Only <Olga> can do that."),
    "bug": ZeroDivisionError("for the log alone"),
    "constraint": db.IntegrityError("for the log alone"),
    "disk": OSError(errno.ENOSPC, "for the log alone"),
    "database": db.OperationalError("for the log alone"),
}


def fail(request, fault):
    raise FAULTS[fault]


urlpatterns = [path("fail/<fault>/", fail), *urls.urlpatterns]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@pytest.mark.parametrize(
    ("fault", "status", "says"),
    [
        ("refused", 403, "can do that"),
        ("bug", 500, "The fault is the server"),
        ("constraint", 500, "The fault is the server"),
        ("disk", 503, "That was not saved"),
        ("database", 503, "That was not saved"),
    ],
)
def test_a_page_and_the_outbox_are_told_the_same(client, fault, status, says):
    page = client.post(f"/fail/{fault}/")
    reply = client.post(f"/fail/{fault}/", headers={"Accept": "application/json"})
    assert (page.status_code, reply.status_code) == (status, status)
    assert says in page.text
    assert says in reply.json()["error"]
    assert "for the log alone" not in page.text + reply.text
    assert "<Olga>" not in page.text


def deadlock(tmp_path):
    raise pytest.importorskip("psycopg").errors.DeadlockDetected


def wait_too_long(tmp_path):
    with (
        closing(sqlite3.connect(tmp_path / "db")) as holder,
        closing(sqlite3.connect(tmp_path / "db", timeout=0)) as waiter,
    ):
        holder.execute("BEGIN IMMEDIATE")
        waiter.execute("BEGIN IMMEDIATE")


@pytest.mark.parametrize("lose_the_lock", [deadlock, wait_too_long])
def test_a_lock_that_was_not_won_is_no_lost_database(client, monkeypatch, tmp_path, lose_the_lock):
    fault = db.OperationalError()
    with pytest.raises(Exception, match=r"^$|locked") as raised:
        lose_the_lock(tmp_path)
    fault.__cause__ = raised.value  # as Django wraps a driver's error
    monkeypatch.setitem(FAULTS, "lock", fault)
    page = client.post("/fail/lock/")
    assert (page.status_code, page.headers["Retry-After"]) == (503, "1")
    assert "another change was being made" in page.text
    assert "database" not in page.text


def test_the_page_for_a_lost_database_needs_none(django_assert_num_queries):
    organiser = kit.organiser_of(kit.make_league())
    organiser.raise_request_exception = False
    with django_assert_num_queries(0):
        assert "The scores are out of reach" in organiser.get("/fail/database/").text


def test_a_missing_page_offers_sign_in_and_the_way_back(client):
    offer = f'href="{reverse("sign_in")}?next=/l/nowhere/"'
    assert offer in client.get("/l/nowhere/").text
    assert offer not in kit.organiser_of(kit.make_league()).get("/l/nowhere/").text


def test_text_that_postgresql_cannot_hold_is_just_not_found(client):
    assert client.get("/l/%00/").status_code == 404


def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post(reverse("sign_in"))
    assert response.status_code == 403
    assert "Reload the page" in response.text


def test_the_wrong_host_name_is_told_the_right_one(client, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "https://spades.test", ["spades.test"]
    response = client.get("/")
    assert response.status_code == 400
    assert "Open https://spades.test instead" in response.text


def test_only_an_import_may_be_large(client):
    address = reverse("league_import", args=["nowhere"])
    for url, length, status in [
        ("/healthz", 2**20 + 1, 413),
        (address, 5 * 2**20, 404),
        (address, 6 * 2**20, 413),
        (reverse("league_file_import"), 50 * 2**20, 302),
        (reverse("league_file_import"), 50 * 2**20 + 1, 413),
    ]:
        assert client.get(url, CONTENT_LENGTH=str(length)).status_code == status


def test_a_leagues_address_stays_private(client):
    headers = client.get(kit.make_league().get_absolute_url()).headers
    assert headers["Referrer-Policy"] == "same-origin"
    assert "noindex" in headers["X-Robots-Tag"]
    assert headers["Cache-Control"] == "private, no-cache"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe-" not in headers["Content-Security-Policy"]
    assert "X-Robots-Tag" not in client.get("/").headers


def test_a_fragment_is_never_stored(client):
    url = kit.make_league().get_absolute_url()
    assert client.get(url, headers={"HX-Request": "true"}).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("key", [new_key(), derived_key("a rematch")], ids=["random", "derived"])
def test_a_traceback_is_logged_without_the_key_that_it_quotes(key):
    error = db.IntegrityError(f"Key (secret)=({key}) already exists")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
    assert "IntegrityError: Key (secret)=([key]) already" in RedactingFormatter().format(record)
