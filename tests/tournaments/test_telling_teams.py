"""A tournament's players hear of their results on the page that they keep open."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from scoring.engine import STANDARD
from scoring.models import Acceptance
from scoring.results import Result
from tests import kit
from tests.kit import words
from tests.tournaments.hall import NOON, Hall
from tournaments.actions import setup

pytestmark = pytest.mark.django_db


def test_a_guest_accepts_a_result_from_their_teams_page():
    hall = Hall(4).draw()
    phone = hall.phone_of(4)
    game = hall.wins(1)
    assert "entered the result. Lost to Team 1, 200–300." in words(phone.get(phone.page))
    url = reverse("result_accept", args=[game.key, 1])
    page = phone.post(url, {"next": phone.page}, follow=True)
    assert "entered the result" not in words(page)
    assert Acceptance.objects.get().player.name == "4a"


def test_a_guests_news_shows_nothing_of_the_league():
    hall = Hall(4).draw()
    phone = hall.phone_of(1)
    hall.wins(1), hall.wins(2), hall.wins(1)
    names = ("1a", "Bea", "Cal", "Dee")
    other = kit.league_game(hall.league, names=names, result=Result.final_score(500, 100))
    page = phone.get(phone.page)
    assert "Waiting for you: 2" in words(page)
    assert hall.league.key not in page.text
    assert other.key not in page.text


def test_the_form_sent_again_with_other_rules_is_not_taken_for_a_repeat():
    league = kit.make_league()
    first = setup.start_tournament(league, "Open", STANDARD, NOON, tables=2, minutes=40)
    assert setup.start_tournament(league, "Open", STANDARD, NOON, tables=2, minutes=40) == first
    with pytest.raises(ValidationError, match="Open"):
        setup.start_tournament(league, "Open", STANDARD.but(target=250), NOON, tables=2, minutes=40)
