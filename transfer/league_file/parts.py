"""The league file's format: its parts, and the keys of each.

To add a field, name it in its part's `keys` or `left_out`. To add a model, give it a `Part` or
name it in `MODELS_LEFT_OUT`. tests/transfer/test_formats.py fails until all is consistent.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Field, Model

from players.models import Claim, League, Link, Organiser, Phone, Player, User
from scoring.models import (
    Acceptance,
    Dispute,
    DisputeNotice,
    Game,
    Hand,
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
    Absence,
    Attendance,
    Booking,
    Bye,
    Calendar,
    Entrant,
    Fixture,
    ForfeitClaim,
    GameOffer,
    MoveRequest,
    Playoff,
    Ruling,
    Season,
    SeasonGame,
    Seed,
    Team,
)
from tournaments.models import Attendee, DeskMatch, SignUp, Tournament
from transfer.models import Import, Spelling

# A release that adds keys or parts raises this by one, so that older servers ask for an upgrade.
FORMAT = 2

MODELS_LEFT_OUT: set[type[Model]] = {
    *(User, Phone, Link, Claim, Keeper, Calendar),  # these grant access
    *(QuickStart, Table, WaitingPair, GameOffer),  # only quick games have these
    Attendance,  # for one night only
    *(Import, Spelling),  # for undoing and repeating imports on the server that made them
    *(Seat, Hand),  # rebuilt from the revisions
}


@dataclass(frozen=True)
class Part:
    """One model's rows. `keys` and `left_out` are field names, separated by spaces."""

    name: str
    model: type[Model]
    to_league: str  # the lookup that finds one league's rows
    keys: str  # a key added later needs a default or null, because older files lack it
    left_out: str = ""  # secrets, and what an import sets anew or works out again
    order: tuple[str, ...] = ("pk",)
    since: int = 1  # the first format that has this part

    @cached_property
    def fields(self) -> "list[Field[Any, Any]]":
        by_name = {field.name: field for field in self.model._meta.concrete_fields}
        return [by_name[key] for key in self.keys.split()]


_SIGNED = "role player organiser created_at"
_SIDES = "home away home_partner away_partner"

# In the order of the file and its checksum, so released parts keep their order.
# Only a nullable field may refer to its own part or a later one.
PARTS = [
    Part(
        "league",
        League,
        "pk",
        keys="name time_zone closed created_at keeper_corrects announcement",
        left_out="key version hidden_at",
    ),
    Part("players", Player, "league", keys="name retired merged_into", left_out="league"),
    Part(
        "organisers",
        Organiser,
        "league",
        keys="name player removed_at",
        left_out="league user link",
    ),
    Part("rule_sets", RuleSet, "league", keys="name options", left_out="league"),
    Part(
        "seasons",
        Season,
        "league",
        keys="name format options first_night start_time weeks_apart rounds_a_night "
        "fixture_games meetings rounds drop_in dispute_days min_games ranking created_at "
        "nights tables round_minutes dates_off closed_at champion any_four",
        left_out="league",
    ),
    Part("teams", Team, "league", keys="created_at", left_out="league", since=2),
    Part(
        "entrants",
        Entrant,
        "season__league",
        keys="season team_name first second division withdrawn_at team",
    ),
    Part(
        "fixtures",
        Fixture,
        "season__league",
        keys=f"{_SIDES} season starts_at table games options moves drawn playoff_round "
        "playoff_slot source on_hold",
        left_out="key",
    ),
    Part("byes", Bye, "season__league", keys="season entrant starts_at"),
    Part("absences", Absence, "season__league", keys="season entrant night", since=2),
    Part(
        "forfeit_claims",
        ForfeitClaim,
        "fixture__season__league",
        keys=f"{_SIGNED} fixture winner note state decided_by decided_at",
        left_out="phone",
    ),
    Part(
        "move_requests",
        MoveRequest,
        "fixture__season__league",
        keys=f"{_SIGNED} fixture fixture_moves side starts_at table note state answered_by "
        "decided_by unread_0 unread_1",
        left_out="phone",
        since=2,
    ),
    Part(
        "playoffs",
        Playoff,
        "season__league",
        keys="season size best_of third_place starts_at days_apart confirmed_at "
        "double reset_final final_options fixed_seeds",
    ),
    Part(
        "seeds",
        Seed,
        "playoff__season__league",
        keys="playoff entrant number place declined forfeits",
    ),
    Part(
        "bookings",
        Booking,
        "playoff__season__league",
        keys="playoff round slot starts_at table options",
        since=2,
    ),
    Part(
        "rulings",
        Ruling,
        "playoff__season__league",
        keys=f"{_SIGNED} playoff kind fixture winner reason",
        left_out="phone",
    ),
    Part(
        "games",
        Game,
        "league",
        keys="played_at created_at dispute_days each_books team_0 team_1 ended_at reseated",
        left_out="key league version keeper_link table copy_of status outcome_0 outcome_1 "
        "points_0 points_1 ended_by disputed snapshot brought_at",
    ),
    Part(
        "season_games",
        SeasonGame,
        "season__league",
        keys=f"{_SIDES} game season fixture number source",
    ),
    Part(
        "revisions",
        Revision,
        "game__league",
        keys=f"{_SIGNED} game number kind hand data reason",
        left_out="phone request_key",
        order=("game", "number"),
    ),
    Part(
        "disputes",
        Dispute,
        "game__league",
        keys=f"{_SIGNED} game kind hand data subject reason side raised_on state closed_at",
        left_out="phone league request_key unread",
    ),
    Part(
        "moves",
        Move,
        "dispute__game__league",
        keys=f"{_SIGNED} dispute act note played revision",
        left_out="phone request_key",
    ),
    Part("notices", Notice, "revision__game__league", keys="revision player since"),
    Part(
        "dispute_notices",
        DisputeNotice,
        "move__dispute__game__league",
        keys="move player organiser",
        since=2,
    ),
    Part(
        "acceptances",
        Acceptance,
        "revision__game__league",
        keys=f"{_SIGNED} revision side verified",
        left_out="phone",
        since=2,
    ),
    Part(
        "tournaments",
        Tournament,
        "season__league",
        keys="season starts_at closes_at place tables closed_tables minutes cap fee_cents shares "
        "format rounds cut cut_double third_place reset_final best_of final_best_of final_options "
        "drawn_at round paused clock_started_at",
        left_out="key",
        since=2,
    ),
    Part(
        "sign_ups",
        SignUp,
        "tournament__season__league",
        keys="tournament team_name entrant seed admitted created_at",
        left_out="secret address",
        since=2,
    ),
    Part(
        "attendees",
        Attendee,
        "sign_up__tournament__season__league",
        keys="sign_up typed_name player added_by_draw here paid",
        left_out="phone",
        since=2,
    ),
    Part(
        "desk_matches",
        DeskMatch,
        "fixture__season__league",
        keys="fixture round table called_at held",
        since=2,
    ),
]
PART_OF = {part.model: part for part in PARTS}


def forward_references(part: Part) -> "list[Field[Any, Any]]":
    """The part's fields that refer to its own rows or to a later part's."""
    not_before = {later.model for later in PARTS[PARTS.index(part) :]}
    return [field for field in part.fields if field.related_model in not_before]
