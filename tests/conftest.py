import pytest
from hypothesis import HealthCheck, settings

from common.version_cache import clear_version_cache

pytest_plugins = ["tests.browsers", "tests.servers"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _nothing_kept():
    clear_version_cache()
