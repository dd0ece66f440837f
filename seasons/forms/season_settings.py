from django import forms
from django.http import QueryDict

from common.fields import NameField, NumberField
from scoring.forms.rules import RulesChoiceField
from seasons.engine.ranking import CRITERIA
from seasons.models import Season

_MAY_LEAD = ("win_percentage", "wins", "total_points")
_ORDER = ("rank_by", "tie_1", "tie_2", "tie_3")


def _tie_break(label: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[*CRITERIA.items(), ("", "None")])


class SeasonSettingsForm(forms.Form):
    name = NameField(label="Season name")
    rank_by = forms.ChoiceField(label="Rank by", choices=[(k, CRITERIA[k]) for k in _MAY_LEAD])
    tie_1 = _tie_break("First tie-break")
    tie_2 = _tie_break("Second tie-break")
    tie_3 = _tie_break("Third tie-break")
    min_games = NumberField("Games needed for a rank", 0, 1000, help_text="0 ranks everyone.")
    dispute_days = NumberField(
        "Days to dispute a game", 0, 365, help_text="8 outlasts the next weekly night."
    )

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        initial = {name: getattr(season, name) for name in ("name", "min_games", "dispute_days")}
        initial |= dict(zip(_ORDER, [*season.ranking, "", "", ""], strict=False))
        super().__init__(data, initial=initial)
        self.fields["rules"] = RulesChoiceField(
            season.league, season.rules, help_text="Games already started keep their own rules."
        )

    def clean(self) -> None:
        ranking: list[str] = []
        for field in _ORDER:
            criterion = self.cleaned_data.pop(field, "")
            if criterion in ranking:
                self.add_error(field, f"{CRITERIA[criterion]} is already used. Pick another.")
            ranking += [criterion] if criterion else []
        self.cleaned_data["ranking"] = ranking


class RoomForm(forms.Form):
    tables = NumberField("Tables", 1, 250, required=False, help_text="Empty for no limit.")
    round_minutes = NumberField(
        "Minutes per round", 10, 600, required=False, help_text="Empty for an hour a game."
    )

    @property
    def asked(self) -> str:
        """The room as it was sent, so that agreeing to one preview agrees to no other."""
        return "{tables}-{round_minutes}".format(**self.cleaned_data)
