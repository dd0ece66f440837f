"""Reads the versions that this process's streams follow, and tells the streams."""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django import db
from django.apps import apps

from players.live import MODELS, Topic, changed, news, wake

if TYPE_CHECKING:
    from spadesleague.live.stream import Follower

TICK = 0.25  # seconds between looks for other processes' writes
GONE = -1  # the version of something deleted

logger = logging.getLogger(__name__)


def read_versions(topics: Iterable[Topic]) -> dict[Topic, int]:
    """One query for each kind, however many are watched."""
    versions = dict.fromkeys(topics, GONE)
    ids = defaultdict(list)
    for kind, pk in versions:
        ids[kind].append(int(pk))
    for kind, pks in ids.items():
        # Django takes milliseconds to build this for a hall of tables, four times a second.
        table, listed = apps.get_model(MODELS[kind])._meta.db_table, ",".join(map(str, pks))
        with db.connection.cursor() as cursor:
            cursor.execute(f"SELECT id, version FROM {table} WHERE id IN ({listed})")
            versions |= {(kind, pk): version for pk, version in cursor.fetchall()}
    return versions


class Watcher:
    """The reading is done on a thread of its own. All the rest is on the event loop."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.followers: set[Follower] = set()
        self.stopped = False
        self.next_tick = 0.0

    @property
    def has_room(self) -> bool:
        return len(self.followers) < self.most and not self.stopped

    def add(self, follower: "Follower") -> None:
        self.followers.add(follower)
        wake(follower.topic)

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._watch, args=[loop], name="watcher", daemon=True).start()

    def stop(self) -> None:
        self.stopped = True
        for follower in self.followers:
            follower.end()

    def _wait(self) -> set["Follower"]:
        """Gives those whose version was announced, or at each tick all of them."""
        changed.wait(self.next_tick - time.monotonic())
        changed.clear()
        announced = {news.popleft() for _ in range(len(news))}
        followers = self.followers.copy()
        if time.monotonic() < self.next_tick:
            return {follower for follower in followers if follower.topic in announced}
        self.next_tick = time.monotonic() + TICK
        return followers

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        failing = False
        while not self.stopped:
            if not (followers := self._wait()):
                continue
            try:
                versions = read_versions(follower.topic for follower in followers)
            except db.Error as error:
                if not failing:
                    logger.error("Live updates wait for the database: %s", error)
                failing = True
                db.connection.close()
                time.sleep(TICK)
            else:
                failing = False
                if not self.stopped:
                    loop.call_soon_threadsafe(_tell, followers, versions)


def _tell(followers: set["Follower"], versions: dict[Topic, int]) -> None:
    now = time.monotonic()
    for follower in followers:
        follower.tell(versions[follower.topic], now)
