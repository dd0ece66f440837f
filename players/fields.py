"""Form fields that every app shares, and how forms are drawn."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from players.keys import new_key
from players.models import NAME_LENGTH, NOTE_LENGTH


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class NameField(forms.CharField):
    default_error_messages = {
        "required": "Type a name.",
        "max_length": "A name has at most %(limit_value)d characters. This has %(show_value)d.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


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
    """Drawn fresh with each form, so that sending the form twice counts once."""

    widget = forms.HiddenInput
    default_error_messages = dict.fromkeys(
        ["required", "invalid"], "This form is incomplete. Reload the page and try again."
    )

    def __init__(self) -> None:
        super().__init__(r"^[a-z0-9]{8,40}\Z", initial=new_key)
