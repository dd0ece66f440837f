"""Requests to move a match, and whom they are waiting for."""

from django.db.models import Q
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils import timezone

from common.version_cache import cached_for_version
from players.access import Actor
from players.models import League
from scoring.queries.waiting import Prompt
from seasons.models import MoveRequest
from seasons.queries.fixtures import Progress, games_by_fixture, name_sides

State = MoveRequest.State


def can_move(now: Progress) -> bool:
    return bool(now.next_number) and not now.fixture.drawn


def waiting_request(now: Progress) -> MoveRequest | None:
    return now.fixture.move_requests.waiting().first() if can_move(now) else None


def move_prompts(actor: Actor, league: League) -> list[Prompt]:
    """The requests that this person can answer, and the answers that their side has not read."""
    live = cached_for_version(("move requests", league.pk), league.version, lambda: _live(league))
    prompts = []
    for one in live:
        fixture, side = one.fixture, one.fixture.side_of(actor.player_id)
        when = date(one.starts_at.astimezone(league.zone), "D, M j, g:i a")  # ends with a period
        link = f"move-{one.pk}", reverse("fixture", args=[league.key, fixture.pk])
        if one.state == State.WAITING:
            if one.is_for(actor) and not one.is_from(actor) and one.starts_at > timezone.now():
                match = fixture.title if side is None else "your match"
                text = f"A request to move {match}"
                detail = f"For {when}, from {one.asker}. Accept or decline."
                prompts.append(Prompt(*link, text, detail, to_answer=True))
        elif side is not None and (one.unread_0, one.unread_1)[side]:
            text = f"Your match with {fixture.side_names[1 - side]} "
            moved = one.state == State.ACCEPTED
            text += "has moved" if moved else "stays as it was"
            detail = f"It is now {when}" if moved else f"The move to {when} was declined."
            dismiss = reverse("move_read", args=[league.key, fixture.pk, one.pk])
            prompts.append(Prompt(*link, text, detail, dismiss=dismiss))
    return prompts


def _live(league: League) -> list[MoveRequest]:
    """Those that wait or have an unread answer, for a match that has not changed or begun since."""
    found = list(
        MoveRequest.objects.filter(
            Q(state=State.WAITING) | Q(unread_0=True) | Q(unread_1=True),
            fixture__season__league=league,
            fixture__season__closed_at=None,
        ).prefetch_related("fixture")
    )
    if not found:
        return []
    name_sides([one.fixture for one in found])
    games = games_by_fixture([one.fixture_id for one in found])
    return [
        one
        for one in found
        if one.fixture.moves == one.fixture_moves + (one.state == State.ACCEPTED)
        and can_move(Progress(one.fixture, games[one.fixture_id]))
    ]
