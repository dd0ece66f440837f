"""Whose game it is, once its seats have been fixed."""

from collections.abc import Sequence

from django.db.models import Q

from players.models import Player
from seasons.models import Entrant, Season, SeasonGame


def pair_in(season: Season, one: Player, other: Player) -> Entrant:
    """Unsaved, if they have not played together yet."""
    either_way = Q(first=one, second=other) | Q(first=other, second=one)
    found = season.entrants.filter(either_way).first()
    return found or Entrant(season=season, first=one, second=other)


def sides_for(link: SeasonGame, players: Sequence[Player]) -> tuple[list[Entrant], list[Entrant]]:
    """The entrants that a game counts for with these four in its seats."""
    if players and link.home_partner_id:
        return _partners(link, players)
    if players and link.between_any_pairs:
        home, away = (pair_in(link.season, *players[side::2]) for side in (0, 1))
        return [home], [away]
    return link.sides


def _partners(link: SeasonGame, players: Sequence[Player]) -> tuple[list[Entrant], list[Entrant]]:
    """Each goes where they sat. One who had a substitute keeps their side if it has room."""
    sat = {player.pk: seat % 2 for seat, player in enumerate(players)}
    drawn = [(side, one) for side, entrants in enumerate(link.sides) for one in entrants]
    sides: tuple[list[Entrant], list[Entrant]] = ([], [])
    for side, one in sorted(drawn, key=lambda pair: pair[1].first_id not in sat):
        side = sat.get(one.first_id or 0, side)
        sides[side if len(sides[side]) < 2 else 1 - side].append(one)
    return link.sides if set(sides[0]) == set(link.sides[0]) else sides
