"""Everything that can happen to a game, as values. A revision is a stored change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from django.db import models
from django.utils import timezone

from common.keys import new_key
from scoring.engine import Hand, Rules
from scoring.results import Result


class Kind(models.TextChoices):
    START = "start"
    BID = "bid"
    SCORE = "score"
    CORRECT = "correct"
    UNDO = "undo"
    VOID = "void"
    INSERT = "insert"
    RULES = "rules"
    SEATS = "seats"
    DEALER = "dealer"
    DECLARE = "declare"
    ABANDON = "abandon"
    RESUME = "resume"
    KEEPER = "keeper"  # who may keep the score changed


@dataclass(frozen=True)
class Change:
    """One edit to a game. `hand` is the key of the hand it concerns, if any; `data` is JSON."""

    kind: Kind
    hand: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    at: datetime = field(default_factory=timezone.now)

    def mending(self, hands: Mapping[str, Hand]) -> Self:
        """This change, together with corrections to the hands that would be refused after it."""
        mended = {key: hand.to_dict() for key, hand in hands.items()}
        return replace(self, data={**self.data, "mended": mended}) if mended else self

    def made_at(self, moment: datetime) -> Self:
        return replace(self, at=moment)

    @property
    def subject(self) -> str:
        """Names what is changed: a hand, a gap between hands or the kind of change to the game.

        Only one dispute about a subject may be open at a time.
        """
        if self.kind == Kind.INSERT:
            return f"after:{self.data['follows']}"
        return self.hand or self.kind.value


def start(
    rules: Rules, seats: Sequence[int] = (), *, dealer: int = 0, result: Result | None = None
) -> Change:
    data = {"rules": rules.to_dict(), "seats": list(seats), "dealer": dealer}
    return Change(Kind.START, data=data | ({"result": result.to_dict()} if result else {}))


def bid(taps: Mapping[str, Any], *, follows: str, waited: int = 0) -> Change:
    """Sets parts of the hand in play, such as {"bids.2": 4} or {"last": True}.

    `waited` is how many seconds the tap sat on the phone before it could be sent.
    """
    return Change(Kind.BID, data={"taps": dict(taps), "follows": follows, "waited": waited})


def score(
    hand: Hand, *, follows: str, key: str = "", deal_passes: bool = True, waited: int = 0
) -> Change:
    """Scores a hand. `follows` is the key of the last hand that the scorekeeper saw, or ""."""
    data = {"hand": hand.to_dict(), "follows": follows, "passes": deal_passes, "waited": waited}
    return Change(Kind.SCORE, key or new_key(), data)


def correct(key: str, hand: Hand, *, replaces: int) -> Change:
    """Corrects a scored hand. `replaces` is its latest revision, as the author saw it."""
    return Change(Kind.CORRECT, key, {"hand": hand.to_dict(), "replaces": replaces})


def undo(key: str, *, replaces: int) -> Change:
    """Voids the last hand and puts its bids back in play."""
    return Change(Kind.UNDO, key, {"replaces": replaces})


def void(key: str, *, replaces: int) -> Change:
    return Change(Kind.VOID, key, {"replaces": replaces})


def insert(hand: Hand, *, follows: str, key: str = "") -> Change:
    return Change(Kind.INSERT, key or new_key(), {"hand": hand.to_dict(), "follows": follows})


def change_rules(rules: Rules) -> Change:
    return Change(Kind.RULES, data={"rules": rules.to_dict()})


def reseat(seats: Sequence[int]) -> Change:
    return Change(Kind.SEATS, data={"seats": list(seats)})


def pass_deal(dealer: int) -> Change:
    return Change(Kind.DEALER, data={"dealer": dealer})


def declare(result: Result | None, *, replaces: int) -> Change:
    """Sets a result that overrides the hands. With None, the hands decide the result again."""
    return Change(Kind.DECLARE, data={"result": result and result.to_dict(), "replaces": replaces})
