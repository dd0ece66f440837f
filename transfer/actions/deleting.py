"""Deleting a league: out of sight at once, and then a little at a time."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Count
from django.utils import timezone

from common.batch import delete_rows
from common.keys import new_key
from players.live import touch_games, touch_league
from players.models import League
from scoring.actions.moving import make_quick_again
from scoring.models import Game, Keeper
from scoring.results import Status
from seasons.models import Calendar, Fixture, Playoff
from tournaments.models import Tournament
from transfer.actions.turns import HiddenLeague, TakenOver, in_turns

ABANDONED_AFTER = timedelta(minutes=5)
_ROWS_PER_GAME = 6  # besides its revisions: itself, its seats and its place in a season


def hide(hidden: HiddenLeague) -> None:
    """Closes the league and ends everything that leads into it, so that its pages are all 404."""
    league, now = hidden.league, timezone.now()
    with hidden.turn():
        touch_league(league.pk)  # wakes open pages
        touch_games(league=league, status=Status.IN_PLAY)
        League.objects.filter(pk=league.pk).update(closed=True, key=new_key())
        league.organisers.active().update(removed_at=now)
        league.claims.all().delete()
        league.links.all().delete()
        Keeper.objects.current().filter(game__league=league).update(ended_at=now)
        Calendar.objects.filter(league=league).delete()
        Tournament.objects.filter(season__league=league).delete()


def remove(hidden: HiddenLeague) -> None:
    """Deletes a hidden league. It can be stopped after any turn, and run again."""
    league = hidden.league
    for brought in league.games.exclude(brought_at=None).values_list("pk", flat=True):
        with hidden.turn():
            make_quick_again(league.games.get(pk=brought))
    games = list(league.games.values_list("pk").annotate(Count("revisions")).order_by("pk"))
    for ids in in_turns((pk, revisions + _ROWS_PER_GAME) for pk, revisions in games):
        with hidden.turn():
            delete_rows(Game, ids)
    for season in league.seasons.all():
        with hidden.turn():
            Playoff.objects.filter(season=season).delete()  # its rulings hold on to matches
        matches = list(season.fixtures.values_list("pk", flat=True))
        for ids in in_turns((pk, 1) for pk in matches):
            with hidden.turn():
                delete_rows(Fixture, ids)
        with hidden.turn():
            season.delete()
    with hidden.turn():
        League.objects.filter(pk=league.pk).delete()


def remove_abandoned() -> None:
    """Finishes the deletes, and removes the imports, that a crash interrupted."""
    for league in League.objects.filter(hidden_at__lt=timezone.now() - ABANDONED_AFTER):
        with suppress(TakenOver):
            remove(HiddenLeague(league))
