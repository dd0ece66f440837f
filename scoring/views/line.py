"""Who's got next: a table's page, and the buttons that run its line."""

from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from common.views import form_page, posted, refusal_shown, refusals_to, require_get_or_post
from players.access import Actor
from players.phones import enrol_phone, note_visit, phone_id, set_phone_cookie
from scoring.access import actor_for_game, game_to_keep, game_to_watch
from scoring.actions import tables
from scoring.forms.sharing import MoveForm, PairForm
from scoring.models import Table, WaitingPair
from scoring.queries.tables import Line, Night, game_after
from scoring.scorecard.summary import summary_of


class Place(NamedTuple):
    """A row of the line, with the ids of its neighbors. A removed pair has no number."""

    pair: WaitingPair
    number: int | None = None
    ahead: int | None = None
    behind: int | None = None


def line_to_watch(request: HttpRequest, key: str) -> tuple[Line, Actor]:
    """Whoever keeps the score of a table's latest game runs its line."""
    table = get_object_or_404(Table.objects.exclude(games=None), key=key)
    line = Line.of(table)
    return line, actor_for_game(request, line.game)


@require_get_or_post
def game_line(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = (game_to_keep if request.method == "POST" else game_to_watch)(request, key)
    if game.table:
        return redirect(game.table)
    if not game.league_id and (rematch := game_after(game)):
        return redirect("game_line", rematch.key)
    if request.method == "POST":
        with refusal_shown(request):
            return redirect(tables.open_table(game))
    return render(request, "scoring/no_line.html", {"game": game, "actor": actor})


@require_get_or_post
def table_page(request: HttpRequest, key: str) -> HttpResponse:
    line, actor = line_to_watch(request, key)
    set_phone_cookie(request)
    form = PairForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            tables.join_line(
                line.table,
                form.names,
                phone_id=None if actor.keeps else enrol_phone(request),
                request_key=form.cleaned_data["request_key"],
            )
            return redirect(line.table)
    note_visit(request, line.game.key)
    return form_page(request, "scoring/line.html", form, **_context(request, line, actor))


@require_safe
def table_news(request: HttpRequest, key: str) -> HttpResponse:
    """The page again, for htmx to take its regions from."""
    context = _context(request, *line_to_watch(request, key))
    return render(request, "scoring/line.html", context | {"form": PairForm()})


@require_POST
def move(request: HttpRequest, key: str, pair_id: int) -> HttpResponse:
    line, actor = line_to_watch(request, key)
    pair = get_object_or_404(line.table.pairs, pk=pair_id)
    if not actor.keeps:
        raise PermissionDenied("Only the scorekeeper can change the order of the line.")
    form = MoveForm(request.POST)
    up, down = (form.cleaned_data[way] if form.is_valid() else None for way in ("up", "down"))
    with refusal_shown(request):
        tables.move_pair(pair, past=up or down or 0, up=bool(up))
    return redirect(line.table)


@require_POST
def leave(request: HttpRequest, key: str, pair_id: int) -> HttpResponse:
    pair = _pair_to_remove(request, key, pair_id)
    tables.leave_line(pair)
    return redirect(pair.table)


@require_POST
def put_back(request: HttpRequest, key: str, pair_id: int) -> HttpResponse:
    pair = _pair_to_remove(request, key, pair_id)
    with refusal_shown(request):
        tables.put_back(pair)
    return redirect(pair.table)


@require_POST
def next_game(request: HttpRequest, key: str) -> HttpResponse:
    game, _ = game_to_keep(request, key)
    if game.table is None:
        raise Http404
    short = "short" in request.POST
    with refusal_shown(request):
        lineup = request.POST.get("short" if short else "lineup", "")
        return redirect(tables.start_next_game(request, game, lineup, short=short))
    return redirect(game.table)


def _pair_to_remove(request: HttpRequest, key: str, pair_id: int) -> WaitingPair:
    line, actor = line_to_watch(request, key)
    pair = get_object_or_404(line.table.pairs, pk=pair_id)
    if not _may_remove(request, actor, pair):
        raise PermissionDenied("Only the scorekeeper, or the phone that added a pair, removes it.")
    return pair


def _may_remove(request: HttpRequest, actor: Actor, pair: WaitingPair) -> bool:
    return actor.keeps or bool(pair.phone_id and pair.phone_id == phone_id(request))


def _places(request: HttpRequest, line: Line, actor: Actor) -> list[Place]:
    """The line, with the removed pairs that this phone may put back where they stood."""
    ids = [None, *(pair.pk for pair in line.pairs), None]
    places = [Place(pair, n, ids[n - 1], ids[n + 1]) for n, pair in enumerate(line.pairs, 1)]
    places += [Place(pair) for pair in line.removed if _may_remove(request, actor, pair)]
    return sorted(places, key=lambda row: row.pair.place or row.pair.removed_from or 0)


def _context(request: HttpRequest, line: Line, actor: Actor) -> dict[str, Any]:
    night = Night(line.table)
    return {
        "table": line.table,
        "game": line.game,
        "actor": actor,
        "line": line,
        "places": _places(request, line, actor),
        "phone": phone_id(request),
        "night": night,
        "got_up": line.free_pairs(night.games[-2:]) if actor.keeps else [],
        "scorecard": summary_of(line.game),
    }
