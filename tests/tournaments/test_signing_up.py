"""From the flyer to the draw."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from players.models import League
from tests import kit
from tests.kit import words
from tests.tournaments.hall import Hall
from tournaments.actions import draw, sign_ups
from tournaments.models import Tournament
from tournaments.queries.sign_ups import Sheet, pot_cents
from transfer.actions.anonymising import anonymise

pytestmark = pytest.mark.django_db

DETAILS = {
    "name": "Fish Fry",
    "day": "2027-03-06",
    "starts": "12:00",
    "closes": "17:00",
    "tables": 8,
    "minutes": 40,
    "timed": "on",
    "rules": "standard",
    "fee": "$20",
}


def sign_up(hall, first, second="", phone=None, **more):
    phone = phone or kit.new_phone()
    phone.reply = phone.post(hall.public(), {"first": first, "second": second, **more}, follow=True)
    return phone


def names(sign_ups):
    return [str(one) for one in sign_ups]


def test_a_stranger_starts_a_tournament_from_one_form_and_sees_what_fits():
    director = Client()
    account = {"username": "dora", "password": kit.PASSWORD}
    director.post(reverse("tournament_new"), DETAILS | account)
    tournament = Tournament.objects.get()
    assert (tournament.fee_cents, tournament.season.rules.time_limit) == (2000, 40)
    assert director.get(League.objects.get().get_absolute_url()).url == tournament.desk_url

    address = tournament.desk_url + "format/"
    form = director.get(address).context["form"]
    asked = {field.name: field.value() for field in form if field.value()}
    page = words(director.post(address, asked | {"teams": 22, "format": "double", "preview": 1}))
    assert "Double elimination Ends at 7:20 p.m., too late 11 waves of games, 7 hr 20 min" in page
    assert "It would fit with 27-minute games" in page
    assert "Single elimination Ends at 3:20 p.m., in time" in page
    assert Tournament.objects.get().format == "single"


def test_a_mistake_in_the_form_keeps_what_was_typed_and_makes_no_account():
    typed = DETAILS | {"closes": "11:00", "username": "dora", "password": kit.PASSWORD}
    page = Client().post(reverse("tournament_new"), typed)
    assert (page.status_code, League.objects.count()) == (422, 0)
    assert "That is before play starts" in page.text
    assert 'value="Fish Fry"' in page.text


def test_a_double_tap_signs_up_once_and_a_second_team_needs_another_phone():
    hall = Hall()
    phone = sign_up(hall, "Uma", "Val")
    assert "You’re signed up" in words(sign_up(hall, "Uma", "Val", phone).reply)
    assert "This phone has signed up Uma & Val" in words(sign_up(hall, "Wes", "Xi", phone).reply)
    assert "Val is already signed up" in words(sign_up(hall, "Val", "Yan").reply)
    assert names(Sheet(hall.tournament).everyone) == ["Uma & Val"]


def test_the_waitlist_moves_up_when_a_team_withdraws_and_it_leaves_nothing_behind():
    hall = Hall(cap=3)
    phones = [sign_up(hall, f"{n}a", f"{n}b") for n in range(5)]
    assert "2nd on the waitlist" in words(phones[4].reply)
    phones[0].post(reverse("own_team_withdraw", args=[hall.tournament.pk]))
    assert names(Sheet(hall.tournament).waitlist) == ["4a & 4b"]
    assert hall.league.players.count() == 8


def test_one_network_admits_a_full_hall_of_singles_and_then_stops(monkeypatch):
    assert sign_ups.MOST_FROM_ONE_ADDRESS >= 2 * 128
    monkeypatch.setattr(sign_ups, "MOST_FROM_ONE_ADDRESS", 2)
    hall = Hall()
    assert [sign_up(hall, name).reply.status_code for name in "XYZ"] == [200, 200, 429]


def test_a_name_on_the_roster_needs_its_phone_or_the_director():
    hall = Hall(2)
    sign_up(hall, "Ann", "cal", kit.phone_of(hall.league.players.get(name="Ann")))
    team = Sheet(hall.tournament).everyone[-1]
    sign_ups.check_in(team, here=True)
    with pytest.raises(ValidationError, match="The roster already has cal"):
        hall.draw()
    hall.director.post(hall.url("tournament_mark", team.pk), {"do": f"confirm {team.people[1].pk}"})
    hall.draw()
    assert hall.tournament.season.entrants.last().players == kit.players_of(
        hall.league, "Ann", "Cal"
    )


def test_singles_are_paired_by_hand_or_by_lot_and_keep_their_phones_and_fees():
    hall = Hall(fee_cents=2000)
    phones = [sign_up(hall, name) for name in ("Uma", "Val", "Wes", "Xi", "Yan")]
    singles = Sheet(hall.tournament).singles
    for single in singles[:4]:
        sign_ups.check_in(single, here=True, paid=single != singles[0])
    hall.director.post(hall.url("tournament_pair"), {"single": [singles[3].pk, singles[0].pk]})
    hall.director.post(hall.url("tournament_pair"), {"by_lot": 1})
    assert names(Sheet(hall.tournament).everyone) == ["Uma & Xi", "Val & Wes", "Yan"]
    assert "Uma & Xi" in words(phones[3].get(reverse("own_team", args=[hall.tournament.pk])))
    assert pot_cents(hall.tournament) == 3000


def test_the_draw_takes_those_who_are_here_and_can_be_made_again_until_a_game_starts():
    hall = Hall(4)
    sign_ups.check_in(hall.team(2), here=False)
    assert hall.draw().tables() == {1: (3, 4)}
    sign_ups.check_in(hall.team(2), here=True)
    sign_ups.check_in(hall.team(4), here=False)
    seeds = {f"seed_{hall.team(3).pk}": 1, "how": "ordered"}
    hall.director.post(hall.url("tournament_draw"), seeds)
    assert hall.tables() == {1: (1, 2)}
    assert not hall.league.players.filter(name="4a").exists()
    hall.wins(1)
    page = hall.director.post(hall.url("tournament_draw"), {"how": "random"})
    assert "A game has started, so the draw stands." in page.text


def test_a_draw_by_rating_gives_the_best_team_the_bye():
    league = kit.make_league()
    season = kit.make_season(league)
    pairs = [("Eve", "Fay"), ("Bea", "Dee"), ("Ann", "Cal")]
    *losers, best = (kit.make_entrant(season, players=pair) for pair in pairs)
    for loser in losers:
        kit.season_game(best, loser, (500, 100))
    hall = Hall(league=league)
    for pair in pairs:
        sign_ups.add_walk_in(hall.tournament, pair)
    league.refresh_from_db()
    draw.make_draw(hall.tournament, draw.BY_RATING)
    assert str(hall.tournament.sign_ups.get(seed=1)) == "Ann & Cal"


def test_a_new_address_shuts_the_old_flyer_and_keeps_those_who_signed_up():
    hall = Hall()
    phone, old = sign_up(hall, "Uma", "Val"), hall.public()
    hall.director.post(hall.url("tournament_replace_address"))
    assert phone.get(old).status_code == 404
    assert phone.get(reverse("own_team", args=[hall.tournament.pk])).status_code == 200


def test_calling_it_off_leaves_nothing():
    hall = Hall(3).draw()
    hall.director.post(hall.url("tournament_call_off"))
    assert (hall.league.seasons.count(), hall.league.players.count()) == (0, 8)


def test_a_tournament_on_its_own_is_not_listed_as_a_league_and_takes_its_league_with_it():
    director = Client()
    director.post(
        reverse("tournament_new"), DETAILS | {"username": "dora", "password": kit.PASSWORD}
    )
    home = words(director.get(reverse("home")))
    assert ("Your tournaments Fish Fry" in home, "Your leagues" in home) == (True, False)
    page = director.post(Tournament.objects.get().director_url("tournament_call_off"), follow=True)
    assert "Fish Fry is called off." in page.text
    assert not League.objects.exists()


def test_an_anonymous_players_name_leaves_the_sign_up_sheet():
    hall = Hall()
    sign_up(hall, "Ann", "Uma", team_name="Ann’s Aces")
    anonymise(hall.league, hall.league.players.get(name="Ann"))
    [team] = Sheet(hall.tournament).everyone
    assert (str(team), team.names) == ("Anonymous 1’s Aces", "Anonymous 1 & Uma")
