"""Rendering one of a tournament's pages, whose tabs depend on who is asking."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.views import form_page
from players.access import Actor
from tournaments.access import own_name
from tournaments.models import Tournament


def tournament_page(
    request: HttpRequest,
    template: str,
    tournament: Tournament,
    actor: Actor,
    form: BaseForm | None = None,
    /,
    **more: Any,
) -> HttpResponse:
    context = {"tournament": tournament, "league": tournament.league, "actor": actor, **more}
    context |= {"me": own_name(request, tournament, actor), "tab": template}
    path = f"tournaments/{template}.html"
    return form_page(request, path, form, **context) if form else render(request, path, context)
