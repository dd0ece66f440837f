"""What the real server does around Django: bodies, static files, proxies and logs."""

import gzip
import re
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.urls import reverse
from rcssmin import cssmin

from common.keys import new_key
from spadesleague.lanes import THREADS
from tests import kit
from tests.server.clients import FORM, fetch, stall_an_upload

PUBLIC = "https://spades.test"


def sign_in(server, username, password, headers=None):
    form = urlencode({"username": username, "password": password})
    return fetch(server, reverse("sign_in"), "POST", form, FORM | (headers or {}))


def through_proxy(address):
    return {
        "Host": "spades.test",
        "Origin": PUBLIC,
        "X-Forwarded-For": address,
        "X-Forwarded-Proto": "https",
    }


def test_phones_that_stall_in_mid_upload_hold_up_nobody(server):
    with ExitStack() as stack:
        for _ in range(3 * sum(THREADS.values())):
            stack.enter_context(stall_an_upload(server))
        assert fetch(server, "/healthz").body == b"ok"


def test_a_body_arrives_whole_or_is_refused_by_its_size(server):
    user = kit.organiser_of(kit.make_league()).user
    form = "&" + urlencode({"username": user.username, "password": kit.PASSWORD})
    fits = ("padding=".ljust(2**20 - len(form), "x") + form).encode()

    def post(body, **headers):
        return fetch(server, reverse("sign_in"), "POST", body, FORM | headers)

    assert post(fits).status == 302
    assert post(iter([fits[:1000], fits[1000:]])).status == 302  # in chunks, of no stated length
    assert post(iter([fits, b"x"]), Connection="keep-alive").status == 413
    refusal = post(None, **{"Content-Length": str(2**40)})  # at once, with nothing sent
    assert refusal.status == 413
    assert b"at most 1 MB" in refusal.body


def test_pages_and_static_files_come_compressed_and_the_files_are_kept_for_good(server):
    accepts = {"Accept-Encoding": "gzip"}
    page = gzip.decompress(fetch(server, reverse("sign_in"), headers=accepts).body).decode()
    addresses = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page)
    assert len(addresses) >= 2
    for address in addresses:
        response = fetch(server, address, headers=accepts)
        assert response.headers["content-encoding"] == "gzip"
        assert "immutable" in response.headers["cache-control"]
    sheet = fetch(server, f"{settings.STATIC_URL}css/app.css").body
    assert sheet == cssmin((settings.BASE_DIR / "static/css/app.css").read_bytes())


def test_the_named_proxy_is_believed_and_a_stranger_locks_out_only_themselves(start_server):
    server = start_server(SPADES_URL=PUBLIC, SPADES_PROXY="127.0.0.1")
    name = kit.organiser_of(kit.make_league()).user.username
    # The stranger made up the first address, and the proxy added the second.
    stranger, organiser = through_proxy("192.0.2.1, 192.0.2.66"), through_proxy("192.0.2.1")

    for _ in range(5):
        sign_in(server, name, "a guess", stranger)
    assert AccessAttempt.objects.get().ip_address == "192.0.2.66"
    assert sign_in(server, name, kit.PASSWORD, stranger).status == 429

    welcome = sign_in(server, name, kit.PASSWORD, organiser)
    assert welcome.status == 302
    assert "max-age=31536000" in welcome.headers["strict-transport-security"]
    assert {"Secure" in cookie for cookie in welcome.headers.get_all("set-cookie")} == {True}


@pytest.mark.parametrize("proxy", ["", "127.0.0.2"])
def test_forwarded_headers_from_anyone_else_count_for_nothing(start_server, proxy):
    server = start_server(SPADES_URL=PUBLIC, SPADES_PROXY=proxy)
    response = fetch(server, "/", headers=through_proxy("192.0.2.1"))
    assert (response.status, response.headers["location"]) == (301, f"{PUBLIC}/")
    assert fetch(server, "/healthz").status == 200
    assert ("SPADES_PROXY names no proxy" in server.log) == (not proxy)


def test_the_log_tells_of_refusals_but_holds_no_key_or_password(server):
    key = new_key()
    fetch(server, f"/l/{key}/nothing/")
    fetch(server, f"/l/{key[:-1].upper()}/mistyped/")
    sign_in(server, "password in the wrong box", kit.PASSWORD)
    server.stop()

    assert "Not Found: /l/[key]/nothing/" in server.log
    assert "Not Found: /l/[key]/mistyped/" in server.log
    assert "login failure" in server.log
    everything = server.log + server.stdout.read_text("utf-8")
    assert not [word for word in (key, "wrong box", kit.PASSWORD) if word in everything]
