"""The topics that a live page can follow, and how a write announces a new version of one."""

import threading
from collections import deque

from django.apps import apps
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.db.models import F

from players.models import League

# By label, because two of them live in a higher app.
MODELS = {"league": "players.League", "game": "scoring.Game", "table": "scoring.Table"}
Topic = tuple[str, int]  # a kind from MODELS, and a row's id

changed = threading.Event()  # wakes this process's watcher
news: deque[Topic] = deque(maxlen=1000)  # what for; bounded, because a command has no watcher


def wake(topic: Topic) -> None:
    news.append(topic)
    changed.set()


def announce(topic: Topic) -> None:
    """Tells open pages of a new version on commit. Without it they wait for the next check."""
    transaction.on_commit(lambda: wake(topic))


def touch_league(league_id: int) -> None:
    """Locks the league and raises its version. Call it first in any write that its pages show."""
    League.objects.filter(pk=league_id).update(version=F("version") + 1)
    announce(("league", league_id))


def touch_games(**conditions: object) -> None:
    """Raises the versions of games whose pages show a change to their league. Lock it first."""
    games = apps.get_model(MODELS["game"]).objects.filter(**conditions)
    games.update(version=F("version") + 1)


def reload_version_on_commit(league: League) -> None:
    """Not sooner: after a rollback, a page would cache old data under a version still to come."""
    transaction.on_commit(lambda: league.refresh_from_db(fields=["version"]), robust=True)


def token_for(kind: str, pk: int) -> str:
    """A signed token that lets a page follow this one version number, and nothing else."""
    if kind not in MODELS:
        raise ValueError(f"A page can follow one of {', '.join(MODELS)}, not {kind!r}.")
    return Signer(salt="live").sign(f"{kind}-{pk:d}")


def topic_of(token: str) -> Topic | None:
    try:
        kind, _, pk = Signer(salt="live").unsign(token).partition("-")
    except BadSignature:
        return None
    return kind, int(pk)
