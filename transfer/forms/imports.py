"""The sheet that an organizer hands over, and their answers to its preview."""

from typing import Any

from django import forms

from common.fields import NameField
from transfer.planning.plan import Answers
from transfer.sheets import limits
from transfer.sheets.dates import DAY_FIRST, FIRST_YEAR, LAST_YEAR, MONTH_FIRST
from transfer.sheets.grid import ENCODINGS
from transfer.sheets.headings import Holds

SAME = "same:"  # begins the name of each answer about a close name
ANSWER = "answer:"  # begins the name of each answer to another question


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
                "data-most-bytes": limits.MOST_BYTES,
                "data-too-big": limits.TOO_BIG,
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
            (DAY_FIRST, "The day: 03/04 is April 3"),
            (MONTH_FIRST, "The month: 03/04 is March 4"),
        ],
        widget=forms.RadioSelect,
    )
    year = forms.IntegerField(
        label="Year of the first date",
        required=False,
        min_value=FIRST_YEAR,
        max_value=LAST_YEAR,
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"], "Write the year with four digits, like 2026."
        ),
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
    )
    tab = forms.CharField(required=False, strip=False)
    columns_of_tab = forms.CharField(required=False, strip=False)
    columns = forms.TypedMultipleChoiceField(
        required=False, choices=[(what.value, what.label) for what in Holds], coerce=Holds
    )
    # The page always sends its columns, so it says that they count as an answer only if checked.
    columns_shown = forms.BooleanField(required=False)
    columns_right = forms.BooleanField(required=False)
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

    @property
    def given(self) -> dict[str, str]:
        """The answers to the other questions, by field."""
        return {name: self.data[name] for name in self.data if name.startswith(ANSWER)}

    def answers(self) -> Answers:
        data = self.cleaned_data
        return Answers(
            columns=data["columns"] if data["tab"] == data["columns_of_tab"] else (),
            columns_unconfirmed=data["columns_shown"] and not data["columns_right"],
            dates=data["dates"],
            year=data["year"],
            answers={name.removeprefix(ANSWER): answer for name, answer in self.given.items()},
            tab=data["tab"],
            encoding=data["encoding"],
            literal=data["literal"],
            same={name.removeprefix(SAME): answer for name, answer in self.same.items()},
            rotating=data["partners"] == "rotating" if data["partners"] else None,
            skip_bad_rows=data["skip_bad_rows"],
        )
