import re

from django.test import Client

from seasons.queries import schedule
from tests.seasons.season_kit import scheduled, season_url


def test_a_long_schedule_opens_at_the_next_night_and_pages_through_every_fixture(db, monkeypatch):
    monkeypatch.setattr(schedule, "FIXTURES_A_PAGE", 5)
    season = scheduled(days_away=-13, meetings=2)  # six nights of two fixtures, two nights gone

    def page(**query):
        return Client().get(season_url("season_schedule", season), query).content.decode()

    def weeks(**query):
        return [int(week) for week in re.findall(r"<small>Week (\d+)", page(**query))]

    starts = re.findall(r'<option value="(\d{4}-\d\d-\d\d)"', page())
    assert [weeks(**{"from": start}) for start in starts] == [[1, 2], [3, 4], [5, 6]]
    assert weeks() == weeks(**{"from": "never"}) == [3, 4]
    assert weeks(team=season.entrants.first().pk) == [1, 2, 3, 4, 5, 6]
