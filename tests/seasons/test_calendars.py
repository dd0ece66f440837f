from datetime import timedelta

import icalendar
import pytest
from django.test import Client

from seasons.actions.schedule import change_fixture
from seasons.actions.teams import Team
from tests import kit
from tests.seasons.season_kit import TEAMS, meeting, phone, scheduled, season_url

pytestmark = pytest.mark.django_db


def feeds(client, season):
    listed = client.get(season_url("season_calendars", season)).context["feeds"]
    return {feed["name"]: feed["path"] for feed in listed}


def events(path):
    """As a calendar app fetches them: with no cookie."""
    return {
        str(e["uid"]): e for e in icalendar.Calendar.from_ical(Client().get(path).content).events
    }


def test_a_moved_fixture_moves_in_the_calendar_and_is_not_doubled():
    season = scheduled()
    paths, fixture = feeds(phone(season, "Ann"), season), meeting(season, "Aces", "Books")
    before = events(paths["Aces"])
    later = fixture.starts_at + timedelta(days=2)
    change_fixture(fixture, starts_at=later)
    after = events(paths["Aces"])
    assert (len(before), len(events(paths["The whole league"]))) == (3, 6)
    assert after.keys() == before.keys()
    [moved] = [uid for uid in after if after[uid].start != before[uid].start]
    assert (after[moved].start, before[moved]["sequence"], after[moved]["sequence"]) == (
        later,
        0,
        1,
    )


def test_a_name_stays_text():
    name = "Up; down, END:VEVENT 🂡"
    season = scheduled([Team(("Ann", "Cal"), name), TEAMS[1]])
    [event] = events(feeds(Client(), season)[name]).values()
    assert event["summary"] == f"Spades: {name} vs. Books"


def test_a_closed_leagues_feed_works_for_its_players_until_it_is_replaced():
    season = scheduled()
    watchers, players = (feeds(who, season)["Aces"] for who in (Client(), phone(season, "Ann")))
    season.league.closed = True
    season.league.save()
    assert [Client().get(path).status_code for path in (watchers, players)] == [404, 200]
    kit.organiser_of(season.league).post(season_url("calendars_replace", season))
    assert Client().get(players).status_code == 404


def test_control_characters_in_stored_names_do_not_reach_a_feed():
    season = scheduled()
    path = feeds(phone(season, "Ann"), season)["The whole league"]
    season.entrants.filter(team_name="Aces").update(team_name="Ac\x07es")
    season.league.name = "Friday\x1b"
    season.league.save()
    feed = Client().get(path).content
    assert b"Aces" in feed
    assert {byte for byte in feed if byte < 32} == set(b"\r\n")
