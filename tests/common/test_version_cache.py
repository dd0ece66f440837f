from common.version_cache import cached_for_version


def test_a_value_is_worked_out_once_for_each_version_of_its_key():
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
