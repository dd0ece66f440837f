"""A calendar feed is written once for each version, and not sent to an app that has it."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from players.live import touch_league
from seasons.actions.schedule import change_fixture
from tests.seasons.season_kit import meeting, scheduled


def test_a_feed_is_304_until_one_of_its_own_matches_changes(db, client, monkeypatch):
    season = scheduled()
    aces = season.entrants.get(team_name="Aces")
    path = reverse("team_calendar", args=[season.league.key, aces.pk])
    has = {"If-None-Match": client.get(path)["ETag"]}
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    touch_league(season.league_id)
    unchanged = client.get(path, headers=has)
    assert (unchanged.status_code, unchanged.content) == (304, b"")

    change_fixture(meeting(season, "Aces", "Books"), table="The porch")
    assert b"The porch" in client.get(path, headers=has).content


@pytest.mark.django_db(transaction=True)
def test_a_second_fetch_reads_only_the_league_and_gets_its_own_address(
    client, django_assert_num_queries
):
    path = reverse("league_calendar", args=[scheduled().league.key])
    first = client.get(path, headers={"Host": "one.test"}).content
    with django_assert_num_queries(1):
        assert client.get(path, headers={"Host": "one.test"}).content == first
    assert b"one.test" not in client.get(path, headers={"Host": "two.test"}).content
