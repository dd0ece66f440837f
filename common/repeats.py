"""Telling a repeat of a request from a new one.

A form carries a hidden key, new each time that it is drawn. The Back button restores a page with
its old key, so the key alone says nothing: a repeat is the same key with the same content.
"""

from typing import Any

from django import forms
from django.http import QueryDict

from common.fields import RequestKeyField
from common.keys import derived_key


def content_key(sent: QueryDict) -> str:
    """A key for all that a form sent, including its hidden key and the button that was pressed."""
    return derived_key(sorted(pair for pair in sent.lists() if pair[0] != "csrfmiddlewaretoken"))


class RequestKeyForm(forms.Form):
    """The base of every form that must count once. Alone, it is the form behind a lone button.

    Give `cleaned_data["request_key"]` to the action. It is equal only for a true repeat.
    """

    request_key = RequestKeyField()

    def __init__(self, data: QueryDict | None = None, *more: Any, **options: Any) -> None:
        super().__init__(data, *more, **options)
        self._sent = data or QueryDict()  # a subclass may fill blanks in `self.data`

    def clean_request_key(self) -> str:
        return content_key(self._sent)
