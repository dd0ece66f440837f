"""Leagues in which a merge once raced with a new game, and the migration that repairs them."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from common.keys import new_key
from players.models import Player
from scoring.models import Game
from seasons.models import Entrant
from tests import kit
from tests.seasons.season_kit import records
from tests.transfer.winter import download, run
from transfer.actions.leagues import import_league

pytestmark = pytest.mark.django_db
MIGRATION = "0002_fold_merged_entrants"


def migrate():
    apps = MigrationLoader(connection).project_state(("seasons", MIGRATION)).apps
    module = import_module(f"seasons.migrations.{MIGRATION}")
    module.finish_merges(apps, SimpleNamespace(connection=connection))


@pytest.fixture
def season():
    """Annie is marked as merged into Ann, but still has a team and a seat in a game."""
    season = kit.make_season(kit.make_league(names=(*kit.NAMES, "Annie", "Eve")))
    rivals = kit.make_entrant(season, players=("Bea", "Dee"))
    kit.season_game(kit.make_entrant(season, "Aces", ("Ann", "Cal")), rivals, (500, 300))
    kit.season_game(rivals, kit.make_entrant(season, players=("Cal", "Annie")), (510, 200))
    Player.objects.filter(name="Annie").update(merged_into=Player.objects.get(name="Ann"))
    return season


def test_two_rows_for_one_pair_become_one_and_the_export_comes_back(season):
    olga = kit.organiser_of(season.league)

    def round_trip():
        content = download(olga, "export_league", season.league.key)
        return import_league(content, olga.user, request_key=new_key())

    with pytest.raises(ValidationError, match="It has a merged player"):
        round_trip()
    migrate()

    expected = {"Aces": (1, 1, 0), "Bea & Dee": (1, 1, 0)}
    assert records(season) == expected
    game = Game.objects.latest("pk")
    assert (game.names, game.team_1) == (["Bea", "Cal", "Dee", "Ann"], "Aces")
    assert records(round_trip().seasons.get()) == expected
    run("verify")  # raises if a game and its revisions differ


def test_a_pair_with_no_other_row_only_changes_its_player(season):
    entrant = kit.make_entrant(season, players=("Annie", "Eve"))
    migrate()
    assert Entrant.objects.get(pk=entrant.pk).name == "Ann & Eve"


def test_two_rows_that_are_to_meet_stay_apart(season):
    home, away = season.entrants.exclude(first__name="Bea").order_by("pk")
    season.fixtures.create(home=home, away=away, starts_at=timezone.now())
    migrate()
    assert season.fixtures.get().side_names == ["Aces", "Cal & Ann"]
