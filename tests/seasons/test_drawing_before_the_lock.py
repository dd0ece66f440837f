"""Schedules and draws are worked out while others can still write."""

import pytest
from django.db import connection

from scoring.engine import STANDARD
from seasons.actions import drawing
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from seasons.models import Season
from tests import kit

ROTATING = Season.Format.ROTATING


def before(monkeypatch, name, call):
    real = getattr(drawing, name)
    monkeypatch.setattr(drawing, name, lambda *given: (call(), real(*given))[1])


@pytest.mark.django_db(transaction=True)
def test_neither_a_rotation_nor_a_nights_draw_is_worked_out_in_a_transaction(monkeypatch):
    league, locked = kit.make_league(), []
    for name in ("fit_players", "round_rows", "draw"):
        before(monkeypatch, name, lambda: locked.append(connection.in_atomic_block))
    five = [Team((player.name,)) for player in league.roster[:5]]
    season = open_season(league, "Fall", STANDARD, league.tonight(), five, format=ROTATING)
    assert (season.fixtures.count(), season.byes.count()) == (5, 5)
    drop_in = kit.make_season(league, format=ROTATING, drop_in=True)
    assert len(drawing.draw_tables(drop_in, list(league.roster))) == 2
    assert locked == [False, False, False]


def test_a_draw_is_made_again_if_the_room_changed_while_it_was_worked_out(db, monkeypatch):
    league = kit.make_league()
    season = kit.make_season(league, format=ROTATING, drop_in=True)
    before(monkeypatch, "draw", lambda: Season.objects.update(tables=1))
    assert len(drawing.draw_tables(season, list(league.roster))) == 1
    assert season.byes.count() == 4
