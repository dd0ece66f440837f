"""What a phone offers after it has kept some games: names, new partners, house rules, standings."""

import json
from urllib.parse import quote

import pytest
from django.urls import reverse

from common.keys import new_key
from players.models import User
from scoring.engine import STANDARD
from scoring.views.last_rules import HOUSE_COOKIE, MOST_KEPT, RULES_COOKIE
from tests import kit
from tests.scoring.test_choosing_rules import as_drawn
from tests.seasons.family_kit import game_at, keep_standings, play_on, start_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def phone():
    return kit.new_phone()


def offered(phone):
    return {name: key for key, (name, _) in phone.get("/").context["form"].offered.items()}


def keep(phone, name, target):
    return phone.post(reverse("house_rules"), as_drawn(name=name, target=str(target)))


def test_the_last_four_names_come_first_and_each_name_once(phone):
    play_on(phone, "Mom", "Dad", "Tasha", "Dre")
    play_on(phone, "Nana", "mom", "Dre", "Tasha")
    play_on(kit.new_phone(), *kit.NAMES)
    assert phone.get("/").context["regulars"].names == ["Nana", "mom", "Dre", "Tasha", "Dad"]


def test_new_partners_go_through_every_pairing_before_any_repeats(phone):
    game, pairings = play_on(phone, *kit.NAMES), []
    for _ in range(6):
        pairings.append(game.names[2])
        assert game.names[0] == "Ann"
        page = kit.words(phone.get(game.get_absolute_url()))
        game = game_at(phone.post(kit.at("game_rematch", game), {"new_partners": ""}))
        assert f"New partners {game}" in page
        kit.correct_score(game, 500, 300)
    assert sorted(pairings[:3]) == sorted(pairings[3:]) == ["Bea", "Cal", "Dee"]


def test_keep_standings_is_offered_from_the_second_game_until_they_are_brought(phone, settings):
    def offers(game):
        return ["Keep standings" in phone.get(path).text for path in ("/", game.get_absolute_url())]

    first = play_on(phone, *kit.NAMES)
    assert offers(first) == [False, False]
    second = play_on(phone, *kit.NAMES)
    assert offers(second) == [True, True]
    settings.SIGN_UP_OPEN = False
    assert offers(second) == [False, False]
    phone.force_login(User.objects.create_user("ann"), "django.contrib.auth.backends.ModelBackend")
    assert offers(second) == [True, True]
    keep_standings(phone, [first, second])
    assert offers(second) == [False, False]


def test_several_house_rules_outlast_a_standard_game(phone):
    keep(phone, "Nana’s", 300)
    keep(phone, "Cookout", 250)
    keep(phone, "nana’s", 350)
    start_on(phone, *kit.NAMES)
    keys = offered(phone)
    assert list(keys)[:3] == ["nana’s", "Cookout", "Standard"]

    seats = {f"player_{n}": name for n, name in enumerate(kit.NAMES, 1)}
    sent = seats | {"rules": keys["nana’s"], "request_key": new_key()}
    assert game_at(phone.post("/", sent)).card.rules == STANDARD.but(target=350)
    assert (
        phone.get(reverse("house_rules"), {"name": "Cookout"}).context["form"].rules.target == 250
    )

    phone.post(reverse("house_rules_forget"), {"name": "nana’s"})
    assert list(offered(phone))[:2] == ["Cookout", "Standard"]


def test_house_rules_from_an_earlier_release_outlast_it_too(phone):
    phone.cookies[RULES_COOKIE] = quote(json.dumps({"preset": "standard", "target": 300}))
    start_on(phone, *kit.NAMES)
    assert offered(phone)["Your house rules"] == "house"
    # The form suggests a name, since an empty one would replace them.
    assert phone.get(reverse("house_rules")).context["form"]["name"].value() == "House rules 2"


def test_one_set_too_many_is_refused_and_the_rest_fit_a_cookie(phone):
    for number in range(MOST_KEPT):
        keep(phone, "".join(chr(0x1F300 + 40 * number + n) for n in range(40)), 300 + number)
    refused = keep(phone, "One more", 200)
    assert refused.status_code == 422
    assert f"A phone keeps {MOST_KEPT} sets" in refused.text
    assert len(phone.cookies[HOUSE_COOKIE].value) < 4000
