"""Two hands were left on a phone that was offline while its server was upgraded."""

import re

import pytest
from django.test import Client

from scoring.models import Game
from tests.browser.table import expect_saved, expect_totals
from tests.browsers import PLAIN_HOST
from tests.release.kit import BACKUP, recorded
from tests.transfer.winter import run

OUTBOX = recorded("outbox")
# Bids of 7 and 5 take 8 and 5, then 7 and 6. Then Ann makes nil, and 5 and 7 take 6 and 7.
TOTALS = [(71, 50), (71 + 70, 50 + 51), (141 + 100 + 51, 101 + 70)]


@pytest.fixture
def phone(transactional_db):
    run("restore", BACKUP)
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(OUTBOX["cookies"])
    return client


def game():
    return Game.objects.get(key=OUTBOX["game"])


def test_what_the_old_script_sends_goes_in_once(phone):
    for request in OUTBOX["sent"] * 2:
        headers = dict(request["headers"])
        content_type = headers.pop("content-type")
        reply = phone.generic(
            "POST", request["path"], request["body"], content_type, headers=headers
        )
        assert reply.status_code == 200, reply.text
        assert "error" not in reply.json()
    assert [row.totals for row in game().card.sheet.rows] == TOTALS


def test_what_the_old_script_stored_is_sent_by_the_new_one(phone, server, open_phone):
    origin = f"http://{PLAIN_HOST}:{server.port}"
    # A stored hand names the server that it was scored on, whose port was another.
    stored = {
        key: re.sub(r"http://[\d.:]+", origin, item) for key, item in OUTBOX["stored"].items()
    }
    page = open_phone(origin, phone)
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.goto(game().get_absolute_url())
    expect_totals(page, *TOTALS[-1])
    expect_saved(page)
    assert [row.totals for row in game().card.sheet.rows] == TOTALS
