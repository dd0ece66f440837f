"""Moves each game's hands out of its snapshot and into rows.

It imports none of the app's code, which may change. It is apart from the migration that makes the
table because PostgreSQL cannot alter a table in a transaction that has already written to it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

Data = dict[str, Any]

BATCH_SIZE = 200
# A snapshot's key for each list of facts, with its columns' prefix and its length.
LISTS = {
    "team_bids": ("team_bid", 2),
    "books": ("books", 4),
    "team_books": ("team_books", 2),
    "blind": ("blind", 2),
    "reneges": ("reneges", 2),
    "adjust": ("adjust", 2),
}
SINGLE_FACTS = ("note", "misdeal", "last")
ENTRY_FIELDS = ("key", "dealer", "opened", "revision", "voided", "corrected", "inserted", "late_bid")
NOTHING_IN_PLAY: Data = {"hand": {}, "opened": 0, "closed_at": None}


def move_to_rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    Game, Hand = apps.get_model("scoring", "Game"), apps.get_model("scoring", "Hand")
    for games in batches(Game, database):
        rows = [Hand(game_id=game.pk, **row) for game in games for row in take_hands(game.snapshot)]
        Hand.objects.using(database).bulk_create(rows, batch_size=500)
        Game.objects.using(database).bulk_update(games, ["snapshot"])


def move_to_snapshots(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    Game, Hand = apps.get_model("scoring", "Game"), apps.get_model("scoring", "Hand")
    for games in batches(Game, database):
        rows = defaultdict(list)
        for row in Hand.objects.using(database).filter(game__in=games).order_by("place").values():
            rows[row["game_id"]].append(row)
        for game in games:
            put_hands(game.snapshot, rows[game.pk])
        Game.objects.using(database).bulk_update(games, ["snapshot"])
    Hand.objects.using(database).all().delete()


def batches(Game: Any, database: str) -> Iterator[list[Any]]:
    games, last = Game.objects.using(database).only("snapshot").order_by("pk"), 0
    while batch := list(games.filter(pk__gt=last)[:BATCH_SIZE]):
        yield batch
        last = batch[-1].pk


def take_hands(snapshot: Data) -> list[Data]:
    """Removes the hands from a snapshot, and returns the columns of their rows."""
    entries, in_play = snapshot.pop("entries", []), snapshot.pop("in_play", NOTHING_IN_PLAY)
    if in_play != NOTHING_IN_PLAY:
        entries.append(in_play | {"key": "", "revision": snapshot["revision"]})
    return [
        {name: entry[name] for name in ENTRY_FIELDS if name in entry}
        | {"place": place, "bidding_closed": entry.get("closed_at")}
        | fact_columns(entry["hand"])
        for place, entry in enumerate(entries, 1)
    ]


def fact_columns(hand: Data) -> Data:
    columns = {name: hand[name] for name in SINGLE_FACTS if name in hand}
    for seat, bid in enumerate(hand.get("bids", [])):
        columns[f"nil_{seat}" if isinstance(bid, str) else f"bid_{seat}"] = bid
    for key, (prefix, _) in LISTS.items():
        columns |= {f"{prefix}_{n}": value for n, value in enumerate(hand.get(key, []))}
    return columns


def put_hands(snapshot: Data, rows: list[Data]) -> None:
    snapshot.update(entries=[], in_play=NOTHING_IN_PLAY)
    for row in rows:
        entry = {"hand": facts_in(row)}
        if row["key"]:
            snapshot["entries"].append(entry | {name: row[name] for name in ENTRY_FIELDS})
        else:
            entry |= {"opened": row["opened"], "late_bid": row["late_bid"]}
            snapshot["in_play"] = entry | {"closed_at": row["bidding_closed"]}


def facts_in(row: Data) -> Data:
    hand = {name: row[name] for name in SINGLE_FACTS}
    hand["bids"] = [row[f"nil_{seat}"] or row[f"bid_{seat}"] for seat in range(4)]
    for key, (prefix, size) in LISTS.items():
        hand[key] = [row[f"{prefix}_{n}"] for n in range(size)]
    return hand


class Migration(migrations.Migration):
    dependencies = [("scoring", "0002_hand")]

    operations = [migrations.RunPython(move_to_rows, move_to_snapshots)]
