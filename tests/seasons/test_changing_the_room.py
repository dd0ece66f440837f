import pytest

from tests import kit
from tests.kit import words
from tests.seasons.season_kit import scheduled, season_url

pytestmark = pytest.mark.django_db


def change(season, **room):
    return kit.organiser_of(season.league).post(
        season_url("season_room", season), room, follow=True
    )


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
