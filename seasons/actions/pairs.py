"""In an open season a row is a pair, made when it first plays."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet, RestrictedError, prefetch_related_objects

from players.live import touch_league
from players.models import Player
from players.prepared import Prepared
from scoring.models import Game
from seasons.models import Entrant, Season, SeasonGame
from seasons.queries.fixtures import name_sides
from seasons.queries.standings import by_version


def pair_of(season: Season, one: Player, other: Player) -> Entrant:
    either_way = Q(first=one, second=other) | Q(first=other, second=one)
    entrant = season.entrants.filter(either_way).first()
    return entrant or season.entrants.create(first=one, second=other)


def follow_seats(season: Season) -> None:
    """Gives each game whose seats were fixed to the pairs who really played it.

    A game knows nothing of seasons, so `advance` calls this before a page reads the standings.
    """
    if not season.is_open or not by_version(season, "astray", lambda: bool(_astray(season))):
        return
    with transaction.atomic():
        touch_league(season.league_id)
        for link in _astray(season):
            before = link.home, link.away
            link.home, link.away = (pair_of(season, *link.game.players[n::2]) for n in (0, 1))
            link.save(update_fields=["home", "away"])
            if (labels := (link.home.team_name, link.away.team_name)) != (
                link.game.team_0,
                link.game.team_1,
            ):
                Game.objects.filter(pk=link.pk).update(
                    team_0=labels[0], team_1=labels[1], version=F("version") + 1
                )
            for entrant in before:
                with suppress(RestrictedError):  # it stays if it has other games
                    season.entrants.filter(pk=entrant.pk, team_name="").delete()
    season.league.refresh_from_db(fields=["version"])


@Prepared
def _reseated(league_id: int) -> QuerySet[Any, Any]:
    return Game.objects.filter(league=league_id, reseated=True).values_list("pk")


def _astray(season: Season) -> list[SeasonGame]:
    if not (ids := [pk for (pk,) in _reseated(season.league_id)]):
        return []
    links = list(season.games.filter(pk__in=ids, fixture=None))
    prefetch_related_objects(links, "game__seats__player")
    name_sides(links)
    return [
        link
        for link in links
        if link.home.second_id
        and link.away.second_id
        and link.game.players
        and [set(link.home.players), set(link.away.players)]
        != [set(link.game.players[n::2]) for n in (0, 1)]
    ]
