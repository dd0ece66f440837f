"""What this app's views share."""

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def form_page(
    request: HttpRequest, template: str, form: BaseForm, **context: object
) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=422 if form.errors else 200)


def dead_link(request: HttpRequest) -> HttpResponse:
    """The same page for a replaced link and for one that never was."""
    return render(request, "players/dead_link.html", status=404)
