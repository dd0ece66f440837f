from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db.models.functions import Length

from players.models import League, Player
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


def test_a_prepared_query_gives_models_with_their_relations(db, django_assert_num_queries):
    league = kit.make_league("Aces")
    player = league.players.create(name="Ann", retired=True)

    @Prepared
    def since(moment):
        players = Player.objects.filter(retired=True, league__created_at__gte=moment)
        return players.select_related("league").annotate(letters=Length("name"))

    with django_assert_num_queries(1):
        (found,) = since(league.created_at.astimezone(ZoneInfo("Asia/Tokyo")))
        assert (found, found.retired, found.letters) == (player, True, 3)
        assert (found.league.name, found.league.created_at) == ("Aces", league.created_at)
    assert since(league.created_at + timedelta(microseconds=1)) == []
