"""Which of a sheet's new entrants are teams that the league knows from other seasons."""

from players.models import Player
from seasons.engine.identity import histories, read_entries
from seasons.models import Entrant
from seasons.queries.teams import league_entries
from transfer.planning.names import key_of
from transfer.planning.plan import Plan


def known_as(plan: Plan) -> list[Entrant | None]:
    """For each of `plan.new_entrants`, its team's latest entrant, or None if the team is new."""
    return [
        None if _was_ruled_out(plan, entrant, past) or not past else past[-1]
        for entrant, past in zip(plan.new_entrants, _past_entrants(plan), strict=True)
    ]


def kept_apart(plan: Plan) -> list[Entrant]:
    """New entrants that have a known team's players, but were said to be a different team."""
    if not any(close.answer == "" for close in plan.roster.teams.close):
        return []
    pasts = zip(plan.new_entrants, _past_entrants(plan), strict=True)
    return [entrant for entrant, past in pasts if _was_ruled_out(plan, entrant, past)]


def _was_ruled_out(plan: Plan, entrant: Entrant, past: list[Entrant]) -> bool:
    names = {key_of(one.name) for one in past}
    return any(
        close.answer == ""
        and plan.roster.teams.get(close.name) is entrant
        and not names.isdisjoint(map(key_of, close.like))
        for close in plan.roster.teams.close
    )


def _past_entrants(plan: Plan) -> list[list[Entrant]]:
    """For each new entrant, the entrants of the team that has had its name or its players."""
    league_id = plan.season.league.pk or 0
    stored = league_entries(league_id)
    first_id = max((entry.id for entry in stored), default=0) + 1
    new = dict(enumerate(plan.new_entrants, first_id))
    rows = [
        (pk, plan.season.pk or 0, None, one.team_name, one.first_id, one.second_id)
        for pk, one in new.items()
    ]
    players = Player.objects.filter(league=league_id).values_list("pk", "name", "merged_into")
    pasts = {
        history[-1].id: [entry.id for entry in history[:-1]]
        for history in histories(stored + read_entries(rows, players))
        if history[-1].id in new
    }
    wanted = [pk for past in pasts.values() for pk in past]
    entrants = Entrant.objects.select_related("season", "first", "second").in_bulk(wanted)
    return [[entrants[one] for one in pasts.get(pk, ()) if one in entrants] for pk in new]
