"""A league is imported or deleted a turn at a time, out of sight, and a crash leaves nothing."""

import json
from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DatabaseError
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from common.keys import new_key
from players.models import League, Link, Player, User
from scoring.models import Game
from seasons.models import Entrant
from spadesleague import housekeeping
from tests import kit
from tests.transfer.test_league_file import FORMAT_1
from tests.transfer.winter import Winter, league_file, run
from transfer.actions import turns
from transfer.actions.deleting import remove_abandoned
from transfer.actions.leagues import delete_league, import_league
from transfer.league_file import scanning

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    """Nothing catches it, so nothing is tidied up, as when the power goes."""


@pytest.fixture
def before_each_turn(monkeypatch):
    """Makes turns small, and calls a function with the number of each, from 0."""
    monkeypatch.setattr(turns, "ROWS_PER_TURN", 20)
    monkeypatch.setattr(turns, "_MAX_PAUSE_SECONDS", 0)
    turn = turns.HiddenLeague.turn

    def before_each_turn(call):
        numbers = count()

        @contextmanager
        def watched(hidden):
            call(next(numbers))
            with turn(hidden):
                yield

        monkeypatch.setattr(turns.HiddenLeague, "turn", watched)

    return before_each_turn


def once(condition, error):
    raised = []

    def check(number):
        if not raised and condition(number):
            raised.append(number)
            raise error

    return check


def row_counts():
    ours = ("transfer", "tournaments", "seasons", "scoring", "players")
    models = [model for label in ours for model in apps.get_app_config(label).get_models()]
    counts = {model.__name__: model._base_manager.count() for model in models}
    return {name: n for name, n in counts.items() if n and name not in ("User", "Phone")}


def an_hour_passes():
    League.objects.update(hidden_at=F("hidden_at") - timedelta(hours=1))


def import_sample(user=None):
    user = user or User.objects.create(username="nina")
    return import_league(FORMAT_1.read_bytes(), user, request_key=new_key())


def test_a_league_imported_in_many_turns_is_the_same_league(before_each_turn, monkeypatch):
    user, seen = User.objects.create(username="nina"), set()
    with monkeypatch.context() as patch:
        patch.setattr(turns, "ROWS_PER_TURN", 10**6)
        content = league_file(import_sample(user))
    before_each_turn(lambda number: seen.add(Game.objects.count()))
    copy = import_league(content, user, request_key=new_key())
    copy.organisers.latest("pk").delete()
    assert len(seen) > 3
    assert league_file(copy).split(b"\n")[2:] == content.split(b"\n")[2:]
    assert "every stored result matches" in run("verify")


def test_a_league_is_out_of_sight_from_the_first_turn_of_its_deletion(before_each_turn):
    winter = Winter()
    league, game = winter.league, winter.league.games.latest("pk")
    keeper, player = kit.keeper_of(game), kit.phone_of(league.roster.first())
    paths = [league.get_absolute_url(), game.get_absolute_url()]
    paths += [
        reverse("league_calendar", args=[one]) for one in (league.key, league.calendar.secret)
    ]
    paths += [league.links.current().get(kind=Link.Kind.JOIN).get_absolute_url()]
    assert {player.get(path, follow=True).status_code for path in paths} == {200}
    before_each_turn(once(lambda number: number == 1, Killed))
    with pytest.raises(Killed):
        delete_league(league)

    assert league.games.exists()
    for phone in (winter.olga, keeper, player, Client()):
        assert {phone.get(path).status_code for path in paths} == {404}
        assert league.key not in phone.get(reverse("home")).text
    assert league.key not in winter.olga.get(reverse("account")).text
    with pytest.raises(CommandError):
        run("standings", league.key, "Winter")


@pytest.mark.parametrize("turn", [1, 3, 6])
def test_a_deletion_that_a_crash_stopped_is_finished_and_spares_the_rest(before_each_turn, turn):
    user = User.objects.create(username="nina")
    import_sample(user)
    others = row_counts()
    league = import_sample(user)
    before_each_turn(once(lambda number: number == turn, Killed))
    with pytest.raises(Killed):
        delete_league(league)
    an_hour_passes()
    remove_abandoned()
    assert row_counts() == others


def test_an_import_that_a_crash_stopped_is_never_seen_and_is_removed(before_each_turn):
    before_each_turn(once(lambda number: Game.objects.exists(), Killed))
    with pytest.raises(Killed):
        import_sample()
    assert not Link.objects.exists()
    assert not User.objects.get().organising.exists()
    remove_abandoned()  # for all that it knows, another process is still at work
    assert Game.objects.exists()
    an_hour_passes()
    remove_abandoned()
    assert row_counts() == {}


@pytest.mark.parametrize("backups", [True, False])
def test_the_server_cleans_up_as_it_starts_and_before_it_backs_up(monkeypatch, settings, backups):
    settings.AUTOMATIC_BACKUPS, backed_up = backups, []
    monkeypatch.setattr(
        housekeeping.automatic_backups, "back_up_if_due", lambda: backed_up.append(row_counts())
    )
    kit.make_league()
    League.objects.update(hidden_at=timezone.now() - timedelta(hours=1))
    monkeypatch.setattr(housekeeping, "connection", Mock())  # the test's own must stay open
    monkeypatch.setattr(housekeeping, "time", Mock(sleep=Mock(side_effect=Killed)))
    with pytest.raises(Killed):
        housekeeping._keep_house()
    assert row_counts() == {}
    assert backed_up == ([{}] if backups else [])


def test_a_backup_made_midway_restores_and_does_not_count_the_league(
    before_each_turn, transactional_db, tmp_path
):
    kit.quick_game()
    others, file = row_counts(), tmp_path / "midway.spades-backup"
    before_each_turn(once(lambda number: Game.objects.count() > 1, Killed))
    with pytest.raises(Killed):
        import_sample()
    assert "0 leagues and 1 game " in run("backup", str(file))
    assert "0 leagues and 1 game " in run("restore", str(file), "--replace")
    an_hour_passes()
    remove_abandoned()
    assert row_counts() == others


def test_a_league_that_is_half_deleted_can_be_imported_again_after_back(before_each_turn):
    user, content = User.objects.create(username="nina"), FORMAT_1.read_bytes()
    league = import_league(content, user, request_key="the same form")
    before_each_turn(once(lambda number: number == 1, Killed))
    with pytest.raises(Killed):
        delete_league(league)
    assert import_league(content, user, request_key="the same form").pk != league.pk


def test_a_copy_outlives_the_league_of_the_game_that_it_was_made_from():
    league, copy = kit.make_league(), kit.quick_game()
    Game.objects.filter(pk=copy.pk).update(copy_of=kit.league_game(league))
    delete_league(league)
    assert list(Game.objects.values_list("pk", "copy_of")) == [(copy.pk, None)]


def test_an_import_that_fails_partway_removes_itself(before_each_turn):
    before_each_turn(once(lambda number: Game.objects.exists(), DatabaseError))
    with pytest.raises(DatabaseError):
        import_sample()
    assert row_counts() == {}


def test_an_import_that_slept_while_it_was_being_removed_is_not_published(before_each_turn):
    def another_process_begins_to_remove_it(number):
        if number == 5:
            with turns.HiddenLeague(League.objects.get()).turn():
                pass

    before_each_turn(another_process_begins_to_remove_it)
    with pytest.raises(ValidationError, match="interrupted"):
        import_sample()
    assert not League.objects.filter(hidden_at=None).exists()


def test_names_lose_their_control_characters():
    league = kit.make_league("Fri\x1bday", names=[])
    players = [Player.objects.create(league=league, name=name) for name in ("A\x07nn", "\x9b")]
    kit.make_entrant(kit.make_season(league), "Ac\x08es", players)
    copy = import_league(league_file(league), User.objects.create(), request_key=new_key())
    assert copy.name == "Friday"
    assert sorted(copy.players.values_list("name", flat=True)) == ["Ann", "Unnamed"]
    assert Entrant.objects.get(season__league=copy).team_name == "Aces"


@pytest.mark.parametrize("indent", [None, 3])
def test_a_file_read_in_pieces_gives_the_same_rows_and_the_place_of_a_fault(monkeypatch, indent):
    monkeypatch.setattr(scanning, "MAX_ROW_LENGTH", 3000)
    file = json.loads(FORMAT_1.read_bytes())
    text = json.dumps(file, indent=indent, ensure_ascii=False)
    rows = [(key, row) for key, rows in file.items() if isinstance(rows, list) for row in rows]
    assert [(key, row) for key, row, _ in scanning.Scanner(text.encode()).rows()] == rows

    spoiled = text.replace('"We took six', "We took six")
    with pytest.raises(json.JSONDecodeError) as whole:
        json.loads(spoiled)
    place = f"line {whole.value.lineno}, column {whole.value.colno}\\."
    with pytest.raises(ValidationError, match=place):
        list(scanning.Scanner(spoiled.encode()).rows())


def test_open_scorecards_are_woken_by_the_first_turn_of_a_deletion(before_each_turn):
    game = kit.league_game(kit.make_league())
    shown = Game.objects.get().version
    before_each_turn(once(lambda number: number == 1, Killed))
    with pytest.raises(Killed):
        delete_league(game.league)
    assert Game.objects.get().version > shown
