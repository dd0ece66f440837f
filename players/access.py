"""Who is making a request, and what they may do in a league. Outsiders get 404, others 403."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from players.models import League, Player, Role
from players.phones import enrol_phone, phone_id


@dataclass(frozen=True)
class Actor:
    """Who someone is in one league or game. `role` is how the history will label their changes."""

    role: Role = Role.WATCHER
    phone_id: str | None = None  # only once the phone has a row
    player_id: int | None = None
    organiser_id: int | None = None
    keeps: bool = False  # keeps the score of the game in question
    visiting: bool = False  # at a tournament's game, with no claim on the league that holds it

    @property
    def organises(self) -> bool:
        return self.organiser_id is not None

    @property
    def is_member(self) -> bool:
        return self.organises or self.player_id is not None

    @property
    def signature(self) -> dict[str, Any]:
        return {
            "role": self.role,
            "player_id": self.player_id,
            "organiser_id": self.organiser_id,
            "phone_id": self.phone_id,
        }

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


HOST = Actor(Role.HOST)


def actor_in(request: HttpRequest, league: League) -> Actor:
    actor = Actor()
    if phone := phone_id(request):
        claims = league.claims.holding().filter(phone=phone)
        for player_id in claims.values_list("player_id", flat=True):
            actor = Actor(Role.PLAYER, phone, player_id)
    if request.user.is_authenticated:
        posts = league.organisers.active().filter(user=request.user.pk)
        for organiser_id, tied_to in posts.values_list("pk", "player_id"):
            actor = Actor(Role.ORGANISER, actor.phone_id, actor.player_id or tied_to, organiser_id)
    return actor


def league_to_read(request: HttpRequest, key: str) -> tuple[League, Actor]:
    league = get_object_or_404(League, key=key)
    actor = actor_in(request, league)
    if league.closed and not actor.is_member:
        raise Http404
    timezone.activate(league.zone)
    return league, actor


def league_to_play_in(request: HttpRequest, key: str) -> tuple[League, Actor]:
    league, actor = league_to_read(request, key)
    if not actor.is_member:
        raise Http404
    return league, actor


def league_to_run(request: HttpRequest, key: str) -> tuple[League, Actor]:
    league, actor = league_to_play_in(request, key)
    if not actor.organises:
        raise PermissionDenied("Only an organizer of this league can do that.")
    return league, actor


def player_to_manage(request: HttpRequest, key: str, pk: int) -> tuple[League, Actor, Player]:
    league, actor = league_to_run(request, key)
    return league, actor, get_object_or_404(league.roster, pk=pk)


def may_start_league(request: HttpRequest) -> bool:
    """Whether the asker has an account, or may make one on the way."""
    return bool(settings.SIGN_UP_OPEN or request.user.is_authenticated)


def with_phone(request: HttpRequest, actor: Actor) -> Actor:
    """Adds the phone's id, registering the phone if need be. Keeping score is tied to a phone."""
    return actor.but(phone_id=enrol_phone(request))
