"""Forms for editing a season's team, and for merging two players."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models.functions import Lower
from django.http import QueryDict

from common.fields import NameField
from players.models import League
from players.roster import name_key
from seasons.actions.teams import Team
from seasons.models import Entrant, Season


def _input_with_suggestions(datalist: str) -> forms.TextInput:
    return forms.TextInput(attrs={"list": datalist, "autocomplete": "off"})


class TeamForm(forms.Form):
    """Edits a team, or one player where partners rotate. A new name joins the roster."""

    team_name = NameField(label="Team name (optional)", required=False)
    first = NameField(
        label="Player", required=False, widget=_input_with_suggestions("roster-names")
    )
    second = NameField(
        label="Partner", required=False, widget=_input_with_suggestions("roster-names")
    )
    division = NameField(
        label="Division (optional)", required=False, widget=_input_with_suggestions("divisions")
    )

    def __init__(
        self, data: QueryDict | None, season: Season, entrant: Entrant | None = None
    ) -> None:
        initial = {name: getattr(entrant, name, "") or "" for name in self.base_fields}
        super().__init__(data, initial=initial)
        roster = season.league.roster.filter(retired=False)
        self.roster = roster.order_by(Lower("name")).values_list("name", flat=True)
        self.divisions = sorted(set(season.entrants.values_list("division", flat=True)) - {""})
        self.rotates = season.rotates
        if season.rotates:
            self.fields = {"first": self.fields["first"]}
            self.fields["first"].required = True
        elif self.divisions and not (entrant or season.is_open):  # it decides their opponents
            choices = [(name, name) for name in self.divisions]
            self.fields["division"] = forms.ChoiceField(label="Division", choices=choices)

    def clean(self) -> None:
        if self.errors:
            return
        names = tuple(filter(None, map(self.cleaned_data.get, ("first", "second"))))
        team_name, division = (self.cleaned_data.get(f, "") for f in ("team_name", "division"))
        if not self.rotates and len(names) != 2 and (names or not team_name):
            raise ValidationError("Name both players, or give a team name and add them later.")
        known = {name_key(name): name for name in self.divisions}
        self.team = Team(names, team_name, known.get(name_key(division), division))


class MergeForm(forms.Form):
    def __init__(self, data: QueryDict | None, league: League, **options: Any) -> None:
        super().__init__(data, **options)
        for name, label in (("duplicate", "The duplicate"), ("kept", "The name to keep")):
            self.fields[name] = forms.ModelChoiceField(
                league.roster.order_by(Lower("name")),
                label=label,
                empty_label="Pick…",
                error_messages={
                    "required": "Pick a player.",
                    "invalid_choice": "That name has already been merged.",
                },
            )
