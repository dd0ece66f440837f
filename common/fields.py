"""Form fields that every app shares, and how forms are drawn."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.html import format_html

from common.keys import new_key
from common.names import clean_name

NAME_LENGTH = 40
NOTE_LENGTH = 500


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class NameField(forms.CharField):
    default_error_messages = {
        "required": "Type a name.",
        "max_length": "A name has at most %(limit_value)d characters. This has %(show_value)d.",
    }

    def __init__(self, max_length: int = NAME_LENGTH, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")


class NoteField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 2})
    default_error_messages = {
        "required": "Say why, in a few words.",
        "max_length": "A note has at most %(limit_value)d characters. This has %(show_value)d.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=NOTE_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        # Browsers count a line end as one character, and then send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class RequestKeyField(forms.RegexField):
    """A hidden key, new each time the form is shown, for `common.repeats.RequestKeyForm`."""

    widget = forms.HiddenInput
    default_error_messages = dict.fromkeys(
        ["required", "invalid"], "This form is incomplete. Reload the page and try again."
    )

    def __init__(self) -> None:
        super().__init__(r"^[a-z0-9]{8,40}\Z", initial=new_key)


class NumberField(forms.IntegerField):
    def __init__(self, label: str, low: int, high: int, **options: Any) -> None:
        advice = f"Type a whole number from {low:,} to {high:,}."
        refusals = dict.fromkeys(["required", "invalid", "min_value", "max_value"], advice)
        super().__init__(
            label=label, min_value=low, max_value=high, error_messages=refusals, **options
        )

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and str(value).replace("−", "-"))


def label_with_hint(name: str, line: str) -> str:
    """The label of a radio button that has a line of small print under its name."""
    return format_html("<span><b>{}</b> <small>{}</small></span>", name, line)


def set_choices(field: forms.Field, choices: Iterable[tuple[str, Any]]) -> None:
    """Sets a choice field's choices, when they are known only once its form is made."""
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)
