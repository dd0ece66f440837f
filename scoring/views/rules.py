"""This phone's house rules, and a game's rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common.views import form_page, posted
from scoring.access import game_to_watch
from scoring.forms.rules import RulesForm
from scoring.views.last_rules import last_rules, remember_rules
from scoring.views.rules_page import rules_page


def house_rules(request: HttpRequest) -> HttpResponse:
    form = RulesForm(posted(request), rules=last_rules(request))
    if form.is_valid():
        remember_rules(request, form.rules)
        return redirect("home")
    return form_page(request, "scoring/house_rules.html", form)


@require_safe
def game_rules(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    context = {"game": game, "actor": actor} | rules_page(game.card.rules, request.GET)
    return render(request, "scoring/game_rules.html", context)
