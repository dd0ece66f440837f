"""Adding, renaming and retiring a league's players."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from common.names import clean_name
from players.live import touch_games, touch_league
from players.locks import current_player, lock_league
from players.models import MOST_PLAYERS, NAME_LENGTH, League, Player
from players.queries import merged_names, players_by_name
from players.roster import name_key


@transaction.atomic
def add_players(league: League, names: Iterable[str], *, asked: bool = False) -> list[Player]:
    """One player for each name, in order. A name that is already there, in any case, is reused.

    A merged name gives the player who was kept, unless the sender was `asked` and means a new one.
    """
    touch_league(league.pk)
    names = [clean_name(name) for name in names]
    known = players_by_name(league)
    for key in merged_names(league) if asked else ():
        del known[key]
    new: dict[str, Player] = {}
    for name in names:
        if not 0 < len(name) <= NAME_LENGTH:
            raise ValidationError(f"A name has 1 to {NAME_LENGTH} characters: “{name[:60]}”.")
        if name_key(name) not in known:
            new.setdefault(name_key(name), Player(league=league, name=name))
    count = league.roster.count() + len(new)
    if new and count > MOST_PLAYERS:
        raise ValidationError(
            f"A league has at most {MOST_PLAYERS} players. These names would make {count}."
        )
    Player.objects.bulk_create(new.values())
    known |= new
    return [known[name_key(name)] for name in names]


@transaction.atomic
def add_typed_players(league: League, names: Sequence[str]) -> list[Player]:
    """`add_players` for a form that cannot ask: it refuses a name that could mean two people."""
    lock_league(league.pk)
    merged = merged_names(league)
    for name in names:
        if duplicate := merged.get(name_key(name)):
            raise ValidationError(
                f"Which {name}? An earlier one was merged into {duplicate.merged_into}. Type that "
                f"name if you mean them. For a new {name}, add a last initial, or add the name "
                "under Players first."
            )
    return add_players(league, names)


@transaction.atomic
def rename_player(league: League, player: Player, name: str) -> None:
    touch_league(league.pk)
    current = current_player(player)
    others = league.roster.exclude(pk=current.pk)
    if name_key(name) in map(name_key, others.values_list("name", flat=True)):
        raise ValidationError(
            f"{name} is already on the roster. If they are two people, add a last initial. "
            "If they are one, merge them."
        )
    player.name = name
    Player.objects.filter(pk=current.pk).update(name=name)
    touch_games(seats__player=current)


@transaction.atomic
def set_retired(league: League, player: Player, retired: bool) -> None:
    touch_league(league.pk)
    player.retired = retired
    Player.objects.filter(pk=current_player(player).pk).update(retired=retired)
