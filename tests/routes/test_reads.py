"""A GET writes nothing, at any route of the table, for any role."""

import re
from contextlib import contextmanager
from html import unescape
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from players.models import Link
from seasons.actions.playoffs import advance, confirm_seeds, plan_playoffs
from seasons.models import Calendar, SeasonGame
from tests import kit
from tests.routes.test_routes import ROUTES
from tests.routes.world import World

READS = re.compile(r"[\s(]*(SELECT|SET|SAVEPOINT|RELEASE|ROLLBACK)\b")
FRAGMENTS = re.compile(r'hx-get="(/[^"]*)"')


@contextmanager
def writes():
    """Collects the statements that are not reads."""
    found = []

    def note(execute, sql, *arguments):
        if not READS.match(sql):
            found.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield found


def tempting_world():
    """A page could find work here: a bracket and a reseated game are behind, and no link exists."""
    world = World()
    plan_playoffs(world.season, 2, starts_at=timezone.now())
    confirm_seeds(world.season, [world.home.pk, world.away.pk], [1])
    reseated = kit.season_game(world.home, world.away, (500, 300), reseated=True)
    SeasonGame.objects.filter(game=reseated).update(home=world.away, away=world.home)
    world.season.fixtures.all().delete()
    Link.objects.all().delete()
    Calendar.objects.all().delete()
    return world


def open_page(client, url):
    """Gets the page, and each fragment that it would fetch. The client keeps its old cookies."""
    cookies = dict(client.cookies)
    response = client.get(url)
    for fragment in set(FRAGMENTS.findall(response.getvalue().decode(errors="ignore"))):
        client.get(unescape(fragment), headers={"HX-Request": "true"})
    client.cookies.clear()
    client.cookies.update(cookies)


@pytest.fixture(scope="module")
def new_world(build_once):
    return build_once(tempting_world)


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_no_get_writes(db, new_world, route):
    world = new_world()
    url = reverse(route.name, args=route.address(world))
    for role, client in world.phones.items():
        with writes() as found:
            open_page(client, url)
        assert found == [], role


def test_the_standings_command_writes_nothing(db, new_world):
    world = new_world()
    with writes() as found:
        call_command("standings", league=world.league.key, season="Winter", stdout=StringIO())
    assert found == []


def test_the_tempting_world_really_is_behind(db, new_world):
    world = new_world()
    with writes() as found:
        advance(world.season)
    assert any(sql.startswith('INSERT INTO "seasons_fixture"') for sql in found)
    assert any(sql.startswith('UPDATE "seasons_seasongame"') for sql in found)
