"""Back, a double tap, a second director, and a page that has gone out of date."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from players.access import HOST
from players.models import League
from scoring import changes
from scoring.actions.games import revise
from seasons.models import Season
from tests import kit
from tests.kit import words
from tests.tournaments.hall import Hall
from tests.tournaments.test_signing_up import DETAILS, sign_up
from tournaments.actions import desk, sign_ups
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def seeds(hall):
    return [int(str(team)[5:]) for team in hall.tournament.sign_ups.order_by("seed")]


@pytest.mark.parametrize("in_league", [False, True])
def test_the_form_sent_again_after_back_makes_no_second_tournament(in_league):
    league = kit.make_league()
    director = kit.organiser_of(league)
    address = kit.at("league_tournament_new", league) if in_league else reverse("tournament_new")
    made = director.post(address, DETAILS).url
    for model in (League, Season):
        model.objects.update(created_at=timezone.now() - timedelta(minutes=5))
    assert director.post(address, DETAILS).url == made
    page = director.post(address, DETAILS | {"tables": 9})
    assert "You already have a tournament called Fish Fry." in words(page)
    assert Tournament.objects.get().tables == 8


def test_a_tournament_cannot_take_the_name_of_a_season():
    league = kit.make_league()
    kit.make_season(league, "Fish Fry")
    page = kit.organiser_of(league).post(kit.at("league_tournament_new", league), DETAILS)
    assert "There is already a season called Fish Fry." in words(page)


def test_a_new_name_reaches_a_league_of_its_own_and_no_other():
    hall = Hall()
    hall.director.post(hall.url("tournament_details"), DETAILS | {"name": "Open"})
    hall.director.post(reverse("tournament_new"), DETAILS)
    address = Tournament.objects.latest("pk").director_url("tournament_details")
    hall.director.post(address, DETAILS | {"name": "Cookout", "place": " The\x07  Hall"})
    assert {league.name for league in League.objects.all()} == {"Friday Night Spades", "Cookout"}
    assert Tournament.objects.latest("pk").place == "The Hall"


def test_a_sign_up_sent_again_with_another_team_name_is_not_taken_for_a_repeat():
    hall = Hall()
    phone = sign_up(hall, "Uma", "Val", team_name="Aces")
    sign_up(hall, "Uma", "Val", phone, team_name="Kings")
    assert "This phone has signed up Aces" in words(phone.reply)


def test_a_double_tap_adds_one_walk_in_and_says_so_once():
    hall = Hall(3).draw()
    for _ in range(2):
        reply = hall.director.post(hall.url("tournament_check_in"), {"first": "U", "second": "V"})
    page = words(hall.director.get(reply.url))
    assert page.count("Added and checked in: U & V. To put them in, draw again.") == 1
    assert hall.tournament.sign_ups.count() == 4


def test_a_draw_page_that_has_gone_out_of_date_does_not_draw_again():
    hall = Hall(3)
    address = hall.url("tournament_draw")

    def opened():
        return re.search(r'name="replaces" value="(.*?)"', hall.director.get(address).text)[1]

    def draw(replaces, top):
        asked = {"how": "ordered", "replaces": replaces, f"seed_{hall.team(top).pk}": 1}
        return words(hall.director.post(address, asked, follow=True))

    before = opened()
    draw(before, top=2)
    assert "This draw was already made" in draw(before, top=3)
    assert seeds(hall) == [2, 1, 3]
    draw(opened(), top=3)
    assert seeds(hall) == [3, 1, 2]


def test_a_typed_seed_is_that_seed():
    hall = Hall(5)
    address, first, last = hall.url("tournament_draw"), hall.team(1).pk, hall.team(5).pk
    page = hall.director.post(address, {"how": "ordered", f"seed_{first}": 6})
    assert "Type a whole number from 1 to 5." in words(page)
    hall.director.post(address, {"how": "ordered", f"seed_{first}": 5, f"seed_{last}": 2})
    assert seeds(hall) == [2, 5, 3, 4, 1]

    sign_ups.check_in(hall.team(2), here=False)
    form = hall.director.get(address).context["form"]
    assert [field.value() for field in form.seed_fields] == [4, 2, 3, 1]


def test_a_late_draw_is_timed_from_now():
    hall, now = Hall(4), timezone.now()
    times = {"starts_at": now - timedelta(hours=4), "closes_at": now + timedelta(hours=1)}
    Tournament.objects.update(**times)
    page = words(hall.director.get(hall.url("tournament_draw")))
    assert "That takes 1 hr 20 min, which runs past closing time" in page


def test_will_it_fit_times_the_rest_of_a_day_that_is_under_way():
    hall = Hall(4).draw(format="rounds", rounds=3)
    hall.wins(1), hall.wins(2)
    address, before = hall.url("tournament_format"), timezone.now()
    form = hall.director.get(address).context["form"]
    asked = {field.name: field.value() for field in form if field.value()}
    page = hall.director.post(address, asked | {"rounds": 2, "minutes": 200, "preview": 1})
    assert "From where play stands" in words(page)
    assert (page.context["ends_at"] - before) // timedelta(minutes=100) == 2  # one more game


def test_a_phone_whose_sign_up_is_gone_is_told_so_and_a_stranger_learns_nothing():
    hall = Hall(1)
    phone, team = hall.phone_of(1), hall.team(1)
    hall.director.post(hall.url("tournament_mark", team.pk), {"do": "remove"})
    page = phone.get(phone.page)
    assert (page.status_code, "Spring Open" in page.text) == (404, False)
    assert "This phone isn’t signed up" in words(page)
    page = hall.director.get(hall.url("tournament_sign_up", team.pk), follow=True)
    assert "That sign-up is gone" in words(page)


def test_a_second_director_is_told_that_it_was_called_off():
    hall = Hall()
    hall.director.post(hall.url("tournament_call_off"))
    assert "It was called off" in words(kit.organiser_of(hall.league).get(hall.url("tournament")))


def test_a_held_match_is_not_on_deck():
    hall = Hall(4).draw()
    desk.hold(hall.tournament, hall.match_of(1).fixture, True)
    assert "On deck" not in words(kit.new_phone().get(hall.public()))


def test_a_game_that_a_phone_began_can_be_finished_from_the_desk():
    hall = Hall(4).draw()
    game = kit.play(hall.start(hall.phone_of(1), 1), kit.hand([4, 3, 3, 2], 8))
    assert kit.at("game_declare", game) in hall.director.get(hall.url("tournament")).text
    kit.correct_score(game, 310, 200)
    assert hall.tables() == {2: (2, 3)}


@pytest.mark.parametrize("format", ["single", "rounds"])
def test_a_game_reopened_after_the_next_call_seats_nobody_twice(format):
    hall = Hall(4).draw(format=format)
    game = hall.start(hall.phone_of(1), 1)
    kit.play(game, kit.hand([4, 3, 3, 2], 8, last=True))
    hall.wins(2)
    assert set(hall.tables()[1]) == {1, 2}
    game.refresh_from_db()
    revise(game, changes.undo(game.card.last_key, replaces=game.revisions.count()), by=HOST)
    # A bracket takes back the final. A round that is paired plays on, and the old game waits.
    assert hall.tables() == ({1: (1, 4)} if format == "single" else {1: (2, 1), 2: (3, 4)})
    assert hall.director.get(hall.url("tournament")).status_code == 200
