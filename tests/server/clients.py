"""Plain HTTP to the real server, and its commands as a host would type them."""

import os
import socket
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse

from common.keys import new_key
from players.live import token_for
from players.phones import PHONE_COOKIE
from scoring.engine import STANDARD
from scoring.models import Game
from tests import kit
from tests.servers import COMMAND

CSRF = "a" * 32
FORM = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Cookie": f"csrftoken={CSRF}",
    "X-CSRFToken": CSRF,
}


def ask(server, path, method="GET", body=None, headers=None):
    """The response, unread. Closing it closes the connection."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    try:
        connection.request(method, path, body, {"Connection": "close"} | (headers or {}))
        return connection.getresponse()
    except BaseException:
        connection.close()
        raise


def fetch(server, path, method="GET", body=None, headers=None):
    with ask(server, path, method, body, headers) as response:
        response.body = response.read()
    return response


def follow(server, kind, row, headers=None):
    return ask(server, f"/live/{token_for(kind, row.pk)}/stream", headers=headers)


def hear(stream):
    line, blank = stream.readline(), stream.readline()
    assert (line[:6], blank) == (b"data: ", b"\n")
    return int(line[6:])


class Table:
    """A scorekeeper's phone, sending as the outbox does: a hand keeps its key until it is saved.

    Every hand is bid 6 and 7 and made exactly, for 60 and 70.
    """

    def __init__(self):
        self.game = kit.quick_game(STANDARD.but(target=10_000))
        self.phone = kit.keeper_of(self.game).cookies[PHONE_COOKIE].value
        self.saved, self.waiting = [], new_key()

    def score(self, server):
        form = {"bid0": 3, "bid1": 3, "bid2": 3, "bid3": 4, "split": 6}
        form |= {"request_key": self.waiting, "follows": self.saved[-1] if self.saved else ""}
        cookies = f"{FORM['Cookie']}; {PHONE_COOKIE}={self.phone}"
        headers = FORM | {"Accept": "application/json", "Cookie": cookies}
        url = reverse("game_score", args=[self.game.key])
        response = fetch(server, url, "POST", urlencode(form), headers)
        if response.status == 200:
            self.saved.append(self.waiting)
            self.waiting = new_key()
        return response

    def stored(self):
        return [entry.key for entry in Game.objects.get(pk=self.game.pk).card.entries]


def stall_an_upload(server, sent=b"name="):
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    phone.sendall(
        b"POST / HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=%s\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\n%s"
        % (CSRF.encode(), len(sent) + 100, sent)
    )
    return phone


def start_command(data_dir, *arguments, **environment):
    """With the real settings, and on SQLite in `data_dir` unless told otherwise."""
    plain = {
        "DJANGO_SETTINGS_MODULE": "spadesleague.settings",
        "DJANGO_ALLOW_ASYNC_UNSAFE": "",
        "DATABASE_URL": "",
    }
    return subprocess.Popen(
        [*COMMAND, *arguments],
        cwd=settings.BASE_DIR,
        env=os.environ | plain | {"SPADES_DATA_DIR": str(data_dir)} | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def finish(process, typed=""):
    try:
        stdout, stderr = process.communicate(typed, timeout=120)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def command(data_dir, *arguments, typed="", **environment):
    return finish(start_command(data_dir, *arguments, **environment), typed)
