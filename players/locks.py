"""The one order in which every write takes its locks: league, then table, then game.

A write takes them before it changes any other row, and then reads again what it depends on:
players, teams and seasons that were loaded earlier may have been merged or changed since.

- League: `touch_league` locks it and raises its version. `lock_league` only locks it.
- Table and game: `scoring.actions.games.locked` takes all three, in order.

The order matters on PostgreSQL. On SQLite each transaction begins with the only write lock.
"""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError

from players.models import League, Player


def lock_league(league_id: int) -> None:
    """Holds the league until the transaction ends, and leaves its version alone."""
    list(League.objects.select_for_update(no_key=True).filter(pk=league_id).values_list("pk"))


def current_players(players: Iterable[Player]) -> list[Player]:
    """Reloads the players, under the lock. A merged duplicate gives way to the one it became."""
    ids = [player.pk for player in players]
    found = Player.objects.select_related("merged_into").in_bulk(ids)
    if len(found) < len(set(ids)):
        raise ValidationError("A player was just removed from the roster. Pick again.")
    return [found[pk].merged_into or found[pk] for pk in ids]


def current_player(player: Player) -> Player:
    return current_players([player])[0]


def current_ids(ids: Sequence[int]) -> list[int]:
    """Player ids, with each merged duplicate's replaced by that of the player who was kept."""
    merged_into = dict(Player.objects.filter(pk__in=ids).values_list("pk", "merged_into"))
    return [merged_into.get(pk) or pk for pk in ids]
