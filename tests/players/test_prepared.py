from players.models import League
from players.prepared import Prepared, save_fields
from tests import kit


def test_a_prepared_query_answers_as_the_query_would(db):
    def query(version, name):
        leagues = League.objects.filter(name=name, version__gte=version, time_zone="UTC")
        return leagues.values_list("pk", "closed", "created_at")

    for name in ("Aces", "O'Neil’s 100%", "Deuces"):
        kit.make_league(name, version=3)
    prepared = Prepared(query)
    for arguments, count in (((3, "Aces"), 1), ((0, "O'Neil’s 100%"), 1), ((4, "Aces"), 0)):
        assert list(map(tuple, prepared(*arguments))) == list(query(*arguments))
        assert len(prepared(*arguments)) == count


def test_fields_are_saved_only_over_the_expected_version(db):
    league = kit.make_league("Aces")
    league.name, league.closed = "Deuces", True
    assert not save_fields(league, ["name"], version=1)
    assert save_fields(league, ["closed"], version=0)
    assert League.objects.values_list("name", "closed").get() == ("Aces", True)
