"""Reads the versions that this process's streams follow, and publishes them to the streams."""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django import db
from django.apps import apps

from players.live import MODELS, Topic, changed, news, wake
from spadesleague.live.subscription import Subscription

POLL_SECONDS = 0.25  # how often to look for other processes' writes
DELETED = -1  # the version of a row that no longer exists

logger = logging.getLogger(__name__)


def read_versions(topics: Iterable[Topic]) -> dict[Topic, int]:
    """Makes one query for each kind of topic, however many rows are followed."""
    versions = dict.fromkeys(topics, DELETED)
    ids = defaultdict(list)
    for kind, pk in versions:
        ids[kind].append(pk)
    for kind, pks in ids.items():
        rows = apps.get_model(MODELS[kind]).objects.filter(pk__in=pks).order_by()
        versions |= {(kind, pk): version for pk, version in rows.values_list("pk", "version")}
    return versions


class Watcher:
    """Queries on a thread of its own. Subscriptions are touched only on the event loop."""

    def __init__(self, max_streams: int) -> None:
        self.max_streams = max_streams
        self._subscriptions: dict[Topic, set[Subscription]] = {}
        self._stream_count = 0
        self._stopped = False
        self._next_poll = 0.0

    @property
    def has_room(self) -> bool:
        return self._stream_count < self.max_streams and not self._stopped

    @contextmanager
    def subscribe(self, topic: Topic) -> Iterator[Subscription]:
        subscription, subscribers = Subscription(), self._subscriptions.setdefault(topic, set())
        subscribers.add(subscription)
        self._stream_count += 1
        wake(topic)  # a new stream starts with the current version
        try:
            yield subscription
        finally:
            self._stream_count -= 1
            subscribers.remove(subscription)
            if not subscribers:
                del self._subscriptions[topic]

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._watch, args=[loop], name="watcher", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        for subscribers in self._subscriptions.values():
            for subscription in subscribers:
                subscription.close()

    def _wait_for_topics(self) -> set[Topic]:
        """Returns the followed topics that this process changed, or at each poll all of them."""
        changed.wait(self._next_poll - time.monotonic())
        changed.clear()
        announced = {news.popleft() for _ in range(len(news))}
        if time.monotonic() < self._next_poll:
            return {topic for topic in announced if topic in self._subscriptions}
        self._next_poll = time.monotonic() + POLL_SECONDS
        return set(self._subscriptions.copy())

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        failing = False
        while not self._stopped:
            if not (topics := self._wait_for_topics()):
                continue
            try:
                versions = read_versions(topics)
            except db.Error as error:
                if not failing:
                    logger.error("Live updates wait for the database: %s", error)
                failing = True
                db.connection.close()
                time.sleep(POLL_SECONDS)
            else:
                failing = False
                if not self._stopped:
                    loop.call_soon_threadsafe(self._publish, versions)

    def _publish(self, versions: dict[Topic, int]) -> None:
        for topic, version in versions.items():
            for subscription in self._subscriptions.get(topic, ()):
                subscription.publish(version)
