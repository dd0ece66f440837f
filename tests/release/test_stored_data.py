"""The first release's database, backup, league file and game file open whole."""

import json
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.utils import timezone

from common.keys import new_key
from players.models import League, User
from scoring.models import Game
from seasons.actions.closing import reopen_season
from tests import kit
from tests.release.facts import game_facts, league_facts
from tests.release.kit import BACKUP, FILES, recorded
from tests.transfer.sheets import undo
from tests.transfer.winter import download, league_file, run
from transfer.actions.leagues import import_league
from transfer.backups.file import read_lines
from transfer.backups.tables import load_tables
from transfer.backups.upgrading import sqlite_as_default

pytestmark = pytest.mark.django_db(transaction=True)
EXPECTED = recorded("expected")


def known_then(now, then):
    """`now`, without the keys that later versions have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_then, now, then))
    return now


def assert_same(now, then):
    assert known_then(now, then) == then


def phone(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def assert_league_is_whole(league):
    assert_same(league_facts(league), EXPECTED["league"])
    assert "every stored result matches" in run("verify")
    for game, facts in zip(league.games.order_by("pk"), EXPECTED["league"]["games"], strict=True):
        assert Client().get(game.get_absolute_url()).status_code == 200
        history = unescape(Client().get(kit.at("game_history", game)).text)
        for event in facts["history"] + facts["disputes"]:
            assert event["reason"] in history
    for season in league.seasons.all():
        assert Client().get(season.get_absolute_url()).status_code == 200


def assert_server_is_whole(settings):
    league = League.objects.get(key=EXPECTED["league_key"])
    assert_league_is_whole(league)
    quick_games = {game.key: game_facts(game) for game in Game.objects.filter(league=None)}
    assert_same(quick_games, EXPECTED["quick_games"])
    for name, cookie in EXPECTED["phone_cookies"].items():
        actor = phone(phone=cookie).get(league.get_absolute_url()).context["actor"]
        assert actor.player_id == league.roster.get(name=name).pk
    for link in EXPECTED["links"]:
        assert Client().get(link).status_code == 200, link
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert User.objects.get(username=EXPECTED["username"]).check_password(EXPECTED["password"])

    file = download(Client(), "game_file", EXPECTED["game_file_key"])
    assert_same(json.loads(file), recorded("game"))
    reopen_season(league.seasons.get(name="Autumn"))
    undo("Autumn")
    assert league.games.count() == len(EXPECTED["league"]["games"]) - 3


@contextmanager
def first_release_database(folder):
    """On PostgreSQL, a schema at the first migrations that holds the same rows."""
    with closing(sqlite3.connect(path := folder / "spades.sqlite3")) as database:
        database.executescript((FILES / "database.sql").read_text("utf-8"))
        session = database.execute(
            "SELECT session_key, session_data FROM django_session"
        ).fetchone()
    if connection.vendor == "sqlite":
        with sqlite_as_default(path):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA first_release; SET search_path TO first_release")
        try:
            lines = read_lines(BACKUP)
            targets = [*next(lines)["migrations"].items(), ("sessions", "0001_initial")]
            state = MigrationExecutor(connection).migrate(targets)
            with transaction.atomic():
                load_tables(lines, state.apps, DEFAULT_DB_ALIAS)
            Session(*session, timezone.now()).save()
            yield
        finally:
            cursor.execute("RESET search_path; DROP SCHEMA first_release CASCADE")


def test_its_database_migrates_and_its_organizer_stays_signed_in(tmp_path, settings):
    with first_release_database(tmp_path):
        run("migrate")
        settings.SECRET_KEY = EXPECTED["secret_key"]
        Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
        organizer = phone(sessionid=EXPECTED["session_cookie"])
        for name, heading in recorded("public")["columns"].items():
            table = download(organizer, "export_table", EXPECTED["league_key"], name)
            assert table.decode("utf-8-sig").startswith(heading)
        assert_server_is_whole(settings)


def test_its_backup_restores(settings):
    run("restore", BACKUP)
    assert_server_is_whole(settings)


def test_its_league_file_imports_and_exports_again():
    user = User.objects.create(username="nina")
    league = import_league((FILES / "league.json").read_bytes(), user, request_key=new_key())
    assert_league_is_whole(league)
    again = import_league(league_file(league), user, request_key=new_key())
    assert_same(league_facts(again), EXPECTED["league"])


def test_its_game_file_scores_the_same():
    (game,) = [one for one in EXPECTED["league"]["games"] if one["card"]["rules"]["target"] == 1500]
    scored = json.loads(run("score", FILES / "game.json", "--json"))
    assert [hand["totals"] for hand in scored["hands"]] == game["card"]["totals"]
