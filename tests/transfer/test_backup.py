import gzip
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.test import Client

import players.migrations
from players.models import League, Player
from scoring.models import Game, Revision
from tests import kit
from tests.server.clients import Table, command, follow, hear
from tests.transfer.winter import Winter, pages_of, run
from transfer.backups import making
from transfer.backups.file import read_lines, write_lines
from transfer.backups.tables import models_in

pytestmark = pytest.mark.django_db(transaction=True)
ONE_HAND = kit.hand([4, 3, 3, 2], 8)


@pytest.fixture
def file(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    return tmp_path / "friday.backup"


def everything():
    return {
        model: [row | {"version": None} for row in model.objects.order_by("pk").values()]
        for model in models_in(apps)
    }


def refusal(*arguments):
    with pytest.raises(SystemExit) as stopped:
        run(*arguments)
    return str(stopped.value)


def test_a_restore_brings_back_every_row_and_page_and_keeps_what_it_replaced(file):
    winter = Winter()
    pages, rows = pages_of(winter.league, winter.olga), everything()
    assert "1 league and 7 games" in run("backup", file)
    kit.play(Game.objects.get(pk=winter.friendly.pk), ONE_HAND)
    kit.quick_game()
    later = everything()

    assert "Add --replace" in refusal("restore", file)
    assert everything() == later
    copy = run("restore", file, "--replace").split(" kept as ")[1].strip()
    assert everything() == rows
    assert pages_of(winter.league, winter.olga) == pages
    run("restore", copy, "--replace")
    assert everything() == later


def test_it_moves_to_an_empty_sqlite_install_and_back(file, tmp_path):
    Winter()
    kit.quick_game()
    rows = everything()
    run("backup", file)
    assert "Restored 1 league and 8 games" in command(tmp_path / "new", "restore", file).stdout
    assert command(tmp_path / "new", "backup", tmp_path / "back").returncode == 0
    run("flush", "--no-input")
    assert "kept as" not in run("restore", tmp_path / "back")
    assert everything() == rows
    kit.play(kit.quick_game(), ONE_HAND)
    assert "9 games: every stored result matches" in run("verify")


def test_an_id_is_never_given_out_twice(file):
    Player.objects.create(name="Gone").delete()
    gone = Player.objects.create(name="Gone too").pk
    Player.objects.all().delete()
    run("backup", file)
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_by_name_sql(
            no_style(), connection.introspection.sequence_list()
        ):
            cursor.execute(sql)
    run("restore", file)
    assert Player.objects.create(name="New").pk == gone + 1


def test_hands_are_scored_during_a_backup_which_holds_none_of_them(file, monkeypatch):
    game, table_lines = kit.quick_game(), making.table_lines

    def score():
        kit.play(game, kit.hand([1, 1, 1, 1], 7))
        connection.close()

    def lines_between_hands(*arguments):
        for line in table_lines(*arguments):
            yield line
            if isinstance(line, dict) and line["table"] in ("scoring.game", "scoring.seat"):
                with ThreadPoolExecutor(1) as another_phone:
                    another_phone.submit(score).result()

    with monkeypatch.context() as patch:
        patch.setattr(making, "table_lines", lines_between_hands)
        run("backup", file)
    assert Revision.objects.count() == 3
    run("restore", file, "--replace")
    assert Revision.objects.count() == 1
    assert "every stored result matches" in run("verify")


def test_a_card_cached_before_a_restore_is_never_shown_after_it(file):
    game = kit.quick_game()
    run("backup", file)
    kit.play(game, ONE_HAND)
    assert b">71<" in Client().get(game.get_absolute_url()).content
    run("restore", file, "--replace")
    kit.play(Game.objects.get(), kit.hand([4, 3, 4, 2], 8))
    page = Client().get(game.get_absolute_url()).content
    assert b">80<" in page
    assert b">71<" not in page


def test_a_running_server_tells_open_pages_of_a_restore_and_scores_on(file, server):
    table = Table()
    run("backup", file)
    assert table.score(server).status == 200
    with follow(server, "game", table.game) as stream:
        before = hear(stream)
        run("restore", file, "--replace")
        assert any(hear(stream) > before for _ in range(10))  # heartbeats may come first
    assert table.stored() == []
    table.saved.clear()
    assert table.score(server).status == 200


LATER_MIGRATION = """
from django.db import migrations, models
from django.db.models.functions import Upper

def shout(apps, editor):
    apps.get_model("players.League").objects.update(name=Upper("old_name"))  # names no database

class Migration(migrations.Migration):
    dependencies = [("players", "%s")]
    operations = [
        migrations.RenameField("league", "name", "old_name"),
        migrations.AddField("league", "name", models.CharField(max_length=40, default="")),
        migrations.RunPython(shout),
        migrations.RemoveField("league", "old_name"),
    ]
"""


def test_a_backup_is_migrated_for_a_later_version_and_refused_by_an_earlier_one(
    file, tmp_path, settings, monkeypatch
):
    Winter()
    run("backup", file)
    folder = shutil.copytree(Path(players.migrations.__file__).parent, tmp_path / "later")
    migration = LATER_MIGRATION % making.latest_migrations()["players"]
    (folder / "9999_later.py").write_text(migration, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"players": "later"}

    run("restore", file, "--replace")
    assert League.objects.get().name == "FRIDAY NIGHT SPADES"
    assert "7 games: every stored result matches" in run("verify")

    run("backup", file)
    settings.MIGRATION_MODULES = {}
    assert "A newer version" in refusal("restore", file, "--replace")


def unpacked(change):
    return lambda packed: change(gzip.decompress(packed))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda packed: b"", "it is empty"),
        (lambda packed: packed[: len(packed) // 2], "cut short"),
        (lambda packed: packed[:-5] + bytes([packed[-5] ^ 1]) + packed[-4:], "cannot be read"),
        (lambda packed: packed + packed, "more follows its end"),
        (lambda packed: b"SQLite format 3\0", "a SQLite database"),
        (lambda packed: b'{"spades_league": 1}', "Import a league"),
        (unpacked(lambda text: text.replace(b"Ann", b"Amy")), "does not match its checksum"),
        (unpacked(lambda text: text.rpartition(b'{"sha256"')[0]), "cut short"),
        (unpacked(lambda text: text.replace(b'backup":1', b'backup":2')), "A newer version"),
    ],
)
def test_a_damaged_file_changes_nothing(file, spoil, said):
    kit.quick_game()
    run("backup", file)
    file.write_bytes(spoil(file.read_bytes()))
    kit.quick_game()
    rows = everything()
    assert said in refusal("restore", file, "--replace")
    assert everything() == rows


def test_a_row_that_the_database_refuses_changes_nothing(file):
    game = kit.quick_game()
    run("backup", file)
    lines = list(read_lines(file))
    next(line for line in lines if '"Ann"' in json.dumps(line))[0] += 100  # her seat's now empty
    write_lines(file, lines)
    kit.play(game, ONE_HAND)
    rows = everything()
    assert "the database refuses" in refusal("restore", file, "--replace")
    assert everything() == rows


def test_a_backup_that_windows_unpacked_and_saved_again_restores(file):
    kit.quick_game()
    run("backup", file)
    file.write_bytes(b"\xef\xbb\xbf" + gzip.decompress(file.read_bytes()).replace(b"\n", b"\r\n"))
    assert "1 game" in run("restore", file, "--replace")


def test_a_backup_overwrites_only_another_backup(file, tmp_path):
    file.write_text("The only copy of the bylaws", "utf-8")
    assert "is no backup" in refusal("backup", file)
    assert "Cannot write" in refusal("backup", tmp_path / "missing" / "file")
    assert "No such file" in refusal("restore", tmp_path / "missing")
    run("backup", tmp_path)
    (made,) = set(tmp_path.iterdir()) - {file}
    assert "0 leagues" in run("backup", made)
    assert file.read_text("utf-8") == "The only copy of the bylaws"
