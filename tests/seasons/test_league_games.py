from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from players.access import HOST
from scoring.actions.games import revise
from scoring.changes import Change, Kind, reseat
from scoring.models import Game, Notice
from scoring.results import Result
from seasons.actions.games import record_fixture, rematch, start_fixture, start_open_game
from seasons.actions.playoffs import advance, confirm_seeds, plan_playoffs
from seasons.actions.teams import Team
from seasons.queries.fixtures import progress
from tests import kit
from tests.seasons.season_kit import (
    TEAMS,
    fixture_url,
    meeting,
    phone,
    records,
    scheduled,
    season_url,
    seats,
    team,
    win,
)

pytestmark = pytest.mark.django_db


def two_teams(**settings):
    """Aces (Ann & Cal) are at home to Books (Bea & Dee)."""
    season = scheduled(TEAMS[:2], **settings)
    return season, season.fixtures.get()


def open_season():
    return kit.make_season(kit.make_league())


def test_a_players_first_page_starts_their_next_fixture_with_the_seats_filled():
    season = scheduled()
    fixture, ann = meeting(season, "Aces", "Deuces"), phone(season, "Ann")
    assert fixture_url("fixture_start", fixture) in ann.get(season.league.get_absolute_url()).text
    ann.post(fixture_url("fixture_start", fixture), {"number": 1})
    game = Game.objects.get()
    assert (game.names, game.side_names) == (["Ann", "Fay", "Cal", "Hal"], ["Aces", "Deuces"])
    assert game.keepers.get().phone_id == ann.phone_id
    assert "Back to your game" in phone(season, "Hal").get(season_url("season_next", season)).text


def test_a_missed_fixture_does_not_hide_tonights():
    season = scheduled(days_away=-7)
    page = phone(season, "Ann").get(season_url("season_next", season))
    tonights = next(one for one in season.fixtures.all()[2:4] if "Aces" in one.side_names)
    assert fixture_url("fixture_start", tonights) in page.text
    assert "Still to play from" in page.text


def test_two_phones_start_one_game_even_if_the_second_taps_after_it_ended():
    season, fixture = two_teams(fixture_games=2)
    ann, bea, url = (
        phone(season, "Ann"),
        phone(season, "Bea"),
        fixture_url("fixture_start", fixture),
    )
    first = ann.post(url, {"number": 1})
    assert bea.post(url, {"number": 1}).url == first.url
    win(Game.objects.get())
    assert bea.post(url, {"number": 1}).url == first.url
    assert Game.objects.get().keepers.get().phone_id == ann.phone_id


def test_an_abandoned_game_is_played_again_and_counts_once():
    season, fixture = two_teams()
    abandoned = start_fixture(fixture, by=HOST)
    revise(abandoned, Change(Kind.ABANDON), by=HOST)
    win(start_fixture(fixture, by=HOST, number=1))
    revise(abandoned, Change(Kind.RESUME), by=HOST)
    win(abandoned)
    assert records(season) == {"Aces": (1, 0, 0), "Books": (0, 1, 0)}


def test_a_guest_sits_in_for_the_team_and_stays_for_its_second_game():
    season, fixture = two_teams(fixture_games=2)
    table = seats(season.league, "Ann", "Bea", "Uncle Ray", "Dee", number=1)
    phone(season, "Ann").post(fixture_url("fixture_seats", fixture), table)
    win(Game.objects.get())
    assert records(season)["Aces"] == (1, 0, 0)
    assert start_fixture(fixture, by=HOST).names == ["Ann", "Bea", "Uncle Ray", "Dee"]


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (("Ann", "Bea", "Ann", "Dee"), "Ann already has a seat"),
        (("Ann", "Bea", "Dee", "Newcomer"), "Dee plays for the other side"),
        (("Ann", "Bea", "", "Dee"), "Type the guest’s name"),
    ],
)
def test_seats_that_cannot_be_are_refused_and_no_guest_is_kept(names, why):
    season, fixture = two_teams()
    page = phone(season, "Ann").post(
        fixture_url("fixture_seats", fixture), seats(season.league, *names)
    )
    assert (page.status_code, why in page.text) == (422, True)
    assert (Game.objects.count(), season.league.players.count()) == (0, 8)


def test_teams_without_players_are_asked_who_is_sitting():
    season = scheduled([Team((), "Aces"), Team((), "Books")])
    fixture, eve = season.fixtures.get(), phone(season, "Eve")
    asks = eve.post(fixture_url("fixture_start", fixture)).url
    assert "Put yourself in a seat" in eve.post(asks, seats(season.league, *kit.NAMES)).text
    eve.post(asks, seats(season.league, "Eve", "Bea", "Cal", "Dee"))
    assert Game.objects.get().side_names == ["Aces", "Books"]


def test_an_organiser_enters_a_score_for_teams_without_players():
    season = scheduled([Team((), "Aces"), Team((), "Books")])
    score = seats(season.league, points_0=310, points_1=505)
    kit.organiser_of(season.league).post(fixture_url("fixture_score", season.fixtures.get()), score)
    assert records(season) == {"Books": (1, 0, 0), "Aces": (0, 1, 0)}


def test_a_paper_draw_counts_once_on_its_own_night_and_the_other_side_is_told():
    season, fixture = two_teams(days_away=-3, fixture_games=2)
    score = seats(season.league, *kit.NAMES, points_0="−40", points_1=-40, number=1)
    ann, url = phone(season, "Ann"), fixture_url("fixture_score", fixture)
    assert [ann.post(url, score).status_code for _ in range(2)] == [302, 302]
    assert phone(season, "Bea").post(url, score | {"points_1": 500}).status_code == 409
    assert records(season) == {"Aces": (0, 0, 1), "Books": (0, 0, 1)}
    assert Game.objects.get().played_at == fixture.starts_at
    assert {notice.player.name for notice in Notice.objects.all()} == {"Bea", "Cal", "Dee"}


def test_a_score_cannot_be_dated_in_the_future():
    season, fixture = two_teams()
    night = season.league.tonight() + timedelta(days=2)
    score = seats(season.league, *kit.NAMES, points_0=1, points_1=2, night=night)
    assert (
        "has not come yet"
        in phone(season, "Ann").post(fixture_url("fixture_score", fixture), score).text
    )


def test_a_paper_score_replaces_a_game_that_was_only_started_but_not_one_with_hands():
    season, fixture = two_teams(fixture_games=2)
    start_fixture(fixture, by=HOST)
    record_fixture(fixture, Result.final_score(500, 200), by=HOST, number=1)
    kit.play(start_fixture(fixture, by=HOST), kit.hand([4, 3, 3, 2], 8))
    with pytest.raises(ValidationError, match="already has a score"):
        record_fixture(fixture, Result.final_score(0, 500), by=HOST, number=2)
    assert records(season)["Aces"] == (1, 0, 0)


def test_a_series_offers_no_game_once_it_is_won_and_takes_no_draw():
    season, _ = two_teams()
    plan_playoffs(season, 2, starts_at=timezone.now())
    confirm_seeds(season, [team(season, "Aces").pk, team(season, "Books").pk], [3])
    final = season.fixtures.get(playoff_round=1)
    with pytest.raises(ValidationError, match="needs a winner"):
        record_fixture(final, Result.final_score(300, 300), by=HOST)
    for _ in range(2):
        record_fixture(final, Result.final_score(500, 300), by=HOST)
    advance(season)
    assert progress(final).over
    with pytest.raises(ValidationError, match="no game left"):
        start_fixture(final, by=HOST)


def test_a_closed_season_starts_nothing():
    season, fixture = two_teams()
    season.closed_at = timezone.now()
    season.save()
    page = phone(season, "Ann").post(fixture_url("fixture_start", fixture))
    assert (page.status_code, "Winter is closed" in page.text) == (422, True)


def test_in_an_open_season_a_pair_gets_one_row_when_it_first_plays():
    season = open_season()
    ann, url = phone(season, "Ann"), season_url("season_play", season)
    ann.post(url, seats(season.league, *kit.NAMES))
    win(Game.objects.get())
    score = seats(season.league, "Eve", "Cal", "Bea", "Ann", points_0=510, points_1=90)
    for _ in range(2):
        ann.post(season_url("season_score", season), score)
    assert records(season) == {
        "Eve & Bea": (1, 0, 0),
        "Ann & Cal": (1, 1, 0),
        "Bea & Dee": (0, 1, 0),
    }


def test_a_game_whose_seats_are_fixed_goes_to_the_pair_who_really_played():
    season = open_season()
    game = win(start_open_game(season, kit.players_of(season.league), by=HOST))
    really = kit.players_of(season.league, "Ann", "Bea", "Eve", "Dee")
    revise(game, reseat([player.pk for player in really]), by=HOST)
    phone(season, "Ann").get(season.league.get_absolute_url())
    assert records(season) == {"Ann & Eve": (1, 0, 0), "Bea & Dee": (0, 1, 0)}


def test_two_phones_at_one_open_table_start_one_game():
    season = open_season()
    url = season_url("season_play", season)
    first = phone(season, "Ann").post(url, seats(season.league, *kit.NAMES))
    second = phone(season, "Bea").post(url, seats(season.league, "Bea", "Cal", "Dee", "Ann"))
    assert first.url == second.url


def test_an_open_seasons_rematch_counts_and_is_started_once():
    season = open_season()
    game = win(start_open_game(season, kit.players_of(season.league), by=HOST))
    url = reverse("league_rematch", args=[game.key])
    assert len({phone(season, name).post(url).url for name in ("Ann", "Bea")}) == 1
    win(Game.objects.exclude(pk=game.pk).get())
    assert records(season)["Ann & Cal"] == (2, 0, 0)


def test_a_rematch_is_the_fixtures_next_game_and_after_that_a_friendly():
    season, fixture = two_teams(fixture_games=2)
    second = win(rematch(win(start_fixture(fixture, by=HOST)), by=HOST))
    friendly = rematch(second, by=HOST)
    assert rematch(second, by=HOST) == friendly
    assert win(friendly).side_names == ["Aces", "Books"]
    assert (Game.objects.count(), records(season)["Aces"]) == (3, (2, 0, 0))


def test_any_other_game_in_a_scheduled_season_is_a_friendly():
    season, _ = two_teams()
    phone(season, "Ann").post(season_url("season_play", season), seats(season.league, *kit.NAMES))
    win(season.league.games.get())
    assert records(season)["Aces"] == (0, 0, 0)
