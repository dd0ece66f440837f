from django import forms
from django.http import QueryDict

from players.models import League


class PickNameForm(forms.Form):
    def __init__(self, data: QueryDict | None, league: League) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ModelChoiceField(
            league.roster.filter(retired=False),
            error_messages={
                "required": "Pick your name.",
                "invalid_choice": "That name is no longer on the roster. Pick again.",
            },
        )
