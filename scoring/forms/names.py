"""The form that corrects a quick game's names."""

from django import forms
from django.http import QueryDict

from common.fields import NameField
from scoring.models import Game


class NamesForm(forms.Form):
    """Each name comes with the one that the page showed, so that only what was typed counts."""

    def __init__(self, data: QueryDict | None, *, game: Game) -> None:
        super().__init__(data)
        for seat, name in enumerate(game.names, 1):
            field = NameField(label=f"Player {seat}", initial=name, show_hidden_initial=True)
            field.widget.attrs |= {"autocomplete": "off", "autocapitalize": "words"}
            self.fields[f"player_{seat}"] = field

    @property
    def corrections(self) -> dict[str, str]:
        """New names by old."""
        return {
            self.data.get(self[name].html_initial_name, ""): self.cleaned_data[name]
            for name in self.changed_data
        }
