"""The form for joining two teams that are one."""

from django import forms
from django.http import QueryDict

from seasons.engine.identity import histories
from seasons.models import Entrant
from seasons.queries.teams import league_entries


class JoinTeamsForm(forms.Form):
    """Offers each team that has never been in a season with this one, by its latest name."""

    other = forms.TypedChoiceField(
        label="The same team as",
        coerce=int,
        error_messages={
            "required": "Pick a team.",
            "invalid_choice": "That team can no longer be joined to this one. Pick again.",
        },
    )

    def __init__(self, data: QueryDict | None, history: list[Entrant]) -> None:
        super().__init__(data)
        seasons = {entrant.season_id for entrant in history}
        latest = [
            entries[-1].id
            for entries in histories(league_entries(history[0].season.league_id))
            if seasons.isdisjoint(entry.season for entry in entries)
        ]
        self.teams = Entrant.objects.select_related("season", "first", "second").in_bulk(latest)
        by_name = sorted(self.teams.values(), key=lambda one: one.name.casefold())
        choices = [(one.pk, f"{one} ({one.season})") for one in by_name]
        self.fields["other"].choices = [("", "Pick…"), *choices]  # type: ignore[attr-defined]
