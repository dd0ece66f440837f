from django.db import transaction

from common.version_cache import cached_for_version


def test_a_value_is_worked_out_once_for_each_version_of_its_key(transactional_db):
    asked = [("a", 1), ("a", 1), ("b", 1), ("a", 2), ("a", 2), ("b", 1)]
    fresh = iter(range(9))
    assert [cached_for_version(key, version, lambda: next(fresh)) for key, version in asked] == [
        0,
        0,
        1,
        2,
        2,
        1,
    ]


def test_a_value_from_a_transaction_that_rolls_back_is_not_kept(transactional_db):
    with transaction.atomic():
        assert cached_for_version("standings", 2, lambda: "rolled back") == "rolled back"
        transaction.set_rollback(True)
    assert cached_for_version("standings", 2, lambda: "committed") == "committed"
