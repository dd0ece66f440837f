from functools import partial
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from spadesleague import environment as env

switch = partial(env.switch, default=True)
count = partial(env.count, default=7)
database = partial(env.database, default_file=Path("spades.sqlite3"))


@pytest.mark.parametrize(
    ("read", "typed", "meant"),
    [
        (switch, "", True),
        (switch, "off", False),
        (switch, " Closed ", False),
        (count, "", 7),
        (count, "0", 0),
        (env.origin, "HTTPS://Spades.Example.org:443/", "https://spades.example.org"),
        (env.origin, "http://[::1]:8000", "http://[::1]:8000"),
        (env.networks, "127.0.0.1, 10.0.0.0/8", ["127.0.0.1/32", "10.0.0.0/8"]),
    ],
)
def test_a_setting_is_read_as_it_was_meant(monkeypatch, read, typed, meant):
    monkeypatch.setenv("SETTING", typed)
    assert read("SETTING") == meant


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (count, "-1"),
        (env.origin, "spades.example.org"),
        (env.origin, "https://example.org/spades"),
        (env.origin, "https://example.org:port"),
        (env.networks, "*"),
        (env.networks, "proxy.example.org"),
        (database, "mysql://spades:hunter2@localhost/spades"),
        (database, "postgres://spades:hunter2@localhost:port/spades"),
        (database, "hunter2"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_repeated(monkeypatch, read, typed):
    monkeypatch.setenv("SETTING", typed)
    with pytest.raises(ImproperlyConfigured, match=r"^SETTING must") as refusal:
        read("SETTING")
    assert "hunter2" not in str(refusal.value)


def test_a_change_to_any_static_file_moves_them_all(tmp_path):
    (tmp_path / "js").mkdir()
    (module := tmp_path / "js/keys.js").write_text("one", "utf-8")
    before = env.static_hash(tmp_path)
    assert env.static_hash(tmp_path) == before
    module.write_text("two", "utf-8")
    assert env.static_hash(tmp_path) != before
