"""Opening a season, and changing its settings."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from players.actions.leagues import make_secrets
from players.actions.roster import add_typed_players
from players.live import touch_league
from players.models import MOST_PLAYERS, League
from players.roster import name_key
from scoring.engine import Rules
from scoring.models import Game
from seasons.actions.drawing import ScheduleRows, plan_rounds
from seasons.actions.lock import changing
from seasons.actions.teams import MOST_IN_A_DIVISION, Team, enter
from seasons.actions.timetable import WEEK
from seasons.engine.rotation import MOST_ROTATING
from seasons.engine.round_robin import Round
from seasons.models import Season

MOST_ROUNDS = 500


def open_season(
    league: League,
    name: str,
    rules: Rules,
    first_night: date,
    teams: Sequence[Team] = (),
    **settings: Any,
) -> Season:
    """Makes a season with its entrants and schedule. `settings` are its fields, like `format`."""
    season = Season(
        league=league, name=name, options=rules.to_dict(), first_night=first_night, **settings
    )
    entered, planned = plan_season(season, teams)  # before the lock, since it can take seconds
    while planned and str(season.first_night) in season.dates_off:
        season.first_night += season.weeks_apart * WEEK
    schedule = ScheduleRows(season, planned)
    with transaction.atomic():
        touch_league(league.pk)
        _check_name(league, name)
        make_secrets(league)  # a league stored straight through the ORM has none yet
        season.save()
        add_typed_players(league, [name for team in teams for name in team.names])
        schedule.write(enter(season, entered))
    return season


def plan_season(season: Season, teams: Sequence[Team]) -> tuple[list[Team], list[Round]]:
    """Who an unsaved season would enter, and its rounds, which number them from 0."""
    if len(teams) > MOST_PLAYERS:
        raise ValidationError(
            f"A season has at most {MOST_PLAYERS} entries. This lists {len(teams)}."
        )
    if season.is_open:
        return [team for team in teams if team.team_name or len(team.names) == 2], []
    if season.drop_in or season.is_event:  # rows are made on first coming, or by the draw
        return [], []
    if season.rotates:
        names = dict.fromkeys(name for team in teams for name in team.names)
        teams = [Team((name,)) for name in names]
    _check_size(season, teams)
    rounds = plan_rounds(season, [team.division for team in teams])
    if len(rounds) > MOST_ROUNDS:
        raise ValidationError(
            f"That takes {len(rounds):,} rounds, and a season has at most {MOST_ROUNDS}. "
            "Add tables, or say how many nights you have."
        )
    return list(teams), rounds


def change_settings(season: Season, name: str, rules: Rules, **settings: Any) -> None:
    """Saves the settings. New rules apply to later games, and a new dispute window to all."""
    with changing(season):
        _check_name(season.league, name, season.pk)
        Season.objects.filter(pk=season.pk).update(name=name, options=rules.to_dict(), **settings)
        season.refresh_from_db()
        games = Game.objects.filter(in_season__season=season)
        games.exclude(dispute_days=season.dispute_days).update(
            dispute_days=season.dispute_days, version=F("version") + 1
        )


def _check_name(league: League, name: str, own: int = 0) -> None:
    taken = league.seasons.exclude(pk=own).values_list("name", flat=True)
    if name_key(name) in map(name_key, taken):
        raise ValidationError({"name": f"There is already a season called {name}. Pick another."})


def _check_size(season: Season, teams: Sequence[Team]) -> None:
    if season.rotates:
        if len(teams) < 4:
            raise ValidationError(f"A table needs four players. This lists {len(teams)}.")
        if len(teams) > MOST_ROTATING:
            raise ValidationError(
                f"A rotation has at most {MOST_ROTATING} players. Try drop-in nights."
            )
    elif len(teams) < 2:
        raise ValidationError("A round robin needs two teams or more. Put one pair on each line.")
    else:
        for division, size in Counter(team.division for team in teams).items():
            if size > MOST_IN_A_DIVISION:
                raise ValidationError(
                    f"A round robin has at most {MOST_IN_A_DIVISION} teams. "
                    "Split them into divisions."
                )
            if size < 2:
                where = f"in {division}" if division else "above the first division"
                raise ValidationError(f"Only one team is {where}. It needs someone to play.")
