"""After Mike is merged into Mike B, "Mike" could mean either him or a newcomer."""

import pytest

from scoring.models import Game
from seasons.actions.merges import merge_players
from tests import kit
from tests.kit import words
from tests.seasons.season_kit import scheduled, season_url, seats

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    league = kit.make_league(names=("Ann", "Bea", "Cal", "Mike", "Mike B"))
    merge_players(*kit.players_of(league, "Mike", "Mike B"))
    league.which = f"which_{league.players.get(name='Mike').pk}"
    return league


def mikes(league):
    return sorted(league.roster.filter(name__istartswith="Mike").values_list("name", flat=True))


@pytest.mark.parametrize(("answer", "roster"), [("kept", ["Mike B"]), ("new", ["Mike B", "mike"])])
def test_the_roster_asks(league, answer, roster):
    olga, url, sent = (
        kit.organiser_of(league),
        kit.at("players_add", league),
        {"names": "Ivy\nmike"},
    )
    assert "Which mike is this? Mike B A new player called mike" in words(olga.post(url, sent))
    assert not league.players.filter(name="Ivy").exists()
    for _ in range(2):
        assert olga.post(url, sent | {league.which: answer}).status_code == 302
    assert mikes(league) == roster


@pytest.mark.parametrize(("answer", "seated"), [("kept", "Mike B"), ("new", "Mike")])
def test_a_guest_is_asked_about(league, answer, seated):
    url = season_url("season_play", scheduled([], league=league, format="open"))
    ann = kit.phone_of(league.players.get(name="Ann"))
    sent = seats(league, "Ann", "Bea", "Cal", seat_3="guest", guest_3="Mike")
    assert "Which Mike is this?" in words(ann.post(url, sent))
    assert not Game.objects.exists()
    for _ in range(2):
        ann.post(url, sent | {league.which: answer})
    assert Game.objects.get().names[3] == seated


def test_any_other_form_refuses_to_guess(league):
    season = scheduled([], league=league, format="open")
    sent = {"first": "Ann", "second": "Mike"}
    page = kit.organiser_of(league).post(season_url("season_teams", season), sent)
    assert "Which Mike? An earlier one was merged into Mike B" in words(page)
    assert not season.entrants.exists()
