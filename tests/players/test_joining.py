from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from players.actions.claims import pick_name
from players.actions.links import join_path, personal_path
from players.models import Claim, Phone
from tests import kit


@pytest.fixture
def league(db):
    return kit.make_league(closed=True)


def pick(league, name, phone=None):
    phone = phone or kit.new_phone()
    phone.post(join_path(league), {"player": league.players.get(name=name).pk})
    return phone


def name_on(phone, league):
    """Who the closed league takes this phone for."""
    response = phone.get(reverse("league_players", args=[league.key]))
    if response.status_code == 404:
        return None
    return league.players.get(pk=response.context["actor"].player_id).name


def answer(league, by, *phones, let_in=True):
    claims = Claim.objects.filter(phone__in=[phone.phone_id for phone in phones])
    data = {"claim": [claim.pk for claim in claims]} | ({"let_in": ""} if let_in else {})
    return by.post(reverse("phones_answer", args=[league.key]), data)


def act_on(league, name, route, by):
    return by.post(reverse(route, args=[league.key, league.players.get(name=name).pk]))


def test_a_chat_apps_preview_changes_nothing(league, client):
    (ann,) = kit.players_of(league, "Ann")
    personal = personal_path(league, ann)
    assert client.get(join_path(league)).status_code == client.get(personal).status_code == 200
    assert not Phone.objects.exists()
    assert personal_path(league, ann) == personal


def test_a_double_tap_on_a_first_visit_is_one_phone(league, client):
    client.get(join_path(league))
    second_tap = Client()
    second_tap.cookies.update(client.cookies)
    pick(league, "Ann", client)
    pick(league, "Ann", second_tap)
    assert (name_on(second_tap, league), Claim.objects.count()) == ("Ann", 1)


def test_a_phone_holds_one_name_in_each_league(league):
    phone = pick(league, "Bea", pick(league, "Ann"))
    other = kit.make_league(closed=True)
    pick(other, "Cal", phone)
    assert (name_on(phone, league), name_on(phone, other)) == ("Ann", "Cal")
    assert name_on(pick(league, "Bea"), league) == "Bea"


def test_a_second_phone_waits_for_the_first_and_nobody_else(league):
    first, second, bea = pick(league, "Ann"), pick(league, "Ann"), pick(league, "Bea")
    code = Claim.objects.get(phone=second.phone_id).code
    roster = reverse("league_players", args=[league.key])
    assert code in second.get(join_path(league)).text
    assert f"Phone <strong>{code}" in first.get(roster).text
    assert "wants to join" not in bea.get(roster).text
    answer(league, bea, second)
    answer(league, second, second)
    assert name_on(second, league) is None
    answer(league, first, second)
    assert name_on(first, league) == name_on(second, league) == "Ann"


def test_a_waiting_phone_that_watches_an_open_league_is_told_and_then_reloads(db):
    league = kit.make_league()
    first, second = pick(league, "Ann"), pick(league, "Ann")
    notice = reverse("waiting_phones", args=[league.key]) + "?was_waiting"
    assert "is waiting to join" in second.get(notice).text
    answer(league, first, second)
    assert second.get(notice)["HX-Refresh"] == "true"


def test_a_phone_that_is_turned_away_is_told_and_picks_again(league):
    first, second = pick(league, "Ann"), pick(league, "Ann")
    answer(league, first, second, let_in=False)
    answer(league, first, second)
    assert name_on(second, league) is None
    assert "was not let in" in second.get(join_path(league)).text
    assert name_on(pick(league, "Bea", second), league) == "Bea"


def test_an_organiser_lets_in_all_the_phones_that_they_saw(league):
    pick(league, "Ann"), pick(league, "Bea")
    ann, bea, latecomer = pick(league, "Ann"), pick(league, "Bea"), pick(league, "Bea")
    answer(league, kit.organiser_of(league), ann, bea)
    assert [name_on(phone, league) for phone in (ann, bea, latecomer)] == ["Ann", "Bea", None]


def test_another_leagues_names_and_phones_are_out_of_reach(league):
    other = kit.make_league(names=["Zed"])
    response = Client().post(join_path(league), {"player": other.players.get().pk})
    assert response.status_code == 422
    _, waiting = pick(league, "Ann"), pick(league, "Ann")
    answer(other, kit.organiser_of(other), waiting)
    assert name_on(waiting, league) is None


@pytest.mark.parametrize("nonsense", ["", "Ann", "9" * 30, "\0"], ids=repr)
def test_a_mangled_form_changes_nothing(league, nonsense):
    assert Client().post(join_path(league), {"player": nonsense}).status_code == 422
    first, second = pick(league, "Ann"), pick(league, "Ann")
    data = {"claim": nonsense, "let_in": ""}
    assert first.post(reverse("phones_answer", args=[league.key]), data).status_code == 302
    assert name_on(second, league) is None


def test_a_personal_link_signs_out_only_the_old_phone(league):
    old, bea, new = pick(league, "Ann"), pick(league, "Bea"), Client()
    path = personal_path(league, league.players.get(name="Ann"))
    assert [phone.post(path).status_code for phone in (new, new)] == [302, 302]
    assert [name_on(p, league) for p in (old, bea, new)] == [None, "Bea", "Ann"]
    assert Claim.objects.get(phone=old.phone_id).ended_at


def browsers_by_link(league, count):
    path = personal_path(league, league.players.get(name="Ann"))
    browsers = [kit.new_phone() for _ in range(count)]
    for browser in browsers:
        browser.post(path)
    return path, browsers


def test_a_personal_link_serves_three_browsers(league):
    _, browsers = browsers_by_link(league, 4)
    assert [name_on(one, league) for one in browsers] == ["Ann", "Ann", "Ann", None]


@pytest.mark.parametrize(("minutes", "status"), [(14, 302), (16, 404)])
def test_a_personal_link_lasts_fifteen_minutes_from_its_first_use(league, minutes, status):
    path, [first] = browsers_by_link(league, 1)
    then = timezone.now() - timedelta(minutes=minutes)
    league.links.filter(kind="personal").update(first_used_at=then)
    assert Client().post(path).status_code == status
    assert name_on(first, league) == "Ann"
    assert (personal_path(league, league.players.get(name="Ann")) == path) == (status == 302)


@pytest.mark.parametrize("route", ["personal_link_replace", "player_free"])
def test_an_organizer_cuts_the_fifteen_minutes_short(league, route):
    path, _ = browsers_by_link(league, 1)
    act_on(league, "Ann", route, kit.organiser_of(league))
    assert Client().post(path).status_code == 404


def test_each_browser_can_sign_out_the_others_and_nobody_else_can(league):
    path, (chat, safari) = browsers_by_link(league, 2)
    bea, claim = pick(league, "Bea"), Claim.objects.get(phone=chat.phone_id)
    sign_out, page = kit.at("browser_sign_out", league, claim.pk), kit.at("dispute_queue", league)
    assert [one.get(page).text.count("Sign it out") for one in (chat, safari, bea)] == [1, 1, 0]
    Claim.objects.update(created_at=timezone.now() - timedelta(days=2))
    assert sign_out not in safari.get(page).text
    assert sign_out in safari.get(kit.at("league_players", league)).text

    bea.post(sign_out)
    assert name_on(chat, league) == "Ann"
    safari.post(sign_out)
    assert chat.post(path).status_code == 404
    assert (name_on(chat, league), name_on(safari, league)) == (None, "Ann")


def test_an_ordinary_visit_renews_the_phones_cookie(league):
    ann = pick(league, "Ann")
    secret, page = ann.cookies["phone"].value, kit.at("league_players", league)
    cookie = ann.get(page).cookies["phone"]
    assert (cookie.value, cookie["max-age"]) == (secret, 400 * 24 * 60 * 60)
    assert "phone" not in Client().get(page).cookies


def test_a_replaced_personal_link_is_dead(league):
    path = personal_path(league, league.players.get(name="Ann"))
    act_on(league, "Ann", "personal_link_replace", kit.organiser_of(league))
    assert Client().post(path).status_code == 404


def test_a_name_that_the_wrong_person_took_is_freed(league):
    wrong = pick(league, "Ann")
    act_on(league, "Ann", "player_free", kit.organiser_of(league))
    assert name_on(wrong, league) is None
    assert name_on(pick(league, "Ann"), league) == "Ann"
    assert name_on(pick(league, "Bea", wrong), league) == "Bea"
    assert Claim.objects.count() == 3


def test_replacing_the_join_link_keeps_only_those_who_have_joined(league):
    joined, waiting, old = pick(league, "Ann"), pick(league, "Ann"), join_path(league)
    kit.organiser_of(league).post(reverse("join_link_replace", args=[league.key]))
    answer(league, joined, waiting)
    assert (name_on(joined, league), name_on(waiting, league)) == ("Ann", None)
    assert waiting.get(old).status_code == 404
    assert name_on(pick(league, "Bea"), league) == "Bea"


def test_an_organiser_who_plays_is_that_player_on_any_device(league):
    olga, laptop = kit.organiser_of(league), Client()
    act_on(league, "Ann", "player_tie", olga)
    act_on(league, "Ann", "player_tie", kit.organiser_of(league, "Otis"))
    laptop.cookies["sessionid"] = olga.cookies["sessionid"].value
    assert name_on(laptop, league) == "Ann"
    assert league.organisers.get(player__isnull=False).name == "Olga"
    assert name_on(pick(league, "Ann"), league) is None


def test_a_retired_name_is_not_offered_until_it_is_back(league):
    olga = kit.organiser_of(league)
    act_on(league, "Hal", "player_retire", olga)
    assert "<bdi>Hal<" not in Client().get(join_path(league)).text
    assert name_on(pick(league, "Hal"), league) is None
    hal = league.players.get(name="Hal")
    olga.post(reverse("player_retire", args=[league.key, hal.pk]), {"back": ""})
    assert name_on(pick(league, "Hal"), league) == "Hal"


def test_of_four_phones_that_pick_a_name_at_once_one_gets_it(transactional_db):
    league = kit.make_league()
    ann, together = league.players.get(name="Ann"), Barrier(4)

    def tap(phone):
        together.wait()
        try:
            return pick_name(league, ann, phone.phone_id).approved_at is not None
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(tap, [kit.new_phone() for _ in range(4)])) == 1
