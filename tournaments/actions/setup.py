"""Starting a tournament, changing its details and its format, and calling it off."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from common.keys import new_key
from players.actions.leagues import change_league
from players.live import touch_league
from players.models import League
from scoring.engine import Rules
from seasons.actions.seasons import change_settings, open_season
from seasons.models import Season
from tournaments.actions.draw import take_back_draw
from tournaments.actions.lock import changing_tournament
from tournaments.models import Tournament
from tournaments.queries.day import Day
from tournaments.queries.own_leagues import standing_alone

RANKINGS = {
    "wins": ["wins", "head_to_head", "average_margin", "points_for"],
    "total_points": ["total_points", "wins", "head_to_head", "average_margin"],
}


@transaction.atomic
def start_tournament(
    league: League, name: str, rules: Rules, starts_at: datetime, **details: Any
) -> Tournament:
    """`details` are the tournament's own fields. Sending the form twice makes one."""
    touch_league(league.pk)
    named = Tournament.objects.filter(season__league=league, season__name__iexact=name)
    same = named.filter(starts_at=starts_at, **details).first()
    if same and same.season.rules == rules:
        return same
    if named.exists():
        advice = "Open it to change its details, or pick another name."
        raise ValidationError({"name": f"You already have a tournament called {name}. {advice}"})
    night, format = league.night_of(starts_at), Season.Format.EVENT
    season = open_season(league, name, rules, night, format=format, ranking=RANKINGS["wins"])
    return Tournament.objects.create(season=season, starts_at=starts_at, **details)


def change_details(
    tournament: Tournament, name: str, rules: Rules, starts_at: datetime, **details: Any
) -> None:
    """New rules apply to games not yet started. A league of its own takes the new name too."""
    league, season = tournament.league, tournament.season
    with changing_tournament(tournament):
        league.refresh_from_db()
        if standing_alone().filter(pk=tournament.pk).exists():
            change_league(league, name=name, time_zone=league.time_zone, closed=league.closed)
        change_settings(season, name, rules, first_night=league.night_of(starts_at))
        _save(tournament, starts_at=starts_at, **details)


def choose_format(tournament: Tournament, ranked_by: str = "wins", **choices: Any) -> None:
    """Once the draw is made, only what has not yet been paired can change."""
    with changing_tournament(tournament):
        format, bracket = tournament.format, (tournament.plan, tournament.final_options)
        _save(tournament, **choices)
        if tournament.drawn_at and tournament.format != format:
            raise ValidationError("The draw is made. Take it back first, under Check-in.")
        if Day(tournament).bracket and bracket != (tournament.plan, tournament.final_options):
            raise ValidationError("The bracket is made, so only tables and minutes can change.")
        if tournament.rounds < tournament.round:
            raise ValidationError(f"Round {tournament.round} is paired. Play at least that many.")
        season = tournament.season
        rules = replace(season.rules, time_limit=season.rules.time_limit and tournament.minutes)
        change_settings(season, season.name, rules, ranking=RANKINGS[ranked_by])


def replace_address(tournament: Tournament) -> None:
    """The old flyer stops working. Those who signed up keep their page."""
    with changing_tournament(tournament):
        _save(tournament, key=new_key())


@transaction.atomic
def call_off(tournament: Tournament) -> None:
    """Deletes a tournament in which nothing has been played, with its sign-ups.

    A league of its own goes too, unless someone has put a player or a game in it.
    """
    take_back_draw(tournament)
    league = tournament.league
    in_use = league.players.exists() or league.games.exists()
    if standing_alone().filter(pk=tournament.pk).exists() and not in_use:
        league.delete()
    else:
        tournament.season.delete()


def _save(tournament: Tournament, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(tournament, name, value)
    if not tournament.open_tables:
        raise ValidationError("Those tables are all closed. Open one at the desk first.")
    tournament.save()
