"""What the file holds. A part is one model's rows, with every field that is not named here."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Field, Model

from players.models import Claim, League, Link, Organiser, Phone, Player, User
from scoring.actions.games import RESULT_FIELDS
from scoring.models import (
    Dispute,
    Game,
    Keeper,
    Move,
    Notice,
    QuickStart,
    Revision,
    RuleSet,
    Seat,
    Table,
    WaitingPair,
)
from seasons.models import (
    Bye,
    Calendar,
    Entrant,
    Fixture,
    ForfeitClaim,
    Playoff,
    Ruling,
    Season,
    SeasonGame,
    Seed,
)
from transfer.models import Import, Spelling

MARK = "spades_league"
FORMAT = 1

MODELS_LEFT_OUT: set[type[Model]] = {
    *(User, Phone, Link, Claim, Keeper, Calendar),  # each lets someone in
    *(QuickStart, Table, WaitingPair),  # of quick games
    *(Import, Spelling),  # for undoing and repeating imports on the server that made them
    Seat,  # follows from the revisions
}
# Addresses and request keys are made afresh, and a game's result is worked out again.
_FIELDS_LEFT_OUT = {"id", "league", "key", "version", "request_key", "unread"}
_DERIVED = {*RESULT_FIELDS, "disputed", "snapshot", "copy_of"}


@dataclass(frozen=True)
class Part:
    name: str
    model: type[Model]
    to_league: str  # the lookup that finds one league's rows
    order: tuple[str, ...] = ("pk",)

    @cached_property
    def fields(self) -> "list[Field[Any, Any]]":
        left_out = _FIELDS_LEFT_OUT | (_DERIVED if self.model is Game else set())
        return [
            field
            for field in self.model._meta.concrete_fields
            if field.name not in left_out and field.related_model not in MODELS_LEFT_OUT
        ]


# Each comes after those that it refers to, but for a season's champion and a merged player.
PARTS = [
    Part("league", League, "pk"),
    Part("players", Player, "league"),
    Part("organisers", Organiser, "league"),
    Part("rule_sets", RuleSet, "league"),
    Part("seasons", Season, "league"),
    Part("entrants", Entrant, "season__league"),
    Part("fixtures", Fixture, "season__league"),
    Part("byes", Bye, "season__league"),
    Part("forfeit_claims", ForfeitClaim, "fixture__season__league"),
    Part("playoffs", Playoff, "season__league"),
    Part("seeds", Seed, "playoff__season__league"),
    Part("rulings", Ruling, "playoff__season__league"),
    Part("games", Game, "league"),
    Part("season_games", SeasonGame, "season__league"),
    Part("revisions", Revision, "game__league", ("game", "number")),
    Part("disputes", Dispute, "game__league"),
    Part("moves", Move, "dispute__game__league"),
    Part("notices", Notice, "revision__game__league"),
]
PART_OF = {part.model: part for part in PARTS}


class Damaged(ValidationError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause.rstrip('.')}. Export the league again, and import it unchanged.")


class Checksum:
    """Of what the rows say, so that it outlasts another indentation or order of keys."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()

    def add(self, row: Any) -> None:
        self._digest.update(json.dumps(row, sort_keys=True, separators=(",", ":")).encode())

    def __str__(self) -> str:
        return self._digest.hexdigest()


def with_seats(data: dict[str, Any], new_id: Callable[[int], int]) -> dict[str, Any]:
    """A change's data or a snapshot, with other ids for the players that it seats."""
    return data | {"seats": [*map(new_id, data["seats"])]} if "seats" in data else data
