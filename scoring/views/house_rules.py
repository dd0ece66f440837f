"""The rules for this phone's quick games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from scoring.forms.rules import RulesForm
from scoring.last_rules import last_rules, remember_rules


@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.POST or None, rules=last_rules(request))
    if form.is_valid():
        remember_rules(request, form.rules)
        return redirect("home")
    status = 422 if form.errors else 200
    return render(request, "scoring/house_rules.html", {"form": form}, status=status)
