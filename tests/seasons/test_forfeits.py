import pytest
from django.core.exceptions import ValidationError

from players.access import HOST
from scoring.models import Game
from scoring.results import Result
from seasons.actions.forfeits import claim_forfeit, confirm_forfeit, forfeit, reverse_forfeit
from seasons.actions.games import record_fixture, start_fixture
from seasons.queries.standings import standings
from tests import kit
from tests.seasons.season_kit import (
    TEAMS,
    fixture_url,
    meeting,
    phone,
    records,
    scheduled,
    season_url,
)

pytestmark = pytest.mark.django_db

NOTHING_PLAYED = {"Aces": (0, 0, 0), "Books": (0, 0, 0)}


@pytest.fixture
def fixture():
    """Three games, with Aces (Ann & Cal) at home to Books (Bea & Dee)."""
    return scheduled(TEAMS[:2], fixture_games=3).fixtures.get()


@pytest.fixture
def olga(fixture):
    return kit.organiser_of(fixture.season.league)


def test_a_claim_counts_once_an_organiser_confirms_it(fixture, olga):
    season, ann = fixture.season, phone(fixture.season, "Ann")
    record_fixture(fixture, Result.final_score(200, 500), by=HOST)
    for _ in range(2):
        ann.post(fixture_url("fixture_forfeit", fixture), {"winner": 0, "note": "They left."})
    assert records(season)["Aces"] == (0, 1, 0)
    assert "1 forfeit to confirm" in olga.get(season_url("season_next", season)).text

    confirm = fixture_url("forfeit_confirm", fixture, fixture.forfeit_claims.get().pk)
    assert [olga.post(confirm).status_code for _ in range(2)] == [302, 302]
    aces = standings(season).rows[0].record
    assert (aces.wins, aces.forfeit_wins, aces.points_for, aces.average_margin) == (2, 2, 200, -300)


def test_a_double_forfeit_is_three_losses_each(fixture, olga):
    for _ in range(2):
        assert (
            olga.post(fixture_url("fixture_forfeit", fixture), {"winner": "neither"}).status_code
            == 302
        )
    assert records(fixture.season) == {"Aces": (0, 3, 0), "Books": (0, 3, 0)}


def test_a_reversed_forfeit_stays_on_record_and_the_games_can_be_played(fixture, olga):
    forfeit(fixture, 1, by=olga.actor)
    page = olga.post(fixture_url("forfeit_reverse", fixture), follow=True)
    assert "Reversed by <bdi>Olga" in page.text
    assert records(fixture.season) == NOTHING_PLAYED
    assert start_fixture(fixture, by=HOST).in_season.number == 1
    assert Game.objects.filter(status="abandoned").count() == 3


def test_latecomers_play_and_the_claim_falls_away(fixture, olga):
    claim = claim_forfeit(fixture, 0, by=phone(fixture.season, "Ann").actor)
    start_fixture(fixture, by=HOST)
    assert olga.post(fixture_url("forfeit_confirm", fixture, claim.pk)).status_code == 409
    assert records(fixture.season) == NOTHING_PLAYED


def test_a_claim_is_withdrawn_by_its_author_or_turned_down_by_an_organiser(fixture, olga):
    ann = phone(fixture.season, "Ann")
    for who in (ann, olga):
        who.post(fixture_url("forfeit_drop", fixture, claim_forfeit(fixture, 0, by=ann.actor).pk))
    assert [claim.state for claim in fixture.forfeit_claims.all()] == ["withdrawn", "refused"]


def test_a_game_started_while_waiting_is_forfeited_too_but_not_one_with_a_hand(fixture, olga):
    kit.play(start_fixture(fixture, by=HOST), kit.hand([4, 3, 3, 2], 8))
    with pytest.raises(ValidationError, match="being played"):
        claim_forfeit(fixture, 0, by=HOST)

    other = scheduled(TEAMS[:2]).fixtures.get()
    start_fixture(other, by=HOST)
    confirm_forfeit(claim_forfeit(other, 0, by=HOST), by=HOST)
    assert records(other.season)["Aces"] == (1, 0, 0)


def test_an_organiser_who_plays_needs_one_who_does_not_where_there_is_one(fixture, olga):
    league = fixture.season.league
    ann = kit.organiser_of(league, "Ann", league.players.get(name="Ann"))
    ann.post(fixture_url("fixture_forfeit", fixture), {"winner": 0})
    confirm = fixture_url("forfeit_confirm", fixture, fixture.forfeit_claims.get().pk)
    assert ann.post(confirm).status_code == 403
    league.organisers.filter(name="Olga").delete()
    ann.post(confirm)
    assert records(fixture.season)["Aces"] == (3, 0, 0)


def test_players_are_told_that_a_forfeit_was_reversed_and_not_that_a_game_was_abandoned():
    season = scheduled()
    match, olga = meeting(season, "Aces", "Books"), kit.organiser_of(season.league).actor
    forfeit(match, 0, by=olga)
    reverse_forfeit(match, by=olga)
    page = kit.words(phone(season, "Bea").get(season.get_absolute_url()))
    assert "Olga (organizer) reversed the forfeit. No result vs. Aces." in page
