from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.addresses import shareable
from scoring.engine.options import Topic
from scoring.engine.rulebook import sentences
from seasons.access import fixture_to_read

HANDS = 14


@require_safe
def fixture_sheet(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_read(request, key, fixture_id)
    fixture, rules = now.fixture, now.fixture.rules
    context = {
        "league": fixture.season.league,
        "season": fixture.season,
        "actor": actor,
        "fixture": fixture,
        "sides": [(name, now.seats[side::2]) for side, name in enumerate(fixture.side_names)],
        "hands": range(1, HANDS + 1),
        "rules": rules,
        "sentences": [sentence.text for topic in Topic for sentence in sentences(rules, topic)],
        "address": shareable(request, fixture.get_absolute_url()),
    }
    return render(request, "transfer/score_sheet.html", context)
