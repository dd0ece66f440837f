"""The sheet that an organizer hands over, and their answers to its preview."""

from typing import Any

from django import forms

from common.fields import NameField
from transfer.planning.plan import Answers
from transfer.sheets import limits
from transfer.sheets.columns import Holds
from transfer.sheets.dates import DAY_FIRST, MONTH_FIRST
from transfer.sheets.grid import ENCODINGS

SAME = "same:"  # begins the name of each answer about a close name


def _season_field() -> NameField:
    return NameField(
        label="Into which season?",
        help_text="A new name starts a new season.",
        widget=forms.TextInput(attrs={"list": "seasons", "autocomplete": "off"}),
    )


class SheetForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        required=False,
        help_text="CSV, TSV, XLSX or ODS, up to 5 MB and 10,000 rows.",
        error_messages={"empty": "That file is empty. Save the sheet again."},
        widget=forms.FileInput(
            attrs={
                "accept": ".csv,.tsv,.txt,.xlsx,.ods",
                "data-most-bytes": limits.MOST_BYTES,
                "data-too-big": limits.TOO_BIG,
            }
        ),
    )
    pasted = forms.CharField(
        label="Or paste the cells",
        required=False,
        strip=False,
        widget=forms.Textarea(
            attrs={
                "rows": 4,
                "wrap": "off",
                "spellcheck": "false",
                "placeholder": "Date, Home, Away, Score\n2026-09-14, Aces, Bags, 512-340",
            }
        ),
    )
    season = _season_field()

    def clean(self) -> dict[str, Any]:
        """Adds `sheet` and `file_name`."""
        data = self.cleaned_data
        file, pasted = data.get("file"), data.get("pasted", "")
        if "file" not in self.errors and bool(file) == bool(pasted.strip()):
            raise forms.ValidationError("Choose a file or paste the cells: one or the other.")
        data["sheet"] = file.read(limits.MOST_BYTES + 1) if file else pasted.encode()
        data["file_name"] = file.name if file else "pasted cells"
        return data


class AnswersForm(forms.Form):
    """The columns and the close names depend on the sheet, so the preview draws those itself."""

    season = _season_field()
    dates = forms.ChoiceField(
        label="In dates, what comes first?",
        required=False,
        choices=[
            (DAY_FIRST, "The day: 03/04 is 3 April"),
            (MONTH_FIRST, "The month: 03/04 is March 4"),
        ],
        widget=forms.RadioSelect,
    )
    tab = forms.CharField(required=False, strip=False)
    columns_of_tab = forms.CharField(required=False, strip=False)
    columns = forms.TypedMultipleChoiceField(
        required=False, choices=[(what.value, what.label) for what in Holds], coerce=Holds
    )
    encoding = forms.ChoiceField(
        label="Letters", required=False, choices=[("", "Work it out"), *ENCODINGS.items()]
    )
    partners = forms.ChoiceField(
        required=False,
        choices=[("", "Work it out"), ("fixed", "Fixed pairs"), ("rotating", "Rotating partners")],
    )
    literal = forms.BooleanField(label="1–0 and 0–0 are real scores, not forfeits", required=False)
    skip_bad_rows = forms.BooleanField(label="Skip these rows and import the rest", required=False)

    @property
    def same(self) -> dict[str, str]:
        """The answers about close names, by field."""
        return {name: self.data[name] for name in self.data if name.startswith(SAME)}

    def answers(self) -> Answers:
        data = self.cleaned_data
        return Answers(
            columns=data["columns"] if data["tab"] == data["columns_of_tab"] else (),
            dates=data["dates"],
            tab=data["tab"],
            encoding=data["encoding"],
            literal=data["literal"],
            same={name.removeprefix(SAME): answer for name, answer in self.same.items()},
            rotating=data["partners"] == "rotating" if data["partners"] else None,
            skip_bad_rows=data["skip_bad_rows"],
        )
