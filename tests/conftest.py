from copy import deepcopy

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings

from common.version_cache import clear_version_cache

pytest_plugins = ["tests.browsers", "tests.servers", "tests.webkit"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    fixtures = {"db", "transactional_db", "live_server", "django_db_setup"}
    if item.get_closest_marker("django_db") or fixtures & set(item.fixturenames):
        item.add_marker(pytest.mark.database)


@pytest.fixture(scope="module")
def build_once(django_db_setup, django_db_blocker):
    """Like Django's `setUpTestData`: rows that a module's `db` tests share, and each rolls back.

    Call `build_once(make)` in a module-scoped fixture. It returns a function that gives each test
    its own copy of what `make` returned.
    """

    def build_once(make):
        made = make()
        return lambda: deepcopy(made)

    with django_db_blocker.unblock(), transaction.atomic():
        yield build_once
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def _empty_version_cache():
    clear_version_cache()
