from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from common.views import form_page
from common.words import some
from players.access import league_to_read
from stats import measures
from stats.forms import RivalryForm
from stats.games import Subject
from stats.ledger import Ledger, ledger_of
from stats.views.people import requested_season
from stats.words import bidi_isolated

COMPARED = (
    *(measures.MADE, measures.SETS_DEALT, measures.EXACT),
    *(measures.BAGS, measures.BAG_COST, measures.ALL_NILS),
)


@require_safe
def rivalry(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    ledger, season = ledger_of(league), requested_season(request, league)
    asked = {field: slug for field in RivalryForm.base_fields if (slug := request.GET.get(field))}
    form = RivalryForm(ledger.roster, asked)
    context: dict[str, object] = {"league": league, "actor": actor, "season": season}
    if not form.is_valid():
        return form_page(request, "stats/rivals.html", form, **context)
    who, against = form.rivals
    met_in = {one.game.season_id for one in ledger.record(who, None, against).outings}
    context |= _head_to_head(ledger, who, against, season.pk if season else None)
    context["seasons"] = [
        one for one in league.seasons.order_by("-first_night") if one.pk in met_in or one == season
    ]
    return form_page(request, "stats/rivalry.html", form, **context)


def _head_to_head(
    ledger: Ledger, who: Subject, against: Subject, season_id: int | None
) -> dict[str, Any]:
    corners = (who, against), (against, who)
    ours, theirs = records = [ledger.record(one, season_id, other) for one, other in corners]
    tallies = [ledger.tally(record.outings) for record in records]
    ratings = [ledger.ratings.of(one.rated_as) for one in (who, against)]
    apart = set(who.rated_as).isdisjoint(against.rated_as)
    pair = who.kind == against.kind == "player" and ledger.roster.pair(*who.ids, *against.ids)

    leader, record = (who, ours) if ours.wins >= theirs.wins else (against, theirs)
    if not record.games:
        verdict = "They have not met yet, so it is all talk."
    elif record.wins == record.losses:
        verdict = f"Dead even after {some(record.games, 'game')}. Somebody deal."
    else:
        verdict = f"Bragging rights: {bidi_isolated(leader.name)}, {record}."
    return {
        "who": who,
        "against": against,
        "title": f"{bidi_isolated(who.name)} vs. {bidi_isolated(against.name)}",
        "verdict": verdict,
        "record": ours,
        "latest": ours.latest,
        "corners": [(*corners[n], records[n], ratings[n]) for n in (0, 1)],
        "compared": [
            (stat, [(*corners[n], tallies[n].read(stat)) for n in (0, 1)])
            for stat in (COMPARED if any(tallies) else ())
        ],
        "chance": ledger.ratings.chance(who.rated_as, against.rated_as) if apart else None,
        "rated": all(rating.games for rating in ratings),
        "pair": pair,
        "together": pair and ledger.record(pair, season_id),
    }
