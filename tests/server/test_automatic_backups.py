"""The daily backup, on a fake clock. Only the last test runs the real command."""

import threading
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from players.models import League
from spadesleague import automatic_backups
from spadesleague.automatic_backups import BackupFailed, back_up_if_due
from tests import kit
from tests.servers import wait_until
from transfer.backups.file import read_lines
from transfer.backups.rotation import BackupFolder

MONDAY = datetime(2030, 1, 7, 20, tzinfo=UTC)
DAY = timedelta(days=1)


class Host:
    """A server whose clock the test sets, and whose backups are the time written in a file."""

    def __init__(self, folder):
        self.folder, self.now, self.written, self.disk_full = folder, MONDAY, 0, False

    def write(self, path):
        if self.disk_full:
            raise BackupFailed(f"Cannot write {path} (No space left on device).")
        path.write_text(self.now.isoformat())
        self.written += 1

    def run_on(self, *days):
        for day in days:
            self.now = MONDAY + day * DAY
            back_up_if_due()

    @property
    def days_kept(self):
        files = self.folder.glob("automatic-*.spades-backup")
        return sorted((datetime.fromisoformat(file.read_text()) - MONDAY) / DAY for file in files)


@pytest.fixture
def host(db, settings, tmp_path, monkeypatch):
    settings.BACKUP_DIR = tmp_path / "backups"
    host = Host(settings.BACKUP_DIR)
    monkeypatch.setattr(timezone, "now", lambda: host.now)
    monkeypatch.setattr(automatic_backups, "_write_and_check", host.write)
    monkeypatch.setattr(automatic_backups, "failing", threading.Event())
    return host


@pytest.fixture
def league(host):
    return kit.make_league()


def test_an_empty_install_is_never_backed_up(host):
    host.run_on(0)
    half_deleted = kit.make_league()
    kit.league_game(half_deleted)
    League.objects.update(hidden_at=host.now)
    host.run_on(1)
    assert not host.folder.exists()
    kit.quick_game()
    host.run_on(1.1)
    assert host.days_kept == [1.1]


def test_a_backup_is_made_only_when_the_last_is_a_day_old(host, league):
    host.run_on(0, 0, 0.5, 0.99, 1, 1.5)
    assert host.days_kept == [0, 1]


def test_half_a_year_leaves_a_week_of_dailies_and_thirteen_mondays(host, league):
    host.run_on(*range(182))
    assert host.days_kept == sorted({*range(91, 182, 7), *range(175, 182)})


def test_a_laptop_that_was_off_for_a_year_keeps_its_old_backups(host, league):
    host.run_on(0, 7, 14, 400)
    assert host.days_kept == [0, 7, 14, 400]


def test_a_clock_that_was_once_wrong_does_not_stop_the_backups(host, league):
    host.run_on(*range(3000, 3008), 0, 1, 2)
    assert host.days_kept[:4] == [0, 1, 2, 3000]


def test_only_its_own_files_are_counted_or_removed(host, league, settings):
    host.run_on(1)
    (own,) = host.folder.glob("automatic-*")
    others = [host.folder / name for name in ("notes.txt", "spades-2029.spades-backup")]
    others.append(own.with_name(f"{own.name} copy"))
    unfinished = own.with_name(f".{own.stem}-x.partial")
    for file in [*others, unfinished]:
        file.touch()
    host.run_on(2)
    assert not unfinished.exists()

    settings.SECRET_KEY = "another install, which shares the folder"
    host.run_on(*range(2, 120))
    assert host.written == 2 + 118
    assert all(file.exists() for file in [own, *others])


def test_a_failure_removes_nothing_and_tells_organizers_no_details(host, league, client, caplog):
    organizer, page = kit.organiser_of(league), reverse("league_players", args=[league.key])
    host.run_on(*range(8))
    before, host.disk_full = host.days_kept, True
    host.run_on(*range(8, 20))

    assert host.days_kept == before
    assert "No space left" in caplog.text
    told = organizer.get(page)
    assertContains(told, "The daily backup failed")
    for detail in ("No space", str(host.folder)):
        assertNotContains(told, detail)
    assertNotContains(client.get(league.get_absolute_url(), follow=True), "backup failed")

    host.disk_full = False
    host.run_on(20)
    assertNotContains(organizer.get(page), "backup failed")


def test_a_process_that_waited_for_another_makes_no_second_backup(host, league, monkeypatch):
    lock = automatic_backups.exclusive

    def lock_after_another_process(path):
        host.write(BackupFolder(host.folder).path_for(host.now))
        host.now += timedelta(seconds=5)
        return lock(path)

    monkeypatch.setattr(automatic_backups, "exclusive", lock_after_another_process)
    host.run_on(0)
    assert host.days_kept == [0]


@pytest.mark.parametrize(("on", "words"), [(True, "about 13 weeks"), (False, "makes no backups")])
def test_pages_that_erase_say_how_long_backups_last(league, settings, on, words):
    settings.AUTOMATIC_BACKUPS = on
    organizer, player = kit.organiser_of(league), league.roster.first()
    assertContains(organizer.get(reverse("league_delete", args=[league.key])), words)
    assertContains(organizer.get(reverse("player_anonymise", args=[league.key, player.pk])), words)


def test_the_real_server_backs_up_when_it_starts(start_server, tmp_path):
    game = kit.quick_game()
    start_server(DJANGO_SETTINGS_MODULE="spadesleague.settings", SPADES_BACKUP_DIR=str(tmp_path))
    (backup,) = wait_until(lambda: list(tmp_path.glob("automatic-*")))
    assert any(game.key in line for line in read_lines(backup))
