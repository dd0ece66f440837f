"""Every route as every role. Each `*_routes.py` beside this file holds a part of the table."""

from importlib import import_module
from pathlib import Path

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from tests.routes.world import MEMBERS, OUTSIDER, WATCHER, World

ROUTES = [
    route
    for file in sorted(Path(__file__).parent.glob("*_routes.py"))
    if file.stem != "test_routes"
    for route in import_module(f"tests.routes.{file.stem}").ROUTES
]


def names_in(resolver):
    for pattern in resolver.url_patterns:
        if hasattr(pattern, "url_patterns"):
            yield from names_in(pattern)
        else:
            yield pattern.name


def answer(client, method, url, data):
    """Nothing that the request does is kept, so each role meets the same world."""
    cookies = dict(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(url, data if method == "post" else None)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    if response.status_code == 302 and response.url.startswith(reverse("sign_in") + "?"):
        return 404
    return response.status_code


@pytest.fixture(scope="module")
def new_world(build_once):
    return build_once(World)


def test_the_table_names_every_route():
    assert {route.name for route in ROUTES} == set(names_in(get_resolver()))


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_each_role_gets_what_it_should(db, new_world, route):
    world = new_world()
    url = reverse(route.name, args=route.address(world))
    for closed in (False, True):
        world.league.closed = closed
        world.league.save(update_fields=["closed"])
        allowed = route.allowed & MEMBERS if closed and route.private else route.allowed
        for role, client in world.phones.items():
            for method in route.methods:
                status = answer(client, method, url, route.data)
                case = f"{method} as {role}, league {'closed' if closed else 'open'}"
                if role in allowed:
                    assert status in (200, 204, 302, 303, 409, 422), case
                else:
                    outside = role in (WATCHER, OUTSIDER) and not route.quick
                    assert status in ((404,) if outside else (403, 404)), case
