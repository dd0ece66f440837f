"""Input that no page would send, at every route of the table."""

import pytest
from django.db import connection
from django.urls import reverse

from common.fields import NameField
from players.roster import names_in, parse_roster
from tests.routes.test_routes import ROUTES
from tests.routes.world import KEEPER, ORGANISER, World

# Hidden fields and buttons, which views tend to read before any form has checked them.
FIELDS = "request_key seen shown hand follows next player claim results confirm lineup number"


@pytest.fixture(scope="module")
def new_world(build_once):
    return build_once(World)


def refuse_nul(execute, sql, params, *more):
    """As PostgreSQL does."""
    assert not any("\0" in value for value in params or () if isinstance(value, str)), sql
    return execute(sql, params, *more)


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_long_query_string_or_a_nul_is_no_server_error(db, new_world, route):
    world = new_world()
    url = reverse(route.name, args=route.address(world))
    client = world.phones[KEEPER if KEEPER in route.allowed else ORGANISER]
    if "get" in route.methods:
        assert client.get(url, {"from": "x" * 3000}).status_code < 500
    if "post" in route.methods:
        with connection.execute_wrapper(refuse_nul):
            form = route.data | dict.fromkeys(FIELDS.split(), "abcdefgh\0")
            assert client.post(url, form).status_code < 500


def test_control_characters_are_dropped_from_names():
    assert NameField().clean("\x07Ann\x1b \x9b\tLee 👩‍👧") == "Ann Lee 👩‍👧"
    lines = parse_roster("Ac\x01es: An\x7fn & Cal\x02\n\x03")
    assert (lines[0].team_name, names_in(lines)) == ("Aces", ["Ann", "Cal"])
