from datetime import datetime

from django import forms
from django.http import QueryDict

from common.fields import NameField, NoteField
from seasons.forms.inputs import ClockField, DayField
from seasons.models import Fixture


class MoveRequestForm(forms.Form):
    day = DayField(label="Date")
    time = ClockField(label="Time")
    table = NameField(
        label="Place (optional)", required=False, help_text="Leave it empty for any free table."
    )
    note = NoteField(label="Note (optional)", required=False)

    def __init__(self, data: QueryDict | None, fixture: Fixture) -> None:
        self.zone = fixture.season.league.zone
        at = fixture.starts_at.astimezone(self.zone)
        super().__init__(data, initial={"day": at.date(), "time": at.time()})

    @property
    def starts_at(self) -> datetime:
        return datetime.combine(self.cleaned_data["day"], self.cleaned_data["time"], self.zone)
