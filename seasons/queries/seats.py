"""Which entrants a game counts for, given who sat where."""

from collections.abc import Sequence

from django.db.models import Q

from players.models import Player
from scoring.models import Game
from seasons.models import Entrant, Fixture, Season, SeasonGame
from seasons.queries.fixtures import involving

Sides = tuple[list[Entrant], list[Entrant]]


def counts_in_season(game: Game) -> bool:
    return hasattr(game, "in_season")


def seating_refusal(game: Game, seats: Sequence[int]) -> str | None:
    """Why the game could not count in its season with these player ids seated, or None."""
    return game.in_season.seating_refusal(seats) if counts_in_season(game) else None


def pair_in(season: Season, one: Player, other: Player) -> Entrant:
    """The entrant for these two players. It is unsaved if they have not played together yet."""
    either_way = Q(first=one, second=other) | Q(first=other, second=one)
    found = season.entrants.filter(either_way).first()
    return found or Entrant(season=season, first=one, second=other)


def own_rows(season: Season, players: Sequence[Player]) -> list[Entrant]:
    """Each player's own entrant, where partners rotate. It is unsaved for a newcomer."""
    found = {one.first_id: one for one in season.entrants.filter(first__in=players, second=None)}
    return [found.get(player.pk) or Entrant(season=season, first=player) for player in players]


def sides_for(link: SeasonGame, players: Sequence[Player]) -> tuple[list[Entrant], list[Entrant]]:
    """The entrants that a game counts for with these four in its seats."""
    if players and link.season.any_four and not link.fixture_id:
        rows = own_rows(link.season, players)
        return rows[0::2], rows[1::2]
    if players and link.home_partner_id:
        sides = _partners(link, players)
        return with_stand_ins(link.fixture, sides, players) if link.fixture else sides
    if players and link.between_any_pairs:
        home, away = (pair_in(link.season, *players[side::2]) for side in (0, 1))
        return [home], [away]
    return link.sides


def with_stand_ins(fixture: Fixture, sides: Sides, players: Sequence[Player]) -> Sides:
    """Where partners rotate, gives an absent player's place to an entrant who sat in for them.

    One who has another match in that round is only a substitute, as a guest is.
    """
    seated = {player.pk: seat % 2 for seat, player in enumerate(players)}
    outsiders = seated.keys() - {one.first_id for side in sides for one in side}
    if not (outsiders and fixture.home_partner_id):
        return sides
    season, at = fixture.season, fixture.starts_at
    length = season.match_length(fixture.games)
    then = Q(starts_at__gt=at - length, starts_at__lt=at + length)
    others = season.fixtures.filter(Q(starts_at=at) if fixture.drawn else then)
    found = (sides[0].copy(), sides[1].copy())
    for entrant in season.entrants.active().filter(first__in=outsiders).order_by("pk"):
        side = found[seated[entrant.first_id or 0]]
        absent = [one for one in side if one.first_id not in seated]
        if absent and not others.exclude(pk=fixture.pk).filter(involving([entrant])).exists():
            side[side.index(absent[0])] = entrant
    return found


def _partners(link: SeasonGame, players: Sequence[Player]) -> tuple[list[Entrant], list[Entrant]]:
    """Puts each entrant on the side where they sat. An absent one keeps their side if it fits."""
    sat = {player.pk: seat % 2 for seat, player in enumerate(players)}
    drawn = [(side, one) for side, entrants in enumerate(link.sides) for one in entrants]
    sides: tuple[list[Entrant], list[Entrant]] = ([], [])
    for side, one in sorted(drawn, key=lambda pair: pair[1].first_id not in sat):
        side = sat.get(one.first_id or 0, side)
        sides[side if len(sides[side]) < 2 else 1 - side].append(one)
    return link.sides if set(sides[0]) == set(link.sides[0]) else sides
