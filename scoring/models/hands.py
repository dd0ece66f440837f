"""A game's hands as they stand, one row each. `scoring.actions.hands` writes them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models import Case, F, When

from players.models import Player
from scoring import engine
from scoring.card import Card, Entry, InPlay
from scoring.engine.hand import LONGEST_NOTE

IN_PLAY = ""  # the key of the hand that is being played

Columns = dict[str, Any]


class Nil(models.TextChoices):
    NIL = "nil"
    BLIND = "blind_nil", "Blind nil"


class HandQuerySet(models.QuerySet["Hand"]):
    def scored(self) -> Self:
        """Leaves out voided hands and the hand in play."""
        return self.filter(voided=False).exclude(key=IN_PLAY)

    def played_by(self, player: Player) -> Self:
        """This player's scored hands, annotated with their `seat`, `bid`, `nil` and `books`."""
        own = {
            name: Case(*(When(seat=seat, then=f"{name}_{seat}") for seat in range(4)))
            for name in ("bid", "nil", "books")
        }
        hands = self.scored().filter(game__seats__player=player)
        return hands.annotate(seat=F("game__seats__number"), **own)


class Hand(models.Model):
    """Columns numbered 0 to 3 go by seat, and pairs by side. Null means "not given"."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="hands", db_index=False)
    key = models.CharField(max_length=40, blank=True)  # the same through every correction
    place = models.PositiveSmallIntegerField()  # on the card, from 1, counting voided hands
    dealer = models.PositiveSmallIntegerField(null=True)  # null if inserted or still in play

    # A player bids either a number or a nil.
    bid_0 = models.PositiveSmallIntegerField(null=True)
    bid_1 = models.PositiveSmallIntegerField(null=True)
    bid_2 = models.PositiveSmallIntegerField(null=True)
    bid_3 = models.PositiveSmallIntegerField(null=True)
    nil_0 = models.CharField(max_length=9, choices=Nil, blank=True)
    nil_1 = models.CharField(max_length=9, choices=Nil, blank=True)
    nil_2 = models.CharField(max_length=9, choices=Nil, blank=True)
    nil_3 = models.CharField(max_length=9, choices=Nil, blank=True)
    team_bid_0 = models.PositiveSmallIntegerField(null=True)
    team_bid_1 = models.PositiveSmallIntegerField(null=True)

    books_0 = models.PositiveSmallIntegerField(null=True)
    books_1 = models.PositiveSmallIntegerField(null=True)
    books_2 = models.PositiveSmallIntegerField(null=True)
    books_3 = models.PositiveSmallIntegerField(null=True)
    team_books_0 = models.PositiveSmallIntegerField(null=True)
    team_books_1 = models.PositiveSmallIntegerField(null=True)

    blind_0 = models.BooleanField(default=False)  # the side bid its contract blind
    blind_1 = models.BooleanField(default=False)
    reneges_0 = models.PositiveSmallIntegerField(default=0)
    reneges_1 = models.PositiveSmallIntegerField(default=0)
    adjust_0 = models.SmallIntegerField(default=0)
    adjust_1 = models.SmallIntegerField(default=0)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    misdeal = models.BooleanField(default=False)
    last = models.BooleanField(default=False)  # time was called

    opened = models.PositiveIntegerField()  # the revision of its first bid
    revision = models.PositiveIntegerField()  # the latest that changed it
    voided = models.BooleanField(default=False)
    corrected = models.BooleanField(default=False)
    inserted = models.BooleanField(default=False)
    late_bid = models.BooleanField(default=False)
    bidding_closed = models.FloatField(null=True)  # a timestamp, only while it is in play

    objects = HandQuerySet.as_manager()

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_row_to_a_hand")]

    def __str__(self) -> str:
        return "the hand in play" if self.key == IN_PLAY else f"the hand in place {self.place}"


def rows_by_game(game_ids: Iterable[int]) -> dict[int, list[Columns]]:
    """The games' hands in card order, in one query. Dicts are far quicker to make than models."""
    found: dict[int, list[Any]] = defaultdict(list)
    for row in Hand.objects.filter(game__in=game_ids).values():
        found[row["game_id"]].append(row)
    return found


def stored_card(snapshot: dict[str, Any], rows: list[Columns]) -> Card:
    entries = (_entry_from(row) for row in rows if row["key"] != IN_PLAY)
    in_play = next((_in_play_from(row) for row in rows if row["key"] == IN_PLAY), InPlay())
    return Card.from_snapshot(snapshot, entries, in_play)


def entry_columns(entry: Entry, place: int) -> Columns:
    return _fact_columns(entry.hand) | {
        "key": entry.key,
        "place": place,
        "dealer": entry.dealer,
        "opened": entry.opened,
        "revision": entry.revision,
        "voided": entry.voided,
        "corrected": entry.corrected,
        "inserted": entry.inserted,
        "late_bid": entry.late_bid,
        "bidding_closed": None,
    }


def in_play_columns(in_play: InPlay, place: int, revision: int) -> Columns:
    entry = Entry(IN_PLAY, in_play.hand, None, in_play.opened, revision, late_bid=in_play.late_bid)
    return entry_columns(entry, place) | {"bidding_closed": in_play.closed_at}


def _entry_from(row: Columns) -> Entry:
    return Entry(
        row["key"],
        _facts_from(row),
        row["dealer"],
        row["opened"],
        row["revision"],
        row["voided"],
        row["corrected"],
        row["inserted"],
        row["late_bid"],
    )


def _in_play_from(row: Columns) -> InPlay:
    return InPlay(_facts_from(row), row["opened"], row["bidding_closed"], row["late_bid"])


def _fact_columns(hand: engine.Hand) -> Columns:
    numbered: dict[str, Iterable[object]] = {
        "bid": (bid if isinstance(bid, int) else None for bid in hand.bids),
        "nil": (bid if isinstance(bid, str) else "" for bid in hand.bids),
        "team_bid": hand.team_bids,
        "books": hand.books,
        "team_books": hand.team_books,
        "blind": hand.blind,
        "reneges": hand.reneges,
        "adjust": hand.adjust,
    }
    return {"note": hand.note, "misdeal": hand.misdeal, "last": hand.last} | {
        f"{name}_{n}": value for name, values in numbered.items() for n, value in enumerate(values)
    }


def _facts_from(row: Columns) -> engine.Hand:
    return engine.Hand(
        bids=(
            row["nil_0"] or row["bid_0"],
            row["nil_1"] or row["bid_1"],
            row["nil_2"] or row["bid_2"],
            row["nil_3"] or row["bid_3"],
        ),
        team_bids=(row["team_bid_0"], row["team_bid_1"]),
        books=(row["books_0"], row["books_1"], row["books_2"], row["books_3"]),
        team_books=(row["team_books_0"], row["team_books_1"]),
        blind=(row["blind_0"], row["blind_1"]),
        reneges=(row["reneges_0"], row["reneges_1"]),
        adjust=(row["adjust_0"], row["adjust_1"]),
        note=row["note"],
        misdeal=row["misdeal"],
        last=row["last"],
    )
