"""Reads the environment for the settings. A wrong value raises an error that names it."""

import hashlib
import os
import secrets
from importlib.metadata import version
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from spadesleague.locks import exclusive

_YES = {"1", "true", "yes", "on", "open"}
_NO = {"0", "false", "no", "off", "closed"}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _YES | _NO:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in _YES if value else default


def count(name: str, *, default: int) -> int:
    value = text(name)
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value or default)


def origin(name: str) -> str:
    """Returns the URL in the form that a browser sends in an Origin header."""
    if not (value := text(name).rstrip("/").lower()):
        return ""
    try:
        url = urlsplit(value)
        usual_port = {"http": 80, "https": 443}[url.scheme]
        if url.hostname and value == f"{url.scheme}://{url.netloc}" and not url.username:
            return value.rpartition(":")[0] if url.port == usual_port else value
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(f"{name} must look like https://spades.example.org, with no path.")


def networks(name: str) -> list[str]:
    try:
        return [str(ip_network(one)) for one in text(name).replace(",", " ").split()]
    except ValueError as error:
        message = f"{name} must list IP addresses or networks, such as 127.0.0.1: {error}."
        raise ImproperlyConfigured(message) from None


def database(name: str, *, default_file: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": default_file}
    if url := text(name):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {"ENGINE": ""}
    options: dict[str, Any]
    if config["ENGINE"].endswith("sqlite3"):
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                # In kB per thread. Another thread's write empties it, so more would be wasted.
                "PRAGMA cache_size=-256"
            ),
        }
    elif config["ENGINE"].endswith("postgresql"):
        # A database that has gone silent must end in "not saved", not in a hang.
        options = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 15}
        # Behind a transaction pooler, a cursor's next fetch may reach another connection.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
    else:
        raise ImproperlyConfigured(f"{name} must look like postgres://user:password@host/name.")
    options |= config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def secret_key(folder: Path) -> str:
    """Returns the key stored in the data folder, and creates it on first use."""
    file, new = folder / "secret-key", secrets.token_urlsafe(48)
    try:
        if file.exists() and (stored := file.read_text("utf-8").strip()):
            return stored
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with exclusive(folder / "lock"):
            file.touch(mode=0o600)
            if not file.read_text("utf-8").strip():
                file.write_text(new, "utf-8")
            return file.read_text("utf-8").strip()
    except OSError:
        return new  # a command that needs the folder says what is wrong with it


def static_hash(folder: Path) -> str:
    """Returns a hash that changes whenever any static file does, htmx included."""
    digest = hashlib.sha256(version("django-htmx").encode())
    for name in sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.*")):
        digest.update(name.encode() + (folder / name).read_bytes())
    return digest.hexdigest()[:12]
