"""Which keys a hand's form shows under some rules, and in what order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from scoring.engine import BLIND_NIL, BOOKS, NIL, Bid, Hand, Refusal, Rules, check_bids
from scoring.scorecard.hand_labels import renege_penalty

KEYS_IN_A_ROW = 6  # and one more for the rare ones: seven of 44 px fit a 360 px phone
RENEGES_OFFERED = 3
LABELS = {NIL: "Nil", BLIND_NIL: "Blind nil"}


@dataclass(frozen=True)
class Key:
    field: str
    value: str
    label: str
    checked: bool


@dataclass(frozen=True)
class KeyRow:
    name: str
    seat: int  # or the side, for a row that a side shares
    keys: Sequence[Key]
    rare: Sequence[Key] = ()
    nils: Sequence[Key] = ()  # under team bidding, where a nil is marked beside the contract
    turn: str = ""

    @property
    def side(self) -> int:
        return self.seat % 2


@dataclass(frozen=True)
class Keypad:
    rules: Rules
    names: Sequence[str]
    side_names: Sequence[str]
    dealer: int | None
    values: Mapping[str, Any]

    @property
    def bid_rows(self) -> list[KeyRow]:
        """In bidding order."""
        order = [(seat + 1 + (3 if self.dealer is None else self.dealer)) % 4 for seat in range(4)]
        if self.rules.team_bidding:
            return [self._team_row(seat % 2) for seat in order[:2]]
        return [self._player_row(seat) for seat in order]

    @property
    def blind_keys(self) -> list[Key]:
        return [
            Key(f"blind{side}", "true", f"Blind: {name}", bool(self.values[f"blind{side}"]))
            for side, name in enumerate(self.side_names)
            if self.rules.blind_bid_min
        ]

    @property
    def renege_penalty(self) -> str:
        return renege_penalty(self.rules)

    @property
    def splits(self) -> list[Key]:
        return [self._key("split", books, str(BOOKS - books)) for books in range(BOOKS, -1, -1)]

    @property
    def own_books_rows(self) -> list[KeyRow]:
        rows = (self._keys(f"books{seat}", range(BOOKS + 1)) for seat in range(4))
        return [
            KeyRow(self._name(seat), seat, keys[:KEYS_IN_A_ROW], keys[KEYS_IN_A_ROW:])
            for seat, keys in enumerate(rows)
        ]

    @property
    def renege_rows(self) -> list[KeyRow]:
        rows = []
        for side, name in enumerate(self.side_names):
            field = f"renege{side}"
            none = Key(field, "", "None", not self.values[field])
            keys = [none, *self._keys(field, range(1, RENEGES_OFFERED + 1))]
            if not any(key.checked for key in keys):
                keys.append(self._key(field, self.values[field]))
            rows.append(KeyRow(name, side, keys))
        return rows

    def _player_row(self, seat: int) -> KeyRow:
        keys = self._keys(f"bid{seat}", _offered(self.rules))
        turn = "" if self.dealer is None else {0: "deals", 1: "leads"}.get((seat - self.dealer) % 4)
        common, rare = keys[:KEYS_IN_A_ROW], keys[KEYS_IN_A_ROW:]
        return KeyRow(self._name(seat), seat, common, rare, turn=turn or "")

    def _team_row(self, side: int) -> KeyRow:
        nils = [
            self._key(f"bid{seat}", nil, f"{LABELS[nil]}: {self._name(seat)}")
            for nil in _nils(self.rules)
            for seat in (side, side + 2)
        ]
        keys = self._keys(f"team{side}", range(max(self.rules.board, 1), BOOKS + 1))
        return KeyRow(self.side_names[side], side, keys, nils=nils)

    def _name(self, seat: int) -> str:
        return self.names[seat] if self.names else f"Seat {seat + 1}"

    def _keys(self, field: str, values: Iterable[Any]) -> list[Key]:
        return [self._key(field, value) for value in values]

    def _key(self, field: str, value: Any, label: str = "") -> Key:
        label = label or LABELS.get(value, str(value))
        return Key(field, str(value), label, str(self.values[field]) == str(value))


def _nils(rules: Rules) -> list[Any]:
    return [nil for nil, worth in ((NIL, rules.nil), (BLIND_NIL, rules.blind_nil)) if worth]


def _offered(rules: Rules) -> list[Bid]:
    bids: list[Bid] = [*_nils(rules), *range(1, BOOKS + 1)]
    return sorted(bids, key=lambda bid: bid == BLIND_NIL)


@lru_cache(maxsize=64)
def clashes(rules: Rules) -> list[dict[str, str]]:
    """For a plain contract and then a blind one: the bids refused beside each partner's bid.

    The page grays keys out by looking them up, and so needs no rules of its own.
    """
    offered = _offered(rules)
    beside = [None, *(_nils(rules) if rules.team_bidding else offered)]
    return [
        {
            str(partners or ""): " ".join(
                str(bid) for bid in offered if not _allowed(rules, bid, partners, blind)
            )
            for partners in beside
        }
        for blind in ([False, True] if rules.blind_bid_min else [False])
    ]


def _allowed(rules: Rules, bid: Bid, partners: Bid, blind: bool) -> bool:
    hand = Hand(bids=(bid, None, partners, None), blind=(blind, False))
    if rules.team_bidding and isinstance(bid, int):
        hand = replace(hand, bids=(None, None, partners, None), team_bids=(bid, None))
    try:
        check_bids(rules, hand, so_far=True)
    except Refusal:
        return False
    return True
