"""Names in a sheet, against those already known. Only an answer joins two spellings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, TypeVar

from django.core.exceptions import ValidationError

from players.models import MOST_PLAYERS
from transfer.sheets.cells import fold, quoted, tidy
from transfer.sheets.limits import BadRow

Named = TypeVar("Named")


@dataclass(frozen=True)
class CloseName:
    kind: str  # "team" or "player"
    name: str
    like: list[str]
    answer: str | None  # the name that it stands for, "" if it is its own, None if not said
    across_seasons: bool = False  # the answer decides whose history the games join

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def differs_by_a_period(self) -> bool:
        return any(self.key.replace(".", "") == key_of(one).replace(".", "") for one in self.like)


def key_of(name: str) -> str:
    return fold(tidy(name))


class Names(Generic[Named]):
    """The teams of a season, or the players of a league."""

    def __init__(self, kind: str, known: Iterable[tuple[str, Named]]) -> None:
        self.kind = kind
        self.known: dict[str, Named] = {}
        self.shown: dict[str, str] = {}
        self.shared: set[str] = set()
        for name, one in known:
            if self.known.setdefault(key := key_of(name), one) is not one:
                self.shared.add(key)
            self.shown[key] = name
        self.elsewhere: dict[str, str] = {}  # teams' names in the league's other seasons, by key
        self.learned: list[str] = []
        self.close: list[CloseName] = []
        self.numbered = False  # some differ only by a number

    def __getitem__(self, name: str) -> Named:
        if (key := fold(name)) in self.shared:
            raise BadRow(f"Two {self.kind}s are called {quoted(name)}. Rename one of them first.")
        return self.known[key]

    def get(self, name: str) -> Named | None:
        return self.known.get(fold(name))

    def resembles(self, name: str) -> bool:
        """Whether it is a known name, or close to one."""
        key = fold(name)
        return key in self.known or bool(self._similar_names(key, self.shown, set()))

    def learn(
        self,
        names: list[str],
        make: Callable[[str], Named],
        answers: Mapping[str, str],
        met: set[frozenset[str]],
    ) -> None:
        """`met` holds the names that share a row, and so cannot be one and the same."""
        as_first_written = {fold(name): name for name in reversed(names)}
        # The commonest first, so that it is the slip that gets asked about.
        new = [key for key, _ in Counter(map(fold, names)).most_common() if key not in self.known]
        if len(new) > MOST_PLAYERS:
            raise ValidationError(
                f"This sheet has {len(new):,} new {self.kind}s, and the limit is {MOST_PLAYERS}."
                " Check which columns hold the names."
            )
        # A team that the sheet also names exactly is not the one that a near miss means.
        absent = {key: name for key, name in self.elsewhere.items() if key not in as_first_written}
        for key in new:
            name = as_first_written[key]
            here = self._similar_names(key, self.shown, met)
            away = [] if key in self.elsewhere else self._similar_names(key, absent, met)
            if here or away or answers.get(key):
                like = list(dict.fromkeys(here + away))
                self.close.append(CloseName(self.kind, name, like, answers.get(key), bool(away)))
            if not answers.get(key):
                self.known[key], self.shown[key] = make(name), name
        for key in as_first_written:
            if answer := answers.get(key):
                if (meant := key_of(answer)) in self.elsewhere and meant not in self.known:
                    self.known[meant] = make(self.elsewhere[meant])
                self._join(as_first_written[key], answer)
        self.learned = new

    def _join(self, name: str, other: str) -> None:
        if (meant := self.known.get(key_of(other))) is None:
            raise ValidationError(f"{quoted(name)} cannot be {quoted(other)}: no such {self.kind}.")
        if self.known.setdefault(fold(name), meant) is not meant:
            raise ValidationError(
                f"{quoted(name)} is already a {self.kind} in its own right."
                " Undo the import that added it, then import again."
            )

    def _similar_names(
        self, key: str, among: Mapping[str, str], met: set[frozenset[str]]
    ) -> list[str]:
        letters, numbers = _words_and_numbers(key)
        others: dict[str, list[str]] = {}
        for other, name in among.items():
            other_letters, other_numbers = _words_and_numbers(other)
            if numbers and other_numbers and numbers != other_numbers:
                self.numbered |= letters == other_letters
            elif frozenset([key, other]) not in met:
                others.setdefault(other_letters, []).append(name)
        near = get_close_matches(letters, others, cutoff=0.8) or [
            other for other in others if _is_prefix(letters, other) or _reordered(letters, other)
        ]
        return [name for other in near for name in others[other]][:3]


@lru_cache(maxsize=4 * MOST_PLAYERS)
def _words_and_numbers(key: str) -> tuple[str, list[int]]:
    """A name's words without accents or punctuation, and the numbers in it."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", key) if not unicodedata.combining(c))
    words = [word for word in re.findall(r"[^\W\d_]+", bare) if word not in ("the", "and")]
    numbers = [int(digits) for digits in re.findall(r"\d+", bare)]
    return " ".join(words) or ("" if numbers else key), numbers


def _is_prefix(one: str, other: str) -> bool:
    """Whether one name begins the other, as with Ann and Ann Lee."""
    return one.startswith(f"{other} ") or other.startswith(f"{one} ")


def _reordered(one: str, other: str) -> bool:
    """Swapped words, swapped letters, or one wrong letter in a short name."""
    if len(one) != len(other) or len(one) < 4:
        return False
    return sum(a != b for a, b in zip(one, other, strict=True)) == 1 or sorted(one) == sorted(other)
