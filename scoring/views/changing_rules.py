"""Changing a game's rules: fix the hands that they forbid, preview the totals, then apply."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.repeats import content_key
from common.views import posted, status_of
from scoring import fairness
from scoring.access import access_error, game_to_watch
from scoring.actions.changing_rules import apply_as_seen
from scoring.changes import Kind
from scoring.fairness import Procedure
from scoring.forms.changing_rules import ChangeRulesForm


def game_change_rules(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    verdict = fairness.permission_for(game, actor, Kind.RULES)
    if not verdict.applies:
        raise access_error(game, actor, verdict.why)
    if request.POST and game.revisions.filter(request_key=content_key(request.POST)).exists():
        return redirect(game)  # a double tap
    form = ChangeRulesForm(
        posted(request), game=game, needs_reason=verdict.procedure == Procedure.RULING
    )
    refusal = None
    if form.is_valid() and form.change and form.cleaned_data["seen"]:
        try:
            sent = {name: form.cleaned_data[name] for name in ("seen", "reason", "request_key")}
            apply_as_seen(game, form.change, by=actor, **sent)
        except ValidationError as error:
            refusal = error
        else:
            messages.success(request, "The rules have changed, and every hand is scored by them.")
            return redirect(game)
    context = {
        "game": game,
        "actor": actor,
        "form": form,
        "refusal": refusal,
        "changed": form.rules.changes_from(game.card.rules),
    }
    faulty = form.errors or any(one.form.errors for one in form.mendings)
    status = status_of(refusal) if refusal else 422 if faulty else 200
    return render(request, "scoring/change_rules.html", context, status=status)
