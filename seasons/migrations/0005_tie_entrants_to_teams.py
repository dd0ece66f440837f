"""Stores which entrants are one team. Until now they were matched up on every read."""

from typing import Any

from django.db import migrations

from seasons.engine.identity import assign_teams, read_entries


def tie_entrants(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(schema_editor.connection.alias)

    for league in rows("players.League").order_by("pk"):
        entrants = rows("seasons.Entrant").filter(season__league=league)
        entries = read_entries(
            entrants.order_by("season__first_night", "season_id", "pk").values_list(
                "pk", "season", "team", "team_name", "first", "second"
            ),
            rows("players.Player").filter(league=league).values_list("pk", "name", "merged_into"),
        )
        new_teams: dict[int, list[int]] = {}
        for entrant_id, team in assign_teams(entries).items():
            if team < 0:
                new_teams.setdefault(team, []).append(entrant_id)
        for entrant_ids in new_teams.values():
            team = rows("seasons.Team").create(league=league)
            entrants.filter(pk__in=entrant_ids).update(team=team)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0004_team")]

    operations = [migrations.RunPython(tie_entrants, migrations.RunPython.noop)]
