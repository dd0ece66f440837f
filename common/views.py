"""View helpers for handling a form and reporting an action's ValidationError."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

require_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class HtmxRequest(HttpRequest):
    """The type of a request once django-htmx's middleware has seen it."""

    htmx: HtmxDetails


class NotFound(Http404):
    """A 404 whose page says what has probably happened, in place of the usual words."""

    def __init__(self, title: str, message: str) -> None:
        super().__init__(message)
        self.title = title


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_to(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Catches a ValidationError from the block, and adds it to the form's errors."""
    try:
        yield
    except ValidationError as refusal:
        form.add_error(field, refusal)


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    """Catches a ValidationError from the block, and shows it as a message on the next page."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))


def status_of(*refusals: ValidationError) -> int:
    """The first error's own `status` (409 for a conflict), else 422. With no errors, 200."""
    named = (refusal.status for refusal in refusals if hasattr(refusal, "status"))
    return next(named, 422 if refusals else 200)


def form_page(
    request: HttpRequest, template: str, form: BaseForm, **context: object
) -> HttpResponse:
    refusals = [refusal for errors in form.errors.as_data().values() for refusal in errors]
    return render(request, template, {"form": form, **context}, status=status_of(*refusals))
