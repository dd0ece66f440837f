"""This phone's house rules, and a game's rules page."""

from itertools import count

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from common.views import form_page, posted, refusals_to
from scoring.access import game_to_watch
from scoring.forms.rules import HouseRulesForm
from scoring.forms.start import UNNAMED
from scoring.views.last_rules import (
    forget_rules,
    keep_rules,
    kept_rules,
    last_rules,
    remember_rules,
)
from scoring.views.rules_page import rules_page


def house_rules(request: HttpRequest) -> HttpResponse:
    """Starts from the set in `?name=`, or else from the rules last used."""
    kept, name = kept_rules(request), request.GET.get("name", "")
    if name not in kept:
        name = next((one for one, rules in kept.items() if rules == last_rules(request)), "")
    if not name and UNNAMED in kept:  # left empty, the name would replace that set
        name = next(one for n in count(2) if (one := f"House rules {n}") not in kept)
    rules = kept.get(name) or last_rules(request)
    form = HouseRulesForm(posted(request), rules=rules, initial={"name": name})
    if form.is_valid():
        with refusals_to(form, "name"):
            if form.cleaned_data["name"] or form.rules.differences:
                keep_rules(request, form.cleaned_data["name"] or UNNAMED, form.rules)
            remember_rules(request, form.rules)
            return redirect("home")
    return form_page(request, "scoring/house_rules.html", form, kept=list(kept.items()))


@require_POST
def house_rules_forget(request: HttpRequest) -> HttpResponse:
    forget_rules(request, request.POST.get("name", ""))
    return redirect("house_rules")


@require_safe
def game_rules(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    context = {"game": game, "actor": actor} | rules_page(game.card.rules, request.GET)
    return render(request, "scoring/game_rules.html", context)
