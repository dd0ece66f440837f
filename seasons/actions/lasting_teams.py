"""Ties each season's entrants to the league's teams, and joins or parts those teams."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction

from players.live import touch_league
from seasons.engine.identity import assign_teams
from seasons.models import Entrant, Season, Team
from seasons.queries.teams import league_entries


def enter_season(season: Season, entrants: Sequence[Entrant]) -> None:
    """Saves new entrants, each with its team. Call it under the league's lock.

    One with no `team` gets the team that has had its name or its players, or else a new one. A
    lone player, as where partners rotate, gets none.
    """
    if entrants:
        Entrant.objects.bulk_create(entrants)
        tied = tie_entrants(season.league_id)
        for entrant in entrants:
            entrant.team_id = tied.get(entrant.pk, entrant.team_id)


def tie_entrants(league_id: int) -> dict[int, int]:
    """Gives a team to each entrant that lacks one. Returns those teams' ids, by entrant."""
    entries = league_entries(league_id)
    team_of = assign_teams(entries)
    new = {team: Team(league_id=league_id) for team in team_of.values() if team < 0}
    Team.objects.bulk_create(new.values())
    untied = {entry.id: team_of[entry.id] for entry in entries if not entry.team}
    tied = {pk: new[team].pk if team in new else team for pk, team in untied.items()}
    rows = [Entrant(pk=pk, team_id=team) for pk, team in tied.items()]
    Entrant.objects.bulk_update(rows, ["team"], batch_size=200)
    drop_empty_teams(league_id)
    return tied


def drop_empty_teams(league_id: int) -> None:
    Team.objects.filter(league=league_id, entrants=None).delete()


def match_again(entrant: Entrant) -> None:
    """Joins its team to another that its new name or players show to be the same, if any."""
    league_id = entrant.season.league_id
    tie_entrants(league_id)
    entrant.refresh_from_db(fields=["team"])
    entries = league_entries(league_id)
    seasons = {entry.season for entry in entries if entry.team == entrant.team_id}
    ruled_out = {entry.team for entry in entries if entry.season in seasons}
    candidates = [entry for entry in entries if entry.team not in ruled_out]
    ours = [replace(entry, team=None) for entry in entries if entry.id == entrant.pk]
    if entrant.team_id and (found := assign_teams(candidates + ours).get(entrant.pk, 0)) > 0:
        _move_entrants(entrant.team_id, found)
        entrant.team_id = found


@transaction.atomic
def join_teams(one: Entrant, other: Entrant) -> None:
    """Makes these two entrants' teams one, with every season of both. No game changes."""
    ours, theirs = _lock_teams(one, other)
    if ours == theirs:
        return
    if shared := Season.objects.filter(entrants__team=ours).filter(entrants__team=theirs).first():
        raise ValidationError(
            f"{one} and {other} both played in {shared}, so they are two teams. "
            "If that season is in the wrong history, part it from its team first."
        )
    _move_entrants(max(ours, theirs), min(ours, theirs))


@transaction.atomic
def part_team(entrant: Entrant) -> None:
    """Makes this season's entrant a team of its own. The team's other seasons stay together."""
    [team] = _lock_teams(entrant)
    if Entrant.objects.filter(team=team).exclude(pk=entrant.pk).exists():
        entrant.team = Team.objects.create(league_id=entrant.season.league_id)
        entrant.save(update_fields=["team"])


def _lock_teams(*entrants: Entrant) -> list[int]:
    """Locks the league, and returns the id of each entrant's team as it is now."""
    league_id = entrants[0].season.league_id
    touch_league(league_id)
    tie_entrants(league_id)
    stored = Entrant.objects.filter(pk__in=[one.pk for one in entrants], team__league=league_id)
    team_of = dict(stored.values_list("pk", "team"))
    if missing := [one for one in entrants if one.pk not in team_of]:
        raise ValidationError(f"{missing[0]} is not a team in this league. Pick again.")
    return [team_of[one.pk] for one in entrants]


def _move_entrants(from_team: int, to_team: int) -> None:
    Entrant.objects.filter(team=from_team).update(team=to_team)
    Team.objects.filter(pk=from_team).delete()
