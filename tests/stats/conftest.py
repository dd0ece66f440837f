import pytest

from tests.stats.small_league import SmallLeague


@pytest.fixture
def small(db):
    return SmallLeague()
