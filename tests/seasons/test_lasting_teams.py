"""A team keeps one history from season to season."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from scoring.engine import STANDARD
from seasons.actions.lasting_teams import join_teams
from seasons.actions.merges import merge_players
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team, change_team
from seasons.models import Entrant
from seasons.queries.teams import every_season_of
from stats.ledger import ledger_of
from tests import kit
from tests.seasons.season_kit import TEAMS, scheduled, team

pytestmark = pytest.mark.django_db


@pytest.fixture
def winter():
    return scheduled()


def spring_after(winter, *teams):
    first_night = winter.first_night + timedelta(weeks=12)
    return open_season(winter.league, "Spring", STANDARD, first_night, teams, format="fixed")


def test_a_team_is_known_by_its_name_and_else_by_its_players(winter):
    spring = spring_after(
        winter,
        Team(("Ann", "Ida"), "ACES"),
        Team(("Dee", "Bea"), "Bookends"),
        Team(("Fay", "Hal"), "Cuts"),  # the name of one team, and the players of another
        Team(("Eve", "Cal")),
    )
    for now, before in (("ACES", "Aces"), ("Bookends", "Books"), ("Cuts", "Cuts")):
        assert team(spring, now).team == team(winter, before).team
    names = {one.name for one in winter.league.teams.all()}
    assert names == {"ACES", "Bookends", "Cuts", "Deuces", "Eve & Cal"}


def test_a_team_enters_a_season_only_once(winter):
    spring = spring_after(winter, Team(("Ann", "Cal"), "Kings"), Team(("Ida", "Jo"), "Aces"))
    assert team(spring, "Aces").team == team(winter, "Aces").team != team(spring, "Kings").team


def test_a_new_name_keeps_the_history_and_a_corrected_one_finds_it(winter):
    spring = spring_after(winter, TEAMS[0], Team((), "Boks"))
    change_team(team(spring, "Aces"), Team(("Ida", "Jo"), "Kings"))
    change_team(team(spring, "Boks"), Team((), "Books"))
    assert team(winter, "Aces").team.name == "Kings"
    assert team(spring, "Books").team == team(winter, "Books").team
    assert winter.league.teams.count() == 4


def test_merging_a_player_joins_the_pairs_that_were_one(winter):
    spring = spring_after(winter, Team(("Annie", "Cal")), TEAMS[1])
    players = winter.league.players
    merge_players(players.get(name="Annie"), players.get(name="Ann"))
    assert team(spring, "Ann & Cal").team == team(winter, "Aces").team


def test_an_organizer_joins_two_teams_and_parts_them_again(winter):
    spring = spring_after(winter, Team(("Ida", "Jo"), "Kings"), TEAMS[1])
    league, aces, kings = winter.league, team(winter, "Aces"), team(spring, "Kings")
    kit.season_game(aces, team(winter, "Books"), (500, 300))
    kit.season_game(kings, team(spring, "Books"), (200, 500))
    olga = kit.organiser_of(league)

    def url(name, entrant):
        return reverse(name, args=[league.key, entrant.pk])

    def seen_at(entrant):
        page = olga.get(url("entrant_stats", entrant))
        return page.context["who"].name, str(page.context["record"])

    assert url("team_seasons", aces) in olga.get(url("entrant_stats", aces)).text
    rival = olga.post(url("team_seasons", aces), {"other": team(spring, "Books").pk})
    assert rival.status_code == 422
    assert olga.post(url("team_seasons", aces), {"other": kings.pk}).status_code == 302
    assert seen_at(aces) == seen_at(kings) == ("Kings", "1–1")
    for _ in range(2):
        olga.post(url("team_part", kings))
    assert (seen_at(aces), seen_at(kings)) == (("Aces", "1–0"), ("Kings", "0–1"))
    assert league.teams.count() == 5


def test_teams_that_shared_a_season_cannot_be_joined(winter):
    with pytest.raises(ValidationError, match="both played in Winter"):
        join_teams(team(winter, "Aces"), team(winter, "Books"))


def test_a_calendar_subscribed_to_once_carries_on_into_the_next_season(winter, client):
    address = reverse("team_calendar", args=[winter.league.key, team(winter, "Aces").pk])
    assert client.get(address).text.count("BEGIN:VEVENT") == 3
    spring_after(winter, Team(("Ann", "Cal"), "Kings"), *TEAMS[1:3])
    feed = client.get(address).text
    assert feed.count("BEGIN:VEVENT") == 3 + 2
    assert "X-WR-CALNAME:Kings" in feed


def test_an_entrant_saved_without_a_team_is_still_matched_up(winter):
    aces, later = team(winter, "Aces"), kit.make_season(winter.league, name="Later")
    untied = Entrant.objects.create(season=later, team_name="aces")
    assert set(every_season_of(untied)) == {aces, untied}
    winter.league.refresh_from_db()
    teams = ledger_of(winter.league).roster.teams
    assert teams[untied.pk] == teams[aces.pk]


def test_the_migration_ties_up_a_league(winter):
    spring = spring_after(winter, Team((), "Aces"), Team((), "Dee and Bea"), Team((), "Kings"))
    Entrant.objects.update(team=None)
    winter.league.teams.all().delete()
    name = "0005_tie_entrants_to_teams"
    apps = MigrationLoader(connection).project_state(("seasons", name)).apps
    migration = import_module(f"seasons.migrations.{name}")
    migration.tie_entrants(apps, SimpleNamespace(connection=connection))
    assert not Entrant.objects.filter(team=None)
    assert team(spring, "Aces").team == team(winter, "Aces").team
    assert team(spring, "Dee and Bea").team == team(winter, "Books").team
    assert winter.league.teams.count() == 5
