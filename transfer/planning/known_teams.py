"""Which of a sheet's new entrants are teams that the league knows from other seasons."""

from players.models import Player
from seasons.engine.identity import histories, read_entries
from seasons.models import Entrant
from seasons.queries.teams import league_entries
from transfer.planning.plan import Plan


def known_as(plan: Plan) -> list[Entrant | None]:
    """For each of `plan.new_entrants`, its team's latest entrant, or None if the team is new."""
    league_id = plan.season.league.pk or 0
    stored = league_entries(league_id)
    first_id = max((entry.id for entry in stored), default=0) + 1
    new = dict(enumerate(plan.new_entrants, first_id))
    rows = [
        (pk, plan.season.pk or 0, None, one.team_name, one.first_id, one.second_id)
        for pk, one in new.items()
    ]
    players = Player.objects.filter(league=league_id).values_list("pk", "name", "merged_into")
    latest = {
        history[-1].id: history[-2].id
        for history in histories(stored + read_entries(rows, players))
        if history[-1].id in new and history[1:]
    }
    entrants = Entrant.objects.select_related("season", "first", "second").in_bulk(latest.values())
    return [entrants.get(latest.get(pk)) for pk in new]
