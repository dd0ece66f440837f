"""Forms for handing the scorekeeping to another phone, and for the line at a table."""

from django import forms

from common.fields import NameField
from common.repeats import RequestKeyForm


class PairForm(RequestKeyForm):
    first = NameField(label="Name")
    second = NameField(label="Partner", required=False, help_text="Empty for one player.")

    @property
    def names(self) -> list[str]:
        return list(filter(None, [self.cleaned_data["first"], self.cleaned_data["second"]]))


class MoveForm(forms.Form):
    """Moves a pair in line: `up` is the id of the pair to go ahead of, or `down` to go behind."""

    up = forms.IntegerField(required=False)
    down = forms.IntegerField(required=False)
