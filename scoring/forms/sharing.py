"""The forms of handing over a pad, and of waiting for a table."""

from django import forms

from common.fields import NameField, RequestKeyField


class OnceForm(forms.Form):
    """A lone button whose double tap must count once."""

    request_key = RequestKeyField()


class PairForm(OnceForm):
    first = NameField(label="Name")
    second = NameField(label="Partner")

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data["first"], self.cleaned_data["second"]]


class MoveForm(forms.Form):
    """One of the two is sent: the id of the pair to go ahead of, or behind."""

    up = forms.IntegerField(required=False)
    down = forms.IntegerField(required=False)
