from django import forms
from django.conf import settings
from django.http import QueryDict

from common.repeats import RequestKeyForm
from players.roster import name_key


class LeagueFileForm(RequestKeyForm):
    file = forms.FileField(
        label="League file",
        help_text="The .json file from a league’s Export page, up to 50 MB.",
        widget=forms.FileInput(
            attrs={
                "accept": ".json,application/json",
                "data-most-bytes": settings.MAX_IMPORT_BYTES,
                "data-too-big": "This file is over 50 MB. A host can move it with a backup.",
            }
        ),
        error_messages={
            "required": "Choose the league’s file.",
            "empty": "This file is empty. Export the league again.",
        },
    )


class TypedNameForm(forms.Form):
    """Asks for a name to be typed, to confirm something that cannot be undone."""

    name = forms.CharField(
        widget=forms.TextInput(attrs={"autocomplete": "off", "spellcheck": "false"}),
        error_messages={"required": "Type the name to go ahead."},
    )

    def __init__(self, data: QueryDict | None, expected: str) -> None:
        super().__init__(data)
        self.expected = expected
        self.fields["name"].label = f"To go ahead, type “{expected}”"

    def clean_name(self) -> str:
        if _as_typed(self.cleaned_data["name"]) != _as_typed(self.expected):
            raise forms.ValidationError("That is not the name, so nothing has changed.")
        return self.expected


def _as_typed(name: str) -> str:
    """Normalizes a name for comparison, because phones curl an apostrophe as it is typed."""
    return name_key(name).replace("’", "'")
