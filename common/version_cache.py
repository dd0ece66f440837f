"""An in-process cache for values computed from one version of a game or a league.

Django's cache would pickle a value, which for standings takes as long as ranking them again. So
every request shares the one value, and must not change it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import RLock
from typing import Any, TypeVar

from django.db import transaction

T = TypeVar("T")

MAX_ENTRIES = 800  # a full hall's scorecards, and the standings of many leagues


@dataclass
class _Slot:
    cached: tuple[object, Any] | None = None  # a version and its value
    # A table's phones all ask at once. One works it out while the others wait.
    lock: RLock = field(default_factory=RLock)


@lru_cache(maxsize=MAX_ENTRIES)
def _slot(key: Hashable) -> _Slot:
    return _Slot()


def cached_for_version(key: Hashable, version: object, work_out: Callable[[], T]) -> T:
    """Each version replaces the last, so that a busy night does not push the rest out."""
    if not transaction.get_autocommit():
        # Inside a transaction, the version may be out of date or may yet be rolled back.
        return work_out()
    slot = _slot(key)
    with slot.lock:
        if slot.cached is None or slot.cached[0] != version:
            slot.cached = version, work_out()
        value: T = slot.cached[1]
    return value


clear_version_cache = _slot.cache_clear
