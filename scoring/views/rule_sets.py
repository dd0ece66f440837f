"""A league's saved rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from common.views import form_page, posted, refusals_to
from players.access import league_to_run
from scoring.actions.rule_sets import delete_rule_set, save_rule_set
from scoring.forms.rules import RuleSetForm
from scoring.models import RuleSet


@require_safe
def rule_sets(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    return render(request, "scoring/rule_sets.html", {"league": league, "actor": actor})


def rule_set(request: HttpRequest, key: str, rule_set_id: int | None = None) -> HttpResponse:
    league, actor = league_to_run(request, key)
    if rule_set_id is None:
        saved, rules = RuleSet(league=league), None
    else:
        saved = get_object_or_404(league.rule_sets, pk=rule_set_id)
        rules = saved.rules
    form = RuleSetForm(posted(request), rules=rules, initial={"name": saved.name})
    if form.is_valid():
        with refusals_to(form):
            saved = save_rule_set(saved, name=form.cleaned_data["name"], rules=form.rules)
            messages.success(request, f"Saved “{saved}”. A season can pick it in its settings.")
            return redirect("rule_sets", key)
    return form_page(
        request, "scoring/rule_set.html", form, league=league, actor=actor, saved=saved
    )


@require_POST
def rule_set_delete(request: HttpRequest, key: str, rule_set_id: int) -> HttpResponse:
    league, _ = league_to_run(request, key)
    if saved := league.rule_sets.filter(pk=rule_set_id).first():
        delete_rule_set(saved)
        messages.success(request, f"Deleted “{saved}”. Seasons and games keep their own copies.")
    return redirect("rule_sets", key)
