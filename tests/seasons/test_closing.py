import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from seasons.actions.closing import close_season
from tests import kit
from tests.kit import correct_score
from tests.seasons.playoff_kit import Ladder
from tests.seasons.season_kit import scheduled, season_url

pytestmark = pytest.mark.django_db


def test_without_playoffs_the_standings_name_the_champion(client):
    ladder = Ladder()
    close_season(ladder.season)
    assert ladder.season.champion.name == "Aces"
    page = client.get(ladder.league.get_absolute_url()).text
    assert all(words in page for words in ("Champion", "Final standings", "Deuces"))


def test_the_winner_of_the_playoffs_is_champion():
    ladder = Ladder().seed("Aces", "Bags")
    ladder.play("Aces vs. Bags", (100, 500))
    with pytest.raises(ValidationError):
        close_season(ladder.season, ladder.teams["Aces"].pk)
    close_season(ladder.season)
    assert ladder.season.champion.name == "Bags"


def test_the_organiser_chooses_among_teams_level_at_the_top_and_can_reopen():
    ladder = Ladder(3)
    correct_score(ladder.games["Aces", "Cutters"], 300, 500)
    organiser, close = kit.organiser_of(ladder.league), reverse("season_close", args=ladder.address)
    assert organiser.post(close).status_code == 422
    organiser.post(close, {"champion": ladder.teams["Cutters"].pk})
    ladder.season.refresh_from_db()
    assert ladder.season.champion.name == "Cutters"

    organiser.post(reverse("season_reopen", args=ladder.address))
    ladder.season.refresh_from_db()
    assert (ladder.season.closed_at, ladder.season.champion) == (None, None)


def test_a_season_without_a_game_closes_without_a_champion():
    season = kit.make_season(kit.make_league())
    kit.make_entrant(season, "Aces")
    close_season(season)
    assert (bool(season.closed_at), season.champion) == (True, None)


def test_a_closed_season_takes_no_playoffs():
    ladder = Ladder()
    close_season(ladder.season)
    with pytest.raises(ValidationError, match="closed"):
        ladder.seed("Aces", "Bags")


def test_a_correction_after_closing_that_unseats_the_champion_is_pointed_out(client):
    ladder = Ladder()
    close_season(ladder.season)
    assert "corrected since" not in client.get(ladder.season.get_absolute_url()).text
    correct_score(ladder.games["Aces", "Bags"], 300, 500)
    assert "corrected since" in client.get(ladder.season.get_absolute_url()).text


def test_closing_early_counts_the_matches_left():
    season = scheduled()
    page = kit.organiser_of(season.league).get(season_url("season_close", season))
    assert "6 matches have not been played" in page.text
