from datetime import date

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from players.access import league_to_read
from stats.ledger import ledger_of
from stats.nights import games_by_night, with_recaps

NIGHTS_A_PAGE = 12


@require_safe
def nights(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    ledger = ledger_of(league)
    latest_first = list(games_by_night(ledger.games).items())[::-1]
    page = Paginator(latest_first, NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"league": league, "actor": actor, "page": page, "nights": with_recaps(ledger, page)}
    return render(request, "stats/nights.html", context)


@require_safe
def night(request: HttpRequest, key: str, day: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    ledger = ledger_of(league)
    played = games_by_night(ledger.games)
    context = {
        "league": league,
        "actor": actor,
        "day": asked,
        "night": with_recaps(ledger, [(asked, played[asked])])[0] if asked in played else None,
        "before": max((one for one in played if one < asked), default=None),
        "after": min((one for one in played if one > asked), default=None),
    }
    return render(request, "stats/night.html", context)
