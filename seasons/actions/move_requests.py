"""One side asks to move a match, and the other side or an organizer answers."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.access import Actor
from players.live import touch_league
from players.models import Role
from scoring.refusals import Conflict
from seasons.actions.lock import changing_fixture
from seasons.actions.schedule import change_fixture
from seasons.models import Fixture, MoveRequest
from seasons.queries.fixtures import Progress
from seasons.queries.move_requests import can_move

State = MoveRequest.State


def ask_to_move(
    fixture: Fixture, starts_at: datetime, *, by: Actor, table: str = "", note: str = ""
) -> MoveRequest:
    """Files a request for a time that is free now. It replaces any that waits."""
    with changing_fixture(fixture) as now:
        fixture, side = now.fixture, now.fixture.side_of(by.player_id)
        if side is None:
            raise ValidationError("Only this match’s own players can ask to move it.")
        if starts_at <= timezone.now():
            raise ValidationError("That time has passed. Pick one that is still to come.")
        if starts_at == fixture.starts_at and table in ("", fixture.table):
            raise ValidationError("The match is set for then already. Pick another time or place.")
        with transaction.atomic():  # a trial, to hear what is in the way before anyone is asked
            _move(now, starts_at, table)
            transaction.set_rollback(True)
        asked = {"side": side, "starts_at": starts_at, "table": table, "note": note}
        if repeat := fixture.move_requests.waiting().filter(**asked).first():
            return repeat
        fixture.move_requests.filter(state=State.WAITING).update(state=State.REPLACED)
        fixture.move_requests.update(unread_0=False, unread_1=False)
        signature = by.but(role=Role.PLAYER).signature
        return fixture.move_requests.create(fixture_moves=fixture.moves, **asked, **signature)


def accept_move(request: MoveRequest, *, by: Actor) -> None:
    """Moves the match, unless something has taken that time since."""
    with changing_fixture(request.fixture) as now:
        if _answer(request, now, State.ACCEPTED, by):
            _move(now, request.starts_at, request.table)


def drop_move(request: MoveRequest, *, by: Actor) -> None:
    """Marks the request withdrawn if `by` is on the side that asked, and declined otherwise."""
    with changing_fixture(request.fixture) as now:
        _answer(request, now, State.WITHDRAWN if request.is_from(by) else State.DECLINED, by)


@transaction.atomic
def mark_answer_read(request: MoveRequest, side: int) -> None:
    touch_league(request.fixture.season.league_id)
    MoveRequest.objects.filter(pk=request.pk).update(**{f"unread_{side}": False})


def _move(now: Progress, starts_at: datetime, table: str) -> None:
    if not can_move(now):
        raise Conflict("Only a scheduled match that is waiting to be played can move.")
    change_fixture(now.fixture, starts_at=starts_at, **({"table": table} if table else {}))


def _answer(request: MoveRequest, now: Progress, state: MoveRequest.State, by: Actor) -> bool:
    """Gives False if the request has this answer already, as after a double tap."""
    same = now.fixture.move_requests.filter(pk=request.pk)
    if same.filter(state=state).exists():
        return False
    own = now.fixture.side_of(by.player_id)
    # Both sides hear that it moved, and only those who asked hear that it did not.
    told = {State.ACCEPTED: {0, 1} - {own}, State.DECLINED: {request.side}}.get(state, set())
    if not now.fixture.move_requests.filter(pk__in=same.waiting().values("pk")).update(
        state=state,
        answered_by=by.player_id,
        decided_by=by.organiser_id,
        unread_0=0 in told,
        unread_1=1 in told,
    ):
        raise Conflict("That request no longer stands. Here is how the match is set now.")
    return True
