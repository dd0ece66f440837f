"""Who is in a season: entering, renaming, joining late and withdrawing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils import timezone

from players.access import HOST, Actor
from players.actions.roster import add_typed_players
from players.models import Player
from players.roster import name_key
from scoring.models import Game
from seasons.actions.forfeits import forfeit, lift_forfeit
from seasons.actions.lasting_teams import enter_season, match_again
from seasons.actions.lock import changing, changing_entrant
from seasons.actions.rescheduling import NEWCOMER, draw_again, fit_in, plan_redraw
from seasons.actions.settling import settle
from seasons.engine.rotation import MOST_ROTATING
from seasons.models import Entrant, ForfeitClaim, Season
from seasons.queries.fixtures import involving, progress_of
from seasons.queries.teams import every_season_of

MOST_IN_A_DIVISION = 64
WITHDREW = "The team withdrew."  # the note on a withdrawal's forfeits


@dataclass(frozen=True)
class Team:
    """A team as it was typed. Where partners rotate, it is one player's name."""

    names: tuple[str, ...] = ()
    team_name: str = ""
    division: str = ""


def enter(season: Season, teams: Sequence[Team]) -> list[Entrant]:
    """Makes entrants, and any players who are new. It schedules nothing."""
    with changing(season):
        players = add_typed_players(season.league, [name for team in teams for name in team.names])
        Player.objects.filter(pk__in=[player.pk for player in players]).update(retired=False)
        seated, entrants = iter(players), []
        for team in teams:
            first, second = [*(next(seated) for _ in team.names), None, None][:2]
            fields = {"team_name": team.team_name, "division": team.division}
            entrants.append(Entrant(season=season, first=first, second=second, **fields))
        enter_season(season, entrants)
        _check_entrants(season, entrants)
        return entrants


def join_late(season: Season, team: Team) -> Entrant:
    planned = plan_redraw(season, joining=NEWCOMER)
    with changing(season):
        [entrant] = enter(season, [team])
        fit_in(entrant, planned)
        return entrant


def change_team(entrant: Entrant, team: Team) -> None:
    """Changes a team's name, players and division. Games already played keep their seats."""
    season = entrant.season
    with changing_entrant(entrant):
        was, lineup = entrant.team_name, set(entrant.players)
        entrant.first, entrant.second = [*add_typed_players(season.league, team.names), None, None][
            :2
        ]
        entrant.team_name, entrant.division = team.team_name, team.division
        entrant.save()
        _check_entrants(season, [entrant])
        if was != team.team_name:
            relabel_games(entrant)
        renamed = (was, lineup) != (team.team_name, set(entrant.players))
        if renamed and every_season_of(entrant).count() == 1:
            match_again(entrant)  # a corrected name may be that of a team from another season


def relabel_games(entrant: Entrant) -> None:
    for label, side in (("team_0", "home"), ("team_1", "away")):
        games = Game.objects.filter(
            **{f"in_season__{side}": entrant, "in_season__home_partner": None}
        )
        games.update(version=F("version") + 1, **{label: entrant.team_name})
        games.filter(seats=None).update(**{label: entrant.name})


def withdraw(entrant: Entrant, *, by: Actor, forfeits: bool = False) -> None:
    """Withdraws a team. Its unplayed matches are forfeited, turned into byes, or redrawn."""
    season = entrant.season
    planned = plan_redraw(season, leaving=entrant.pk)
    with changing_entrant(entrant):
        still_in = season.entrants.active().filter(pk=entrant.pk)
        if not still_in.update(withdrawn_at=timezone.now()):
            return
        theirs = involving([entrant.pk])
        season.byes.filter(entrant=entrant, starts_at__gte=timezone.now()).delete()
        if season.rotates:
            draw_again(season, planned)
        elif forfeits:
            for one in progress_of(season.fixtures.regular_season().filter(theirs)):
                if one.next_number:
                    winner = int(one.fixture.home_id == entrant.pk)
                    forfeit(one.fixture, winner, by=by, note=WITHDREW)
        settle(season, season.fixtures.regular_season().filter(theirs))


def bring_back(entrant: Entrant, *, by: Actor = HOST) -> None:
    """Undoes a withdrawal: its forfeits are reversed, and the missing matches scheduled."""
    planned = plan_redraw(entrant.season, joining=entrant.pk)
    with changing_entrant(entrant):
        out = Entrant.objects.filter(pk=entrant.pk, withdrawn_at__isnull=False)
        if out.update(withdrawn_at=None):
            _check_entrants(entrant.season, [entrant])
            forfeited = entrant.season.fixtures.regular_season().filter(
                involving([entrant.pk]),
                home__withdrawn_at=None,
                away__withdrawn_at=None,
                forfeit_claims__note=WITHDREW,
                forfeit_claims__state=ForfeitClaim.State.CONFIRMED,
            )
            for fixture in forfeited.distinct():
                lift_forfeit(fixture, by=by)
            fit_in(entrant, planned)


def _check_entrants(season: Season, changed: Sequence[Entrant]) -> None:
    """Runs after the write, inside its transaction, so it sees the season as it would be."""
    everyone = list(season.entrants.select_related("first", "second"))
    playing = [one for one in everyone if season.rotates or not one.withdrawn_at]
    names = Counter(name_key(one.team_name) for one in everyone)
    pairs = Counter(frozenset(one.players) for one in everyone)
    teams_of = Counter(player for one in playing for player in one.players)
    sizes = Counter(one.division for one in playing)
    if season.rotates and not season.drop_in and len(playing) > MOST_ROTATING:
        raise ValidationError(
            f"A rotation has at most {MOST_ROTATING} players. Try drop-in nights."
        )
    for entrant in changed:
        if entrant.team_name and names[name_key(entrant.team_name)] > 1:
            raise ValidationError(f"Two teams would be called {entrant}. Give one another name.")
        if entrant.second and entrant.first == entrant.second:
            raise ValidationError(f"{entrant.first} is named twice. Name their partner.")
        if entrant.players and pairs[frozenset(entrant.players)] > 1:
            who = " & ".join(player.name for player in entrant.players)
            raise ValidationError(f"{who} would be in this season twice. Enter them once.")
        for player in () if season.is_open else entrant.players:
            if teams_of[player] > 1:
                raise ValidationError(
                    f"{player} would be on two teams. If they are two people, add a last initial."
                )
        if season.format == Season.Format.FIXED and sizes[entrant.division] > MOST_IN_A_DIVISION:
            raise ValidationError(
                f"A round robin has at most {MOST_IN_A_DIVISION} teams. Split them into divisions."
            )
