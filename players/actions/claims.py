"""Claiming a player's name on a phone, and approving, moving and ending those claims.

A claim is ended and never deleted: disputes ask when a name was first claimed, and by which phones.
"""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.access import Actor
from players.actions.links import check_current, retire_links
from players.live import touch_games, touch_league
from players.locks import current_player
from players.models import MAX_BROWSERS_PER_LINK, Claim, ClaimQuerySet, League, Link, Player
from players.queries import (
    claim_of,
    organisers_of,
    other_browsers,
    phones_holding,
    phones_waiting_for,
)


@transaction.atomic
def pick_name(league: League, player: Player, phone: str, link: Link | None = None) -> Claim:
    """The first phone to pick a name holds it. Any other waits."""
    touch_league(league.pk)
    player = current_player(player)
    if link:
        check_current(link)
    if claim := claim_of(league, phone):
        if claim.player_id == player.pk:
            return claim
        if claim.approved_at:
            raise ValidationError(
                f"This phone has joined as {claim.player}. If that is wrong, ask an organizer "
                "to free the name."
            )
        stop_waiting(league, phone)
    taken = phones_holding(player).exists() or organisers_of(league).filter(player=player).exists()
    approved_at = None if taken else timezone.now()
    return league.claims.create(phone_id=phone, player=player, link=link, approved_at=approved_at)


@transaction.atomic
def stop_waiting(league: League, phone: str) -> None:
    touch_league(league.pk)
    _end_claims(league.claims.waiting().filter(phone=phone))


@transaction.atomic
def answer_phones(league: League, claim_ids: Iterable[int], *, let_in: bool, by: Actor) -> int:
    """Approves or declines only the listed claims. Returns how many were still waiting."""
    touch_league(league.pk)
    theirs = {claim.pk for claim in phones_waiting_for(by, league)}
    waiting = league.claims.filter(pk__in=theirs.intersection(claim_ids))
    return waiting.update(approved_at=timezone.now()) if let_in else _end_claims(waiting)


@transaction.atomic
def move_to_phone(league: League, player: Player, phone: str, link: Link) -> None:
    """Uses a personal link. Its first use signs out this player's other phones, and nobody else's.

    It then works for a short while, for a few browsers.
    """
    touch_league(league.pk)
    player = current_player(player)
    if phones_holding(player).filter(phone=phone, link=link).exists():
        return
    check_current(link)
    if Link.objects.filter(pk=link.pk, first_used_at=None).update(first_used_at=timezone.now()):
        _end_claims(player.claims.all())
    _give_name_to_phone(league, player, phone, link)
    if link.claims.count() >= MAX_BROWSERS_PER_LINK:
        retire_links(pk=link.pk)


@transaction.atomic
def sign_out_browser(league: League, claim_id: int, *, by: Actor) -> bool:
    """Signs out a browser that came by the same personal link. False if it is not one of those.

    The links that it could come back by stop working: that one, and any that it may have made.
    """
    touch_league(league.pk)
    others = other_browsers(by, league, include_old=True)
    claim = next((one for one in others if one.pk == claim_id), None)
    if claim is None:
        return False
    _end_claims(league.claims.filter(pk=claim.pk))
    retire_links(pk=claim.link_id)
    since = claim.created_at
    retire_links(kind=Link.Kind.SCOREKEEPER, player=claim.player_id, created_at__gte=since)
    return True


@transaction.atomic
def free_name(league: League, player: Player) -> None:
    touch_league(league.pk)
    player = current_player(player)
    _end_claims(player.claims.all())
    organisers_of(league).filter(player=player).update(player=None)
    retire_links(player=player)
    touch_games(seats__player=player)


@transaction.atomic
def tie_account(league: League, player: Player, phone: str, *, by: Actor) -> None:
    """Makes the organizer this player wherever they sign in, and claims the name on this phone."""
    touch_league(league.pk)
    player = current_player(player)
    posts = organisers_of(league)
    if (other := posts.filter(player=player).first()) and other.pk != by.organiser_id:
        raise ValidationError(f"{other} has said that they are {player}. Free the name first.")
    posts.filter(pk=by.organiser_id or 0).update(player=player)
    if not phones_holding(player).filter(phone=phone).exists():
        _give_name_to_phone(league, player, phone)


def _give_name_to_phone(
    league: League, player: Player, phone: str, link: Link | None = None
) -> None:
    _end_claims(league.claims.filter(phone=phone))
    league.claims.create(phone_id=phone, player=player, link=link, approved_at=timezone.now())


def _end_claims(claims: ClaimQuerySet) -> int:
    """A pad that was taken under one of these names lapses, and its scorecard says so."""
    current = claims.current()
    phones, players = current.values("phone"), current.values("player")
    touch_games(keepers__phone__in=phones, keepers__player__in=players)
    return current.update(ended_at=timezone.now())
