import re

import pytest

from tests import kit
from tests.kit import words
from tests.seasons.season_kit import scheduled, season_url

pytestmark = pytest.mark.django_db


def ask(season, **room):
    url = season_url("season_room", season)
    return kit.organiser_of(season.league).post(url, room, follow=True)


def change(season, **room):
    """Agrees to the preview, if there is one."""
    page = ask(season, **room)
    agreed = re.search('name="sure_of" value="(.+?)"', page.text)
    return ask(season, sure_of=agreed[1], **room) if agreed else page


def places(season):
    return [(f"{one.starts_at:%H:%M}", one.table) for one in season.fixtures.all()]


def test_later_rounds_follow_a_new_length():
    season = scheduled(days_away=2, rounds_a_night=3)
    assert "4 matches moved" in words(change(season, round_minutes=45))
    assert places(season) == [(at, table) for at in ("19:00", "19:45", "20:30") for table in "12"]


def test_with_a_table_less_a_match_waits_and_past_nights_stay():
    season = scheduled(days_away=-2, tables=2)
    for _ in range(2):
        change(season, tables=1)
    assert places(season) == [("19:00", "1"), ("19:00", "2"), *[("19:00", "1"), ("20:00", "1")] * 2]
    assert [one.moves for one in season.fixtures.all()] == [0, 0, 0, 1, 0, 1]
    assert "from 1 to 250" in words(change(season, tables=0))


def test_nothing_moves_until_the_organizer_has_seen_what_would():
    season = scheduled(days_away=2, tables=2)
    before, page = places(season), ask(season, tables=1)
    assert "3 matches would move, and the longest night would end at 9:00 p.m." in words(page)
    [agreed] = re.findall('name="sure_of" value="(.+?)"', page.text)
    assert "would move" in words(ask(season, tables=1, round_minutes=90, sure_of=agreed))
    season.refresh_from_db()
    assert (places(season), season.tables) == (before, 2)


def test_a_room_that_cannot_hold_a_night_is_refused():
    season = scheduled(days_away=2, rounds_a_night=3)
    before = places(season)
    assert "would start after 4 a.m." in words(change(season, tables=1, round_minutes=120))
    assert places(season) == before
