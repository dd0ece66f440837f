import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from players.actions.accounts import new_recovery_code
from players.models import League, User
from tests.kit import PASSWORD

pytestmark = pytest.mark.django_db
NEW = "deuce of diamonds"
CODE = re.compile(r"\w{4}(?:-\w{4}){4}")


@pytest.fixture
def olga():
    long_ago = timezone.now() - timedelta(days=30)
    return User.objects.create_user("Olga", password=PASSWORD, date_joined=long_ago)


def sign_up(client, username="Olga", password=PASSWORD):
    return client.post(reverse("sign_up"), {"username": username, "password": password})


def sign_in(password, username="olga", **request):
    client = Client()
    data = {"username": username, "password": password}
    return client, client.post(reverse("sign_in"), data, **request)


def recover(code, client=None):
    data = {"username": "olga", "code": code, "password": NEW}
    return (client or Client()).post(reverse("recover"), data)


def test_the_recovery_code_is_shown_once_and_not_stored(client):
    shown_at = sign_up(client).url
    page = client.get(shown_at).text
    code = CODE.search(page)[0]
    assert reverse("league_new") in page
    assert code not in client.get(shown_at).text
    assert code.replace("-", "") not in User.objects.get().recovery_code
    assert recover(code.upper().replace("-", " ")).status_code == 302


def test_a_league_named_at_sign_up_is_made_once_in_the_phones_time_zone():
    typed = {"league": "Friday Night Spades", "username": "Olga", "password": PASSWORD}
    for client in (Client(), Client()):
        client.cookies["zone"] = "America%2FChicago"
        shown = client.post(reverse("sign_up"), typed, follow=True)
    league = League.objects.get()
    assert (league.time_zone, league.organisers.get().name) == ("America/Chicago", "Olga")
    assert shown.context["then"] == reverse("season_new", args=[league.key])


def test_a_double_tap_on_sign_up_makes_one_account():
    second = Client()
    assert [sign_up(Client()).status_code, sign_up(second).status_code] == [302, 302]
    assert get_user(second) == User.objects.get()
    assert sign_up(Client(), password=NEW).status_code == 422


@pytest.mark.parametrize(
    ("username", "password", "says"),
    [
        ("OLGA", PASSWORD, "That username is taken"),
        ("Otis", "short", "at least 8 characters"),
        ("Otis", "password", "too common"),
        ("o" * 41, PASSWORD, "at most 40 characters"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(client, olga, username, password, says):
    response = sign_up(client, username, password)
    assert (response.status_code, User.objects.count()) == (422, 1)
    assert says in response.text
    assert f'value="{username}"' in response.text


def test_sign_up_can_be_closed(client, settings):
    settings.SIGN_UP_OPEN = False
    assert sign_up(client).status_code == 403
    assert not User.objects.exists()


def test_a_guesser_is_slowed_and_the_organiser_is_not(olga):
    spellings = ["olga", "Olga", "OLGA", "oLga", "olGa"]
    tries = [sign_in("a guess", name)[1].status_code for name in spellings]
    assert tries == [422, 422, 422, 422, 429]
    guesser, response = sign_in(PASSWORD)
    assert "Too many tries" in response.text
    assert not get_user(guesser).is_authenticated
    assert get_user(sign_in(PASSWORD, REMOTE_ADDR="127.0.0.2")[0]) == olga


def test_a_code_gets_a_locked_out_organiser_back_in_once(client, olga):
    code = new_recovery_code(olga)
    lost_phone, _ = sign_in(PASSWORD)
    for _ in range(5):
        sign_in("was it this?")
    recover(code, client)
    assert get_user(client) == get_user(sign_in(NEW)[0]) == olga
    assert not get_user(lost_phone).is_authenticated
    assert recover(code).status_code == 422


def test_guessing_codes_is_slowed_too(olga):
    code = new_recovery_code(olga)
    assert [recover("aaaa").status_code for _ in range(5)] == [422, 422, 422, 422, 429]
    assert recover(code).status_code == 429
    assert User.objects.get().check_password(PASSWORD)


def test_an_account_without_a_code_takes_no_empty_one(olga):
    assert recover("--").status_code == 422


def test_the_host_prints_a_new_code(olga):
    out = StringIO()
    call_command("reset_password", "olga", stdout=out)
    assert recover(CODE.search(out.getvalue())[0]).status_code == 302
    with pytest.raises(CommandError, match="No organizer has the username"):
        call_command("reset_password", "otis")


def test_a_new_password_or_code_needs_the_current_password(olga):
    old_code, account = new_recovery_code(olga), reverse("account")
    client, _ = sign_in(PASSWORD)
    assert client.post(account, {"current": "a guess", "password": NEW}).status_code == 422
    assert client.post(account, {"code-current": "a guess", "new_code": ""}).status_code == 422
    client.post(account, {"current": PASSWORD, "password": NEW})
    page = client.post(account, {"code-current": NEW, "new_code": ""}, follow=True).text
    assert recover(old_code).status_code == 422
    assert recover(CODE.search(page)[0]).status_code == 302


def test_a_new_league_starts_in_the_phones_zone_and_hands_its_pairs_to_the_season(olga):
    client, _ = sign_in(PASSWORD)
    client.cookies["zone"] = "America%2FChicago"
    assert 'value="America/Chicago" selected' in client.get(reverse("league_new")).text
    form = {"name": "Fridays", "time_zone": "America/Chicago", "names": "Ann & Cal\nBea & Dee"}
    first, double_tap = (client.post(reverse("league_new"), form) for _ in range(2))
    league = League.objects.get()
    assert first.url == double_tap.url == reverse("season_new", args=[league.key])
    assert (league.players.count(), league.organisers.get().user) == (4, olga)
    assert client.session["roster"] == form["names"]


def test_two_anns_stop_a_new_league_and_the_paste_stays(olga):
    form = {"name": "Fridays", "time_zone": "UTC", "names": "\nAnn & Cal\nAnn & Dee"}
    response = sign_in(PASSWORD)[0].post(reverse("league_new"), form)
    assert (response.status_code, League.objects.count()) == (422, 0)
    assert "Line 3: Ann is also on line 2" in response.text
    assert "Ann &amp; Dee" in response.text
