"""Each stated limit, met by a real process whose memory and CPU time are capped."""

import io
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from benchmarks import seed
from common.keys import new_key
from players.models import League, User
from scoring.actions import disputes
from scoring.models import Move, Revision
from tests import kit
from tests.caps import cap, needs_caps
from tests.scoring.arguing import Table
from tests.scoring.test_limits import fill
from tests.server.clients import FORM, fetch, stall_an_upload
from tests.servers import Server
from tests.transfer.test_league_file import FORMAT_1
from transfer.league_file.writing import write_league

pytestmark = needs_caps
MB = 2**20


@pytest.fixture
def capped(start_server, request):
    server = start_server(**getattr(request, "param", {}))
    for path in ("/healthz", "/", "/l/none/export/league.json"):  # each lane starts a thread
        fetch(server, path)
    cap(server.process.pid, more_bytes=80 * MB, more_seconds=30)
    yield server
    assert fetch(server, "/healthz").body == b"ok"
    assert "MemoryError" not in server.log


def send(server, phone, path, form=None, content_type=FORM["Content-Type"]):
    cookies = [f"{name}={one.value}" for name, one in phone.cookies.items() if name != "csrftoken"]
    headers = FORM | {"Cookie": "; ".join([FORM["Cookie"], *cookies]), "Content-Type": content_type}
    if form is None:
        return fetch(server, path, headers=headers)
    return fetch(server, path, "POST", urlencode(form) if type(form) is dict else form, headers)


def test_oversized_and_odd_requests(capped):
    with socket.create_connection(("127.0.0.1", capped.port), timeout=30) as phone:
        phone.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: ")
        with pytest.raises(ConnectionError):
            phone.sendall(b"x" * 100 * MB)
    with suppress(ConnectionError):  # the server may close before the last of it is sent
        endless = (b"x" * MB for _ in range(100))
        assert fetch(capped, reverse("sign_in"), "POST", endless, FORM).status == 413

    table = Table(kit.hand([4, 3, 3, 2], 8))
    key = table.league.key
    records = f"{reverse('league_records', args=[key])}?from={'x' * 3000}"
    assert send(capped, table.bea, records).status == 200
    nul = {"request_key": "abcdefgh\0", "rules": "standard", "confirm": "1"}
    assert send(capped, table.olga, table.url("game_change_rules"), nul).status < 500
    added = send(capped, table.olga, reverse("players_add", args=[key]), {"names": "Zo\x07e"})
    assert added.status == 302
    assert table.league.players.filter(name="Zoe").exists()


@pytest.mark.parametrize("capped", [{"TEST_BODY_TIMEOUT_SECONDS": "3"}], indirect=True)
def test_bodies_that_stop_arriving_are_not_kept_in_memory_and_get_408(capped):
    with ExitStack() as stack:
        nearly_all = b"x" * (MB - 100)
        phones = [stack.enter_context(stall_an_upload(capped, nearly_all)) for _ in range(100)]
        assert fetch(capped, "/").status == 200
        for phone in phones:
            with phone.makefile("rb") as reply:
                assert reply.read().startswith(b"HTTP/1.1 408")  # and then it is closed


def test_a_game_at_its_limits(capped):
    table = Table(kit.hand([4, 3, 3, 2], 8))
    old = table.dispute()
    disputes.make_move(old, Move.Act.WITHDRAW, by=table.bea.actor)
    Move.objects.bulk_create(
        Move(dispute=old, act=Move.Act.COMMENT, note="No. " * 125, request_key=str(n))
        for n in range(disputes.MOST_MOVES - 1)
    )
    dispute = table.dispute()
    seen = table.ann.get(dispute.get_absolute_url()).context["case"].seen
    comment = {"request_key": new_key(), "seen": seen, "act": "comment", "reason": "And another."}
    refused = send(capped, table.ann, table.url("dispute_answer", dispute.pk), comment)
    assert b"at most 500 comments" in refused.body
    assert send(capped, table.bea, old.get_absolute_url()).status == 200

    fill(table, 2000)
    passed = {"request_key": new_key(), "dealer": 2}
    assert (
        b"at most 2,000 changes" in send(capped, table.ann, table.url("game_dealer"), passed).body
    )
    for page in (1, 20):
        assert send(capped, table.bea, f"{table.url('game_history')}?page={page}").status == 200


def test_league_files_that_would_swell_in_memory(capped):
    nina = kit.organiser_of(kit.make_league(), "Nina")

    def refusal(part, rows):
        content = FORMAT_1.read_bytes().replace(b'"%s": [' % part, b'"%s": [%s' % (part, rows), 1)
        form = {"request_key": new_key(), "file": io.BytesIO(content)}
        upload = encode_multipart(BOUNDARY, form)
        page = send(capped, nina, reverse("league_file_import"), upload, MULTIPART_CONTENT)
        assert page.status == 422
        return page.body.decode()

    nested = b'{"id":999,"name":[%s[]]},' % (b"[]," * 5_000_000)
    assert "too long or too deeply nested" in refusal(b"players", nested)
    players = b"".join(b'{"id":%d,"name":"A"},' % n for n in range(1000, 101_001))
    assert "at most 100,000 matches and other rows" in refusal(b"players", players)
    revisions = b"".join(b'{"id":%d,"game":1},' % n for n in range(1000, 21_001))
    assert "at most 20,000 rows" in refusal(b"revisions", revisions)
    assert League.objects.count() == 1


IMPORT_UNDER_A_CAP = """
import json, os, sys, django
from pathlib import Path
django.setup()
from players.models import User
from tests.caps import cap
from transfer.actions.leagues import import_league

small, large = map(Path, sys.argv[1:])
import_league(small.read_bytes(), User.objects.get(), request_key="loads the code")
cap(os.getpid(), more_bytes=5 * large.stat().st_size, more_seconds=120)
print(import_league(large.read_bytes(), User.objects.get(), request_key="large").games.count())
try:
    json.loads(large.read_bytes())
except MemoryError:
    print("cannot be parsed whole")
"""


def test_a_league_file_imports_in_five_times_its_size(transactional_db, tmp_path):
    User.objects.create(username="nina")
    with (large := tmp_path / "league.json").open("wb") as file:
        write_league(seed.League("Made up", 300, history=True).season.league, file)
    printed = run_script(IMPORT_UNDER_A_CAP, tmp_path, FORMAT_1, large)
    assert printed == ["300", "cannot be parsed whole"]


BACKUP_UNDER_A_CAP = """
import io, os, sys, django
django.setup()
from django.core.management import call_command
from scoring.models import Revision
from tests.caps import cap

call_command("check", stdout=io.StringIO())  # loads the code
cap(os.getpid(), more_bytes=25 * 2**20, more_seconds=60)
call_command("backup", sys.argv[1], stdout=io.StringIO())
Revision.objects.filter(number=2).update(reason="Since the backup")
call_command("restore", sys.argv[1], "--replace", stdout=io.StringIO())
print(Revision.objects.filter(reason="Backed up").count())
try:
    bytearray(40 * 2**20)
except MemoryError:
    print("cannot be held whole")
"""


def test_a_backup_is_made_and_restored_in_less_memory_than_its_rows(transactional_db, tmp_path):
    row = {"game": kit.quick_game(), "reason": "Backed up", "data": {"padding": "x" * 4200}}
    Revision.objects.bulk_create(  # 40 MB
        (Revision(number=n, request_key=str(n), **row) for n in range(2, 10_002)), batch_size=500
    )
    printed = run_script(BACKUP_UNDER_A_CAP, tmp_path, tmp_path / "all.spades-backup")
    assert printed == ["10000", "cannot be held whole"]


def run_script(script, folder, *arguments):
    child = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=settings.BASE_DIR,
        env=Server(folder, {"SPADES_DATA_DIR": str(folder)}).environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert child.returncode == 0, child.stderr
    return child.stdout.splitlines()
