"""Dates and times, with the phone's own pickers and plain error messages."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

_A_DATE = "Pick a date between the years 1900 and 2200."


class DayField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    default_validators = [
        MinValueValidator(date(1900, 1, 1), _A_DATE),
        MaxValueValidator(date(2200, 1, 1), _A_DATE),
    ]
    default_error_messages = dict.fromkeys(["required", "invalid"], "Pick a date.")


class DatesField(forms.Field):
    """Any number of dates under one name, cleaned to sorted ISO dates."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return sorted({str(DayField().clean(one)) for one in value or ()})


class ClockField(forms.TimeField):
    widget = forms.TimeInput(format="%H:%M", attrs={"type": "time"})
    input_formats = ("%H:%M", "%H:%M:%S", "%I:%M %p")  # a browser's time picker sends the first
    default_error_messages = dict.fromkeys(["required", "invalid"], "Pick a time, such as 7:30 PM.")
