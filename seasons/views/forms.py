"""What the pages that take a form share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from players.access import Actor
from scoring.refusals import Conflict
from seasons.models import Season


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_to(form: BaseForm) -> Iterator[None]:
    """All of the block happens, or none of it does and the form says why."""
    try:
        with transaction.atomic():
            yield
    except ValidationError as refusal:
        form.add_error(None, refusal)


def status_of(refusals: list[ValidationError]) -> int:
    if any(isinstance(refusal, Conflict) for refusal in refusals):
        return 409
    return 422 if refusals else 200


def season_form(
    request: HttpRequest, page: str, form: BaseForm, season: Season, actor: Actor, **more: object
) -> HttpResponse:
    context = {"form": form, "season": season, "league": season.league, "actor": actor, **more}
    refusals = [refusal for errors in form.errors.as_data().values() for refusal in errors]
    return render(request, f"seasons/{page}.html", context, status=status_of(refusals))
