"""Checks a league file's revisions and disputes, and rebuilds each game from them."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError

from players.models import Player
from scoring.actions.disputes import STILL_OPEN
from scoring.actions.games import show_card
from scoring.changes import Change, Kind
from scoring.engine import Hand, Rules
from scoring.engine.refusal import quoted
from scoring.models import Dispute, Game, Move, Revision, Seat
from scoring.results import FINAL_SCORE, MOST_TOTAL, RULING, Result
from transfer.league_file.league_checks import require
from transfer.league_file.reading import Contents, reading_row
from transfer.queries.verifying import MALFORMED, cards_of

# The keys that each kind of change must have.
_KEYS = {
    Kind.START: {"rules", "seats", "dealer"},
    Kind.BID: {"taps", "follows", "waited"},
    Kind.SCORE: {"hand", "follows", "passes", "waited"},
    Kind.CORRECT: {"hand", "replaces"},
    Kind.UNDO: {"replaces"},
    Kind.VOID: {"replaces"},
    Kind.INSERT: {"hand", "follows"},
    Kind.RULES: {"rules"},
    Kind.SEATS: {"seats"},
    Kind.DEALER: {"dealer"},
    Kind.DECLARE: {"result", "replaces"},
}
_HAND_KINDS = {Kind.SCORE, Kind.CORRECT, Kind.UNDO, Kind.VOID, Kind.INSERT}
_NEVER_DISPUTED = {Kind.START, Kind.BID, Kind.SCORE, Kind.RULES, Kind.DEALER, Kind.KEEPER}
_NEVER_FIXES_OTHER_HANDS = {Kind.START, Kind.BID, Kind.SCORE, Kind.DEALER, Kind.KEEPER}
_HAND_KEY = re.compile(r"[\w-]{1,40}", re.ASCII)


def _is_result(data: Any) -> bool:
    without_points = (Result.forfeit, Result.winner_only)
    if data in [None, *(make(side).to_dict() for make in without_points for side in (0, 1, None))]:
        return True
    first, second = data["points"]
    return (
        all(type(points) is int and abs(points) <= MOST_TOTAL for points in (first, second))
        and data["ended_by"] in (FINAL_SCORE, RULING)
        and any(
            data == Result.won_by(side, (first, second), data["ended_by"]).to_dict()
            for side in (0, 1, None)
        )
    )


_SHAPES: dict[str, Callable[[Any], object]] = {
    "rules": Rules.from_dict,
    "hand": Hand.from_dict,
    "mended": lambda hands: all(map(Hand.from_dict, hands.values())),
    "result": _is_result,
    "seats": lambda seats: [*map(type, seats)] == [int] * 4 or seats == [],
    "dealer": lambda seat: type(seat) is int and 0 <= seat < 4,
    "taps": lambda taps: isinstance(taps, dict),
    "follows": lambda key: key == "" or _HAND_KEY.fullmatch(key),
    "replaces": lambda number: type(number) is int,
    "waited": lambda seconds: type(seconds) is int,
    "passes": lambda passes: type(passes) is bool,
    "renamed": lambda renamed: type(renamed) is bool,
    "played": lambda played: type(played) is bool,
    "did": lambda did: isinstance(did, str),
}


def rebuild_games(contents: Contents) -> list[Seat]:
    """Gives each game its card and result. Players in a card keep the file's ids for now."""
    players = contents.known(Player)
    for model in (Revision, Dispute):
        for file_id, row in contents.rows[model].items():
            with reading_row(model, file_id):
                _check_change(row, players)
    revisions = defaultdict(list)
    for revision in sorted(contents.of(Revision).values(), key=lambda one: one.number):
        revisions[id(revision.game)].append(revision)
    seats = []
    for file_id, game in contents.of(Game).items():
        with reading_row(Game, file_id):
            _fold(game, revisions[id(game)])
            seated = [players[n].merged_into or players[n] for n in game.card.seats]
            require(len({*map(id, seated)}) == len(seated), "One player has two seats.")
            seats += [Seat(game=game, number=n, player=one) for n, one in enumerate(seated)]
    for file_id, dispute in contents.of(Dispute).items():
        with reading_row(Dispute, file_id):
            _check_dispute(dispute)
            dispute.game.disputed |= dispute.is_open
    for file_id, move in contents.of(Move).items():
        with reading_row(Move, file_id):
            own = not move.revision or move.revision.game is move.dispute.game
            require(own, "Its revision is of another game.")
    return seats


def _check_change(row: Revision | Dispute, players: dict[int, Player]) -> None:
    kind, data = Kind(row.kind), row.data
    require(isinstance(data, dict), "“data” must be an object.")
    must, may = _KEYS.get(kind, set()), {"played", "did"}
    if kind == Kind.START:
        may.add("result")
    if kind == Kind.SEATS:
        may.add("renamed")
    if kind not in _NEVER_FIXES_OTHER_HANDS:
        may.add("mended")
    require(must <= data.keys() <= must | may, f"“data” has the wrong keys for “{kind}”.")
    for key, value in data.items():
        try:
            fits = _SHAPES[key](value)
        except MALFORMED:
            fits = False
        if not fits:
            raise ValidationError(f"“{key}” cannot be {quoted(value)}.")
    require(all(seat in players for seat in data.get("seats", ())), "It seats an unknown player.")
    named = _HAND_KEY.fullmatch(row.hand) if kind in _HAND_KINDS else not row.hand
    require(named, f"“hand” cannot be {quoted(row.hand)}.")


def _fold(game: Game, revisions: list[Revision]) -> None:
    require(revisions and revisions[0].kind == Kind.START, "Its first revision must start it.")
    try:
        for revision, card in zip(revisions, cards_of(revisions), strict=True):
            mended = revision.data.get("mended", {})
            require(revision.hand not in mended, f"revision {revision.number} fixes its own hand")
            game.card = card
    except ValidationError as fault:
        raise ValidationError(f"Its {fault.message}.") from None
    show_card(game, game.card, game.ended_at or revisions[-1].created_at)


def _check_dispute(dispute: Dispute) -> None:
    card = dispute.game.card
    require(dispute.kind not in _NEVER_DISPUTED, f"“kind” cannot be {dispute.kind}.")
    require(1 <= dispute.raised_on <= card.revision, "“raised_on” is no revision of its game.")
    require(dispute.is_open == (dispute.state in STILL_OPEN), "“state” and “closed_at” disagree.")
    about = dispute.data["follows"] if dispute.kind == Kind.INSERT else dispute.hand
    hands = filter(None, [about, *dispute.data.get("mended", {})])
    require(all(map(card.entry, hands)), "It names a hand that its game never had.")
    asked = Change(Kind(dispute.kind), dispute.hand, dispute.data)
    require(dispute.subject == asked.subject, "“subject” is not what it asks about.")
