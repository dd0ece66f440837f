"""The home page's form: four names and the rules."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from common.fields import NameField, set_choices
from common.keys import derived_key
from common.repeats import RequestKeyForm
from players.roster import name_key
from scoring.engine import PRESETS, Rules

HOUSE = "house"
UNNAMED = "Your house rules"
_NAME_FIELDS = ("player_1", "player_2", "player_3", "player_4")


class StartForm(RequestKeyForm):
    player_1, player_2, player_3, player_4 = (NameField() for _ in _NAME_FIELDS)
    rules = forms.ChoiceField(error_messages={"invalid_choice": "Pick one of the rules below."})
    dealer = forms.TypedChoiceField(
        label="First dealer",
        choices=list(enumerate(["First seat", "Second seat", "Third seat", "Fourth seat"])),
        coerce=int,
        required=False,
    )
    each_books = forms.BooleanField(
        label="Record everyone’s own books",
        help_text="Two more taps a hand, for each player’s stats.",
        required=False,
    )

    def __init__(
        self, data: QueryDict | None = None, *, kept: Mapping[str, Rules], last_used: Rules | None
    ) -> None:
        """`kept` holds the phone's house rules by name. `offered` adds the presets, by key."""
        self.offered = {_house_key(name): (name, rules) for name, rules in kept.items()}
        self.offered |= {key: (rules.name, rules) for key, rules in PRESETS.items()}
        picked = next((key for key, (_, one) in self.offered.items() if one == last_used), None)
        super().__init__(data, initial={"rules": picked or "standard"})
        set_choices(self.fields["rules"], [(key, key) for key in self.offered])
        for name in _NAME_FIELDS:
            self.fields[name].widget.attrs |= {"autocomplete": "off", "autocapitalize": "words"}

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[name] for name in _NAME_FIELDS]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in _NAME_FIELDS]

    def clean_rules(self) -> Rules:
        return self.offered[self.cleaned_data["rules"]][1]

    def clean(self) -> None:
        seen = set()
        for field in _NAME_FIELDS:
            name = self.cleaned_data.get(field, "")
            if name and name_key(name) in seen:
                self.add_error(field, f"There is already a {name} here. Add an initial.")
            seen.add(name_key(name))


def _house_key(name: str) -> str:
    return HOUSE if name == UNNAMED else f"{HOUSE}-{derived_key(name)[:8]}"
