"""A game counts for whoever really played it, unless it is between two fixed teams."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import F, RestrictedError

from players.live import reload_version_on_commit, touch_league
from players.models import League, Player
from scoring.models import Game
from seasons.actions.lasting_teams import drop_empty_teams, enter_season
from seasons.actions.timetable import reseat
from seasons.models import Entrant, Season, SeasonGame
from seasons.queries.fixtures import SIDES, name_sides
from seasons.queries.seats import own_rows, pair_in, sides_for


def pair_of(season: Season, one: Player, other: Player) -> Entrant:
    """Finds these partners' entrant in an open season, or makes it for their first game."""
    entrant = pair_in(season, one, other)
    if not entrant.pk:
        enter_season(season, [entrant])
    return entrant


def count_for_each_player(season: Season, game: Game) -> None:
    """Makes the game count for each of its four, in a season for any four. Lock it first."""
    rows = own_rows(season, game.players)
    season.entrants.filter(first__in=game.players).update(withdrawn_at=None)
    enter_season(season, [row for row in rows if not row.pk])
    sides = dict(zip(SIDES, rows[0::2] + rows[1::2], strict=True))
    SeasonGame.objects.create(game=game, season=season, **sides)


def follow_seats(season: Season) -> None:
    """Gives each game whose seats were corrected to the entrants who really played it."""
    if (season.is_open or season.rotates) and _misattributed_games(season):
        with transaction.atomic():
            touch_league(season.league_id)
            for link in _misattributed_games(season):
                _reassign(link)
        reload_version_on_commit(season.league)


def follow_all_seats(league: League) -> None:
    for season in league.seasons.all():
        follow_seats(season)


def _misattributed_games(season: Season) -> list[SeasonGame]:
    reseated = season.games.filter(game__league=season.league_id, game__reseated=True)
    links = list(reseated.prefetch_related("game__seats__player"))
    name_sides(links)
    return [link for link in links if _is_misattributed(link)]


def _is_misattributed(link: SeasonGame) -> bool:
    if link.between_any_pairs and (players := link.game.players):  # without a query for each
        pairs = [set(link.home.players), set(link.away.players)]
        return pairs != [set(players[::2]), set(players[1::2])]
    return sides_for(link, link.game.players) != link.sides


def _reassign(link: SeasonGame) -> None:
    before = [entrant for side in link.sides for entrant in side]
    home, away = sides_for(link, link.game.players)
    enter_season(link.season, [one for one in home + away if not one.pk])
    if link.home_partner_id:
        sides = dict(zip(SIDES, home + away, strict=True))
        SeasonGame.objects.filter(pk=link.pk).update(**sides)
        if link.fixture:
            reseat(link.fixture, (home, away))
        if link.season.any_four:
            _drop_unused(link.season, before)
        return
    link.home, link.away = home[0], away[0]
    link.save(update_fields=["home", "away"])
    labels = {"team_0": link.home.team_name, "team_1": link.away.team_name}
    Game.objects.filter(pk=link.pk).exclude(**labels).update(**labels, version=F("version") + 1)
    _drop_unused(link.season, before)


def _drop_unused(season: Season, entrants: Sequence[Entrant]) -> None:
    for entrant in entrants:
        with suppress(RestrictedError):  # it stays if it has other games
            season.entrants.filter(pk=entrant.pk, team_name="", division="").delete()
    drop_empty_teams(season.league_id)
