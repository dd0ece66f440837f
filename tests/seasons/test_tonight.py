"""Finding tonight's table, on a phone and on the TV."""

import pytest
from django.urls import reverse

from players.access import HOST
from seasons.actions.games import start_fixture
from seasons.queries.tv import board_of
from tests import kit
from tests.kit import words
from tests.seasons.season_kit import phone, scheduled

pytestmark = pytest.mark.django_db


def test_the_tv_says_who_sits_where_until_their_game_begins(client):
    season = scheduled(days_away=0, rounds_a_night=2)
    first, second, *_ = season.fixtures.all()
    assert [one for one, _ in board_of(season.league, season, 0).up_next] == [first, second]
    page = words(client.get(reverse("league_tv", args=[season.league.key])))
    assert all(name in page.partition("Up next")[2] for name in (*first.side_names, "Table 1"))

    start_fixture(first, by=HOST)
    assert [one for one, _ in board_of(season.league, season, 0).up_next] == [second]


def test_the_tv_leaves_out_another_nights_fixtures():
    season = scheduled(days_away=1)
    assert not board_of(season.league, season, 0).up_next


def test_a_friendly_left_unfinished_does_not_hide_tonights_fixture():
    season = scheduled(days_away=0)
    kit.league_game(season.league)
    page = words(phone(season, "Ann").get(season.league.get_absolute_url()))
    assert "Back to your game" in page
    assert "You vs. " in page
