"""The page of a player, a partnership or a team, and the breakdowns of its stats."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from players.access import league_to_read
from players.models import League
from seasons.models import Season
from stats import measures
from stats.breakdowns import GAME_LISTS, counted_hands, counted_outings
from stats.charts.people import bid_chart, rating_chart
from stats.games import Kind, Record, Subject, slug_of
from stats.ledger import Ledger, ledger_of

T = TypeVar("T")

GAMES_A_PAGE = 20


@require_safe
def player(request: HttpRequest, key: str, player_id: int) -> HttpResponse:
    return _page(request, key, "player", player_id)


@require_safe
def partnership(request: HttpRequest, key: str, first: int, second: int) -> HttpResponse:
    return _page(request, key, "pair", first, second)


@require_safe
def team(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    return _page(request, key, "team", entrant_id)


@require_safe
def breakdown(request: HttpRequest, key: str, who: str, figure: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    ledger, season = ledger_of(league), requested_season(request, league)
    subject = _subject_or_404(ledger, who)
    against = _subject_or_404(ledger, request.GET["against"]) if "against" in request.GET else None
    record = ledger.record(subject, season.pk if season else None, against)
    context: dict[str, Any] = {"league": league, "actor": actor, "season": season}
    context |= {"who": subject, "against": against}
    if figure in GAME_LISTS:
        title, pick = GAME_LISTS[figure]
        page = _latest_first(request, pick(record))
        context |= {"title": title, "page": page, "record": Record(pick(record)), "outings": page}
    elif figure == "rating":
        moves = _latest_first(request, ledger.ratings.history(subject.rated_as))
        context |= {"title": "Rating", "page": moves, "moves": moves}
        context |= {"rating": ledger.ratings.of(subject.rated_as), "season": None, "against": None}
    elif measured := measures.STATS.get(figure):
        page = _latest_first(request, counted_outings(ledger, measured, record.outings))
        context |= {"title": measured.title, "page": page, "hands": counted_hands(measured, page)}
        context["reading"] = ledger.tally(record.outings).read(measured)
    else:
        raise Http404
    return render(request, "stats/breakdown.html", context)


def requested_season(request: HttpRequest, league: League) -> Season | None:
    """The season named by `?season=`, or None for all time."""
    if not (asked := request.GET.get("season")):
        return None
    for season in league.seasons.all():
        if str(season.pk) == asked:
            return season
    raise Http404


def _latest_first(request: HttpRequest, rows: Sequence[T]) -> Sequence[T]:
    """The requested page of the rows, latest first."""
    return Paginator(rows[::-1], GAMES_A_PAGE).get_page(request.GET.get("page"))


def _subject_or_404(ledger: Ledger, slug: str) -> Subject:
    if who := ledger.roster.find(slug):
        return who
    raise Http404


def _page(request: HttpRequest, key: str, kind: Kind, *ids: int) -> HttpResponse:
    league, actor = league_to_read(request, key)
    ledger, season = ledger_of(league), requested_season(request, league)
    who = _subject_or_404(ledger, slug_of(kind, *ids))
    ever = ledger.record(who)
    record = ledger.record(who, season.pk) if season else ever
    tally = ledger.tally(record.outings)
    rating = ledger.ratings.of(who.rated_as)
    played_in = {outing.game.season_id for outing in ever.outings} | {season.pk if season else None}
    own_books = (
        tally.books_by_bid(measures.OWN_BID, measures.OWN_BOOKS) if who.kind == "player" else {}
    )
    context = {
        "league": league,
        "actor": actor,
        "season": season,
        "seasons": [one for one in league.seasons.order_by("-first_night") if one.pk in played_in],
        "who": who,
        "entrant_id": ledger.roster.latest_entrant(who),
        "members": [ledger.roster.find(slug) for slug in who.rated_as if not who.rated_alone],
        "record": record,
        "latest": record.latest,
        "rating": rating,
        "summary": f"{record} {f'in {season}' if season else 'all time'}, rated {rating.points}"
        f"{' (provisional)' * rating.provisional}. {league}.",
        "rating_chart": rating_chart(ledger.ratings.history(who.rated_as)),
        "has_hands": bool(tally),
        "groups": {
            title: [
                tally.read(one) for one in group if who.kind == "player" or one not in measures.OWN
            ]
            for title, group in measures.GROUPS.items()
        },
        "own_chart": bid_chart(own_books),
        "side_chart": bid_chart(tally.books_by_bid(measures.BID, measures.BOOKS_TAKEN)),
        "partners": [
            (pair, _partner(ledger, who, pair), theirs)
            for pair, theirs in (record.with_each_partner() if who.kind != "pair" else ())
        ],
        "opponents": record.against_each(who.kind),
    }
    return render(request, "stats/figures.html", context)


def _partner(ledger: Ledger, who: Subject, pair: Subject) -> str:
    """The other player's name or, on a team's page, both."""
    others = [pk for pk in pair.ids if who.kind == "team" or pk not in who.ids]
    return " & ".join(ledger.roster.players[pk].name for pk in others)
