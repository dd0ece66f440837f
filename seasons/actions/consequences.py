"""What follows from a result or a seat: which teams a game counts for, and the playoff bracket.

The write that causes these finishes them in its own transaction, so no page has to.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from players.live import reload_version_on_commit, touch_league
from players.models import League
from scoring.models import Game
from scoring.results import Status
from seasons.actions.bracket import update_bracket
from seasons.actions.pairs import follow_seats
from seasons.actions.settling import settle
from seasons.models import Fixture, Playoff, Season
from seasons.queries.playoffs import Bracket

# Ids of the seasons that an `advancing_afterward` block will advance when it ends.
_postponed: ContextVar[frozenset[int]] = ContextVar("postponed", default=frozenset())


def advance(season: Season) -> None:
    """Brings reseated games, seeds and playoff matches up to date. If they are, it only reads."""
    follow_seats(season)
    bracket = _running_bracket(season)
    if bracket and bracket.out_of_date:
        with transaction.atomic():
            touch_league(season.league_id)
            read_at = bracket.playoff.season.league.version
            if not League.objects.filter(pk=season.league_id, version=read_at + 1).exists():
                bracket = _running_bracket(season)  # another write came before the lock
            if bracket:
                update_bracket(bracket)
    reload_version_on_commit(season.league)


def advance_all(seasons: QuerySet[Season]) -> None:
    for season in seasons.select_related("league"):
        advance(season)


def on_results_changed(games: QuerySet[Game], **kwargs: object) -> None:
    """Receives `scoring.signals.results_changed`."""
    seasons = Season.objects.filter(pk__in=games.values("in_season__season"))
    abandoned = games.filter(status=Status.ABANDONED)
    revived = Fixture.objects.filter(played__game__in=abandoned)
    seasons = seasons.exclude(pk__in=_postponed.get()).select_related("league")
    for season in seasons.annotate(revives=Exists(revived.filter(season=OuterRef("pk")))):
        if season.revives and not season.is_event:  # type: ignore[attr-defined]
            settle(season, revived.filter(season=season).distinct())
        advance(season)


def is_being_changed(season: Season) -> bool:
    """Whether a longer write is under way, which will advance the season when it ends."""
    return season.pk in _postponed.get()


@contextmanager
def advancing_afterward(season: Season) -> Iterator[None]:
    """Advances the season once, when the outermost such block ends.

    A write of several steps, such as a forfeit that replaces an empty game, must not have its
    match taken out of the bracket between two of them.
    """
    token = _postponed.set(_postponed.get() | {season.pk})
    try:
        yield
    finally:
        _postponed.reset(token)
    if not is_being_changed(season):
        advance(season)


def _running_bracket(season: Season) -> Bracket | None:
    """Reloads the bracket. There is none before the seeds are confirmed or after closing."""
    playoffs = Playoff.objects.filter(season=season, season__closed_at=None)
    playoff = playoffs.exclude(confirmed_at=None).select_related("season__league").first()
    return Bracket(playoff) if playoff else None
