from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from common.fields import NameField
from common.names import clean_name
from players.models import ANNOUNCEMENT_LENGTH
from players.roster import RosterLine, parse_roster


@cache
def _zones() -> list[tuple[str, str]]:
    zones = available_timezones() - {"Factory", "localtime"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]


class RosterField(forms.CharField):
    """Cleans to the lines of a pasted roster."""

    widget = forms.Textarea(
        attrs={
            "rows": 6,
            "placeholder": "Ann & Cal\nBook Club: Bea & Dee\nEve",
            "autocapitalize": "words",
            "spellcheck": "false",
        }
    )
    default_error_messages = {"required": "Type or paste at least one name."}

    def __init__(self, **options: Any) -> None:
        # Stripping would shift the line numbers that the messages give.
        super().__init__(strip=False, **options)

    def clean(self, value: Any) -> list[RosterLine]:
        lines = parse_roster(super().clean(value))
        if self.required and not any(line.names for line in lines):
            raise ValidationError(self.error_messages["required"])
        return lines


class LeagueForm(forms.Form):
    name = NameField(label="League name")
    time_zone = forms.ChoiceField(
        choices=_zones,
        initial=timezone.get_current_timezone_name,
        help_text="League nights and times follow it. If you change it later, 7 p.m. stays 7 p.m.",
        error_messages={"invalid_choice": "Pick a time zone from the list."},
    )


class NewLeagueForm(LeagueForm):
    names = RosterField(
        label="Players",
        required=False,
        help_text="One player or one pair per line. You can add more later.",
    )
    field_order = ["name", "names", "time_zone"]


class SettingsForm(LeagueForm):
    closed = forms.BooleanField(
        label="Closed to all but its players",
        required=False,
        help_text="Otherwise anyone with the league’s address can watch. Either way, the join link "
        "shows the roster to whoever has it.",
    )
    keeper_corrects = forms.BooleanField(
        label="The scorekeeper can correct anything, at any time",
        required=False,
        help_text="The history is kept, and the others are told. Otherwise a late change, or one "
        "that changes who won, needs the other side or an organizer.",
    )


class AddPlayersForm(forms.Form):
    names = RosterField(label="Names", help_text="One player or one pair per line.")


class RenameForm(forms.Form):
    name = NameField(help_text="Every game that they played follows the new name.")


class AnnouncementForm(forms.Form):
    announcement = forms.CharField(
        label="What should everyone know?",
        required=False,
        max_length=ANNOUNCEMENT_LENGTH,
        widget=forms.Textarea(attrs={"rows": 5}),
        help_text="It stays on the league’s pages and TV board until you take it down. "
        "A phone shows its first few words, so lead with the news.",
        error_messages={
            "max_length": "Keep it to %(limit_value)d characters. This has %(show_value)d."
        },
    )

    def clean_announcement(self) -> str:
        return clean_name(self.cleaned_data["announcement"])
