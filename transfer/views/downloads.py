import json
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from players.access import league_to_run
from scoring.access import visible_game
from transfer.exports import games
from transfer.exports.spreadsheets import write_csv, write_workbook
from transfer.exports.tables import TABLES, Scope
from transfer.league_file.writing import write_league
from transfer.queries.consistent_read import consistent_read

# Given outright, because Windows guesses types from whatever programs it has installed.
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_IN_MEMORY = 2**20


@require_safe
def table(request: HttpRequest, key: str, name: str) -> FileResponse:
    scope = _scope(request, key)
    if name not in TABLES:
        raise Http404
    title = f"{scope.league} {scope.season or ''} {name}"
    return _download(title, "csv", lambda file: write_csv(TABLES[name](scope), file))


@require_safe
def workbook(request: HttpRequest, key: str) -> FileResponse:
    scope = _scope(request, key)
    tables = {name: rows(scope) for name, rows in TABLES.items()}
    title = f"{scope.league} {scope.season or ''}"
    return _download(title, "xlsx", lambda file: write_workbook(tables, file))


@require_safe
def league_file(request: HttpRequest, key: str) -> FileResponse:
    league, _ = league_to_run(request, key)
    title = f"{league} {timezone.localdate()}"
    return _download(title, "json", lambda file: write_league(league, file))


@require_safe
def game_file(request: HttpRequest, key: str) -> FileResponse:
    game = visible_game(request, key)
    text = json.dumps(games.game_file(game), ensure_ascii=False) + "\n"
    title = f"{timezone.localdate(game.played_at)} {game}"
    return _download(title, "json", lambda file: file.write(text.encode()))


def _scope(request: HttpRequest, key: str) -> Scope:
    league, _ = league_to_run(request, key)
    asked = request.GET.get("season", "")
    if asked and not (asked.isdecimal() and len(asked) < 19):
        raise Http404
    season = get_object_or_404(league.seasons, pk=int(asked)) if asked else None
    return Scope(league, season)


def _download(title: str, kind: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    """Written whole before it is sent, so that a slow phone holds no transaction open."""
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (the response closes it)
    with consistent_read():
        write(file)
    file.seek(0)
    name = f"spades-{slugify(title, allow_unicode=True)[:70]}".rstrip("-")
    return FileResponse(
        file, as_attachment=True, filename=f"{name}.{kind}", content_type=_TYPES[kind]
    )
