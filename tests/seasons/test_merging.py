import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from players.access import HOST
from players.models import Claim
from scoring.models import Game, Revision
from scoring.results import Result
from seasons.actions.games import start_open_game
from seasons.actions.merges import merge_players
from tests import kit
from tests.seasons.season_kit import records, scheduled

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    return kit.make_league(names=(*kit.NAMES, "Annie", "Anne"))


def beat(season, *names):
    players = kit.players_of(season.league, *names)
    return start_open_game(season, players, by=HOST, result=Result.final_score(500, 300))


def test_a_duplicates_games_team_and_phone_go_to_the_name_that_is_kept(league):
    season = kit.make_season(league)
    beat(season, "Ann", "Bea", "Cal", "Dee")
    game = beat(season, "Cal", "Bea", "Annie", "Dee")
    ann, annie = kit.players_of(league, "Ann", "Annie")
    kit.phone_of(annie)
    olga = kit.organiser_of(league, player=annie)
    history = list(Revision.objects.values())

    url, who = reverse("player_merge", args=[league.key]), {"duplicate": annie.pk, "kept": ann.pk}
    assert "Their 1 game," in olga.post(url, who).text
    assert season.entrants.count() == 3
    olga.post(url, who | {"confirmed": ""})

    now = Game.objects.get(pk=game.pk)
    assert records(season) == {"Ann & Cal": (2, 0, 0), "Bea & Dee": (0, 2, 0)}
    assert (now.names, now.version > game.version) == (["Cal", "Bea", "Ann", "Dee"], True)
    assert Claim.objects.get().player == league.organisers.get().player == ann
    assert list(Revision.objects.values()) == history


def test_a_chain_of_merges_leads_straight_to_the_last_name(league):
    ann, annie, anne = kit.players_of(league, "Ann", "Annie", "Anne")
    merge_players(anne, annie)
    merge_players(annie, ann)
    assert set(ann.duplicates.all()) == {annie, anne}
    with pytest.raises(ValidationError, match="just been merged"):
        merge_players(ann, annie)


def test_two_who_sat_in_one_game_are_two_people(league):
    kit.league_game(league, names=("Ann", "Annie", "Cal", "Dee"))
    with pytest.raises(ValidationError, match="both sat in"):
        merge_players(*kit.players_of(league, "Annie", "Ann"))


@pytest.mark.parametrize(("other", "why"), [("Cal", "are partners"), ("Bea", "share a table")])
def test_nobody_is_left_to_play_with_or_against_themselves(other, why):
    league = scheduled().league
    with pytest.raises(ValidationError, match=why):
        merge_players(*kit.players_of(league, other, "Ann"))
