"""The Share page, and the TV board of a game."""

from datetime import timedelta

import pytest
from django.urls import reverse
from ifaddr import IP, Adapter
from pytest_django.asserts import assertContains, assertNotContains

from common import addresses
from scoring.actions.keeping import make_keeper_link
from scoring.engine import STANDARD
from tests import kit

pytestmark = pytest.mark.django_db
TO_50 = STANDARD.but(target=50)
WINS = kit.hand([4, 3, 3, 2], 8)  # 71 to 50
REFRESH = {"HX-Request": "true"}


@pytest.fixture
def share(client, monkeypatch):
    def share(host, networks=("192.168.1.20",), listening_on="0.0.0.0"):
        monkeypatch.setattr(addresses, "network_addresses", lambda: list(networks))
        monkeypatch.setattr(addresses, "listening_on", listening_on)
        return client.get(reverse("game_share", args=[kit.quick_game().key]), HTTP_HOST=host)

    return share


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_the_laptop_shares_its_address_on_the_wifi(share, host):
    page = share(host)
    assertContains(page, 'value="http://192.168.1.20:8000/g/')
    assertNotContains(page, "localhost")
    for words in ("QR code", "only on this Wi-Fi", "Firewall", "Guest", "sleeping laptop"):
        assertContains(page, words)


def test_the_wifi_comes_before_virtual_machines_and_vpns(monkeypatch):
    machine = {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.2",
        "utun4": "10.8.0.6",
        "docker0": "172.17.0.1",
        "Ethernet 3": "192.168.137.1",
        "Intel(R) Wi-Fi 6 AX201": "172.20.10.4",
        "lo": "127.0.0.1",
    }
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in machine.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    found = addresses.network_addresses()
    assert (found[0], len(found)) == ("172.20.10.4", 5)


def test_the_share_page_switches_every_link_to_another_of_the_laptops_addresses(share, client):
    networks = ["192.168.1.20", "10.0.0.7"]
    page = share("localhost:8000", networks)
    assertContains(page, 'href="?address=10.0.0.7"')

    def pick(address):
        return client.get(page.request["PATH_INFO"], {"address": address}, HTTP_HOST="localhost")

    assertContains(pick("elsewhere.example"), 'value="http://192.168.1.20/g/')
    assertContains(pick("10.0.0.7"), 'value="http://10.0.0.7/g/')
    assertContains(share("localhost:8000", networks), 'value="http://10.0.0.7:8000/g/')
    assertContains(share("localhost:8000", networks[:1]), 'value="http://192.168.1.20:8000/g/')


def test_a_phone_shares_the_address_that_it_came_by(share):
    page = share("kitchen.local:8000")
    assertContains(page, 'value="http://kitchen.local:8000/g/')
    assertContains(page, "only on this Wi-Fi")


def test_a_public_address_needs_no_warning(share, settings):
    settings.PUBLIC_URL = "https://spades.example"
    page = share("127.0.0.1:8000", listening_on="127.0.0.1")
    assertContains(page, 'value="https://spades.example/g/')
    assertNotContains(page, 'class="notice')


def test_a_laptop_on_no_network_says_so_and_offers_nothing_to_scan(share):
    page = share("localhost:8000", networks=[])
    assertContains(page, "on no network")
    assertNotContains(page, "QR code")


def test_a_server_on_loopback_says_that_no_phone_can_reach_it(share):
    page = share("127.0.0.1:8000", listening_on="127.0.0.1")
    assertContains(page, "answers this computer only")
    assertNotContains(page, "only on this Wi-Fi")


def test_the_share_page_never_shows_the_secret_link():
    game = kit.quick_game()
    keeper = kit.keeper_of(game)
    make_keeper_link(game, by=keeper.actor)
    assertNotContains(keeper.get(reverse("game_share", args=[game.key])), game.keeper_link.secret)


def board(game):
    return reverse("game_tv", args=[game.key])


def test_the_board_follows_a_quick_rematch(client):
    game = kit.play(kit.quick_game(TO_50), WINS)
    assertContains(client.get(board(game), headers=REFRESH), "Ann &amp; Cal win")
    rematch = kit.keeper_of(game).post(reverse("game_rematch", args=[game.key])).url
    assert client.get(board(game), headers=REFRESH)["HX-Redirect"] == f"{rematch}tv/"


def test_the_board_follows_the_same_four_in_a_league_but_only_that_night(client):
    league = kit.make_league()
    game = kit.play(kit.league_game(league, TO_50), WINS)
    kit.league_game(league, names=["Ann", "Bea", "Cal", "Eve"], played_at=game.played_at)
    kit.league_game(league, played_at=game.played_at + timedelta(days=7))
    assert "HX-Redirect" not in client.get(board(game), headers=REFRESH)
    again = kit.league_game(league, played_at=game.played_at)
    assert client.get(board(game), headers=REFRESH)["HX-Redirect"] == board(again)
