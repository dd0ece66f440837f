"""What a page can follow live, and how a write says that its version went up."""

import threading
from collections import deque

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
    """Call it inside the transaction that raised the version, or pages hear only at the tick."""
    transaction.on_commit(lambda: wake(topic))


def touch_league(league_id: int) -> None:
    """Every write that changes what a league's pages show calls this."""
    League.objects.filter(pk=league_id).update(version=F("version") + 1)
    announce(("league", league_id))


def reload_version_on_commit(league: League) -> None:
    """Not sooner: after a rollback, a page would cache old data under a version still to come."""
    transaction.on_commit(lambda: league.refresh_from_db(fields=["version"]), robust=True)


def token_for(kind: str, pk: int) -> str:
    """Lets its holder hear one version number, and nothing else."""
    if kind not in MODELS:
        raise ValueError(f"A page can follow one of {', '.join(MODELS)}, not {kind!r}.")
    return Signer(salt="live").sign(f"{kind}-{pk:d}")


def topic_of(token: str) -> Topic | None:
    try:
        kind, _, pk = Signer(salt="live").unsign(token).partition("-")
    except BadSignature:
        return None
    return kind, int(pk)
