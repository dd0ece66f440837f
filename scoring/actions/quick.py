"""Quick games: four names and no account."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from common.keys import derived_key, new_key
from players.access import Actor
from players.models import Player, Role
from players.phones import enrol_phone
from scoring.actions.games import locked, start_game
from scoring.engine import Rules
from scoring.models import Game, Keeper, QuickStart
from scoring.queries.partners import new_partners

MOST_AN_HOUR = 200  # from one address, which a whole hall may share


class TooMany(ValidationError):
    status = 429


def start_quick_game(
    request: HttpRequest, rules: Rules, names: Sequence[str], *, key: str = "", **options: Any
) -> Game:
    """Starts a game that this phone scores. Two calls with one `key` start one game.

    `options` go to `start_game`.
    """
    if not settings.QUICK_GAMES_OPEN:
        raise ValidationError("This server keeps league games only. Ask its host about a league.")
    phone, key = enrol_phone(request), key or new_key()
    try:
        with transaction.atomic():
            _check_rate_limit(request.META.get("REMOTE_ADDR", ""))
            players = Player.objects.bulk_create(Player(name=name) for name in names)
            return start_game(rules, players, by=Actor(Role.SCOREKEEPER, phone), key=key, **options)
    except IntegrityError:
        game = Game.objects.get(key=key)
        if not game.league_id:  # it may have been brought into a league since
            Keeper.objects.get_or_create(game=game, phone_id=phone, ended_at=None)
        return game


def start_rematch(request: HttpRequest, game: Game, *, swap: bool = False) -> Game:
    """Starts a game for the same four. With `swap` they have new partners."""
    # Locking raises the old game's version, so that its watchers are offered the new one.
    with locked(game):
        names = new_partners(game) if swap else game.names
        return start_game_after(request, game, game.card.rules, names)


def start_game_after(request: HttpRequest, game: Game, rules: Rules, names: Sequence[str]) -> Game:
    """Starts the game that follows a locked one, with the same table and scorekeepers."""
    is_new = not Game.objects.filter(key=game.rematch_key).exists()
    started = start_quick_game(
        request,
        rules,
        names,
        key=game.rematch_key,
        dealer=game.card.dealer,
        each_books=game.each_books,
        table_id=game.table_id,
    )
    if is_new:
        _pass_on_the_pad(game, started)
    return started


def _pass_on_the_pad(game: Game, started: Game) -> None:
    """The scorekeeper link moves too, so that replacing it still cuts off whoever used it."""
    seated = {player.name: player for player in started.players}
    for keeper in game.keepers.active().select_related("player"):
        player = seated.get(keeper.player.name) if keeper.player else None
        started.keepers.update_or_create(
            phone_id=keeper.phone_id, defaults={"link_id": keeper.link_id, "player": player}
        )
    started.keeper_link, game.keeper_link = game.keeper_link, None
    for one in (game, started):
        one.save(update_fields=["keeper_link"])


def _check_rate_limit(address: str) -> None:
    QuickStart.objects.filter(created_at__lt=timezone.now() - timedelta(hours=1)).delete()
    hashed = derived_key("address", address)
    if QuickStart.objects.filter(address=hashed).count() >= MOST_AN_HOUR:
        raise TooMany(
            f"This network has started {MOST_AN_HOUR} games in the past hour, which is the limit. "
            "Try again in a few minutes."
        )
    QuickStart.objects.create(address=hashed)
