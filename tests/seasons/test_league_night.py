"""A whole night at once: its paper scores, its blank sheets, and those who are absent."""

import re
from datetime import datetime, time, timedelta

import pytest
from django.test import Client

from players.access import HOST
from scoring.results import Result
from seasons.actions import games, playoffs, schedule
from seasons.actions.night import mark_absent
from seasons.actions.teams import Team, join_late
from seasons.queries.night import night_on
from tests import kit
from tests.kit import words
from tests.seasons.season_kit import records, scheduled, season_url, team

pytestmark = pytest.mark.django_db

NINE = [Team((name,)) for name in "ABCDEFGHI"]


def row(fixture, home="", away="", *, game=1, forfeit=""):
    sides = " ".join(map(str, fixture.entrant_ids))
    typed = {"points_0": home, "points_1": away, "forfeit": forfeit, "sides": sides}
    return {f"m{fixture.pk}g{game}-{name}": value for name, value in typed.items()}


def enter(season, *rows, by=None):
    sent = {name: value for one in rows for name, value in one.items()}
    url = f"{season_url('night_results', season)}?night={season.first_night}"
    return (by or kit.organiser_of(season.league)).post(url, sent, follow=True)


def first_night(season):
    return [now.fixture for now in night_on(season, season.first_night).fixtures]


def scores(fixture):
    played = fixture.played.not_abandoned().order_by("number")
    return list(played.values_list("game__points_0", "game__points_1"))


def test_a_night_goes_in_at_once_is_dated_that_night_and_counts_once():
    season = scheduled(days_away=-3, rounds_a_night=2)
    one, two, three, four = first_night(season)
    rows = row(one, 510, "−40"), row(two, forfeit="1"), row(three, forfeit="neither"), row(four)
    for _ in range(2):
        assert "3 results saved" in words(enter(season, *rows))
    assert [scores(match) for match in (one, four)] == [[(510, -40)], []]
    assert one.played.get().game.played_at == one.starts_at
    assert two.played.get().game.card.result == Result.forfeit(1)
    assert three.played.get().game.card.result == Result.forfeit(None)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ({"home": 444}, "Type both scores."),
        ({"home": 444, "away": "3oo"}, "Type a whole number"),
        ({"home": 444, "away": 10**9}, "Type a whole number"),
        ({"home": 444, "away": 0, "forfeit": "0"}, "A forfeit has no score."),
    ],
)
def test_a_bad_row_is_named_and_stays_typed_and_the_others_are_saved(typed, advice):
    season = scheduled(days_away=0)
    bad, good = first_night(season)
    page = enter(season, row(bad, **typed), row(good, 500, 300))
    assert page.status_code == 422
    assert f"Not saved: {bad.title}" in words(page)
    assert advice in words(page)
    assert 'value="444"' in page.text
    assert (scores(bad), scores(good)) == ([], [(500, 300)])


def test_what_changed_since_the_grid_was_opened_is_not_overwritten():
    season = scheduled(days_away=0, rounds_a_night=2)
    scored, removed, blank, in_play = matches = first_night(season)
    rows = [row(match, 501 + n, 300) for n, match in enumerate(matches)]
    games.record_fixture(scored, Result.final_score(200, 500), by=HOST)
    schedule.remove_fixture(removed)
    games.start_fixture(blank, by=HOST)
    kit.play(games.start_fixture(in_play, by=HOST), kit.hand([4, 3, 3, 2], 8))
    page = words(enter(season, *rows))
    assert f"{scored.title} (501 to 300). This game already has a score." in page
    assert "502 to 300. Its match has left the schedule." in page
    assert f"Not saved: {in_play.title} (504 to 300)" in page
    assert (scores(scored), scores(blank)) == ([(200, 500)], [(503, 300)])


def test_a_later_game_of_a_match_does_not_slip_into_an_earlier_ones_place():
    season = scheduled(days_away=0, fixture_games=3)
    one, two = first_night(season)
    rows = row(one, 500, 1, game=2), row(two, 500, 2), row(two, game=2, forfeit="1")
    assert "Enter game 1 first." in words(enter(season, *rows))
    assert (scores(one), scores(two)) == ([], [(500, 2), (None, None), (None, None)])


def test_a_playoff_series_takes_only_the_games_that_it_needs():
    season = scheduled(days_away=-30)
    season.first_night = season.league.tonight()
    starts_at = datetime.combine(season.first_night, time(19), season.league.zone)
    playoffs.plan_playoffs(season, 2, starts_at=starts_at)
    playoffs.confirm_seeds(season, [team(season, name).pk for name in ("Aces", "Books")], [3])
    final = season.fixtures.get(playoff_round=1)
    assert "needs a winner" in words(enter(season, row(final, 500, 500)))
    page = enter(season, *(row(final, 500, n, game=n) for n in (1, 2, 3)))
    assert "game 3 (500 to 3). This match has no such game left" in words(page)
    assert scores(final) == [(500, 1), (500, 2)]


def test_a_rotating_table_is_not_scored_for_players_whom_the_organizer_did_not_see():
    season = scheduled(NINE, days_away=0, format="rotating")
    changed, same = first_night(season)
    rows = row(changed, 500, 300), row(same, 500, 300)
    schedule.sit_out(changed, changed.home)
    assert "Its players have changed." in words(enter(season, *rows))
    assert (scores(changed), scores(same)) == ([], [(500, 300)])


def test_an_organizer_who_plays_can_only_claim_their_own_forfeit():
    season = scheduled(days_away=0)
    match = first_night(season)[0]
    kit.organiser_of(season.league, "Otis")
    playing = kit.organiser_of(season.league, player=match.home.first)
    page = enter(season, row(match, forfeit="0"), by=playing)
    assert "another organizer must confirm" in words(page)
    assert (scores(match), match.forfeit_claims.waiting().count()) == ([], 1)


def test_the_grid_opens_on_the_latest_night_that_lacks_a_score():
    season = scheduled(days_away=-3)
    page = kit.organiser_of(season.league).get(season_url("night_results", season))
    assert page.context["day"] == season.first_night
    assert page.text.count('type="number"') == 4


def test_a_night_prints_a_sheet_for_each_game_left():
    season = scheduled(days_away=0, fixture_games=2)
    one, two = first_night(season)
    games.record_fixture(one, Result.final_score(500, 300), by=HOST)
    page = words(Client().get(season_url("night_sheets", season)))
    assert [page.count(text) for text in (one.title, two.title, "Game 2 of 2")] == [1, 2, 2]


def test_two_absent_teams_forfeit_their_night_and_both_lose_to_each_other():
    season = scheduled(days_away=0, rounds_a_night=3, meetings=2)
    olga = kit.organiser_of(season.league)
    url = f"{season_url('night_absent', season)}?night={season.first_night}"
    for name in ("Aces", "Books", "Books"):
        assert olga.post(url, {"absent": team(season, name).pk}).status_code == 302
    assert records(season) == {
        **dict.fromkeys(["Aces", "Books"], (0, 3, 0)),
        **dict.fromkeys(["Cuts", "Deuces"], (2, 0, 0)),
    }


def test_an_absence_leaves_a_game_in_play_alone():
    season = scheduled(days_away=0, rounds_a_night=2)
    match = first_night(season)[0]
    kit.play(games.start_fixture(match, by=HOST), kit.hand([4, 3, 3, 2], 8))
    olga = kit.organiser_of(season.league).actor
    absence = mark_absent(match.home, season.first_night, by=olga)
    assert (absence.begun, len(absence.settled)) == ([match.title], 1)


def test_absent_players_of_a_rotation_get_no_seat_and_no_bye_that_night():
    season = scheduled(NINE, days_away=0, format="rotating", rounds_a_night=3)
    resting = season.byes.order_by("starts_at").first().entrant
    absent, olga = [resting, first_night(season)[0].home], kit.organiser_of(season.league).actor
    for entrant in absent:
        mark_absent(entrant, season.first_night, by=olga)
    present = set(season.entrants.all()) - set(absent)
    for sitting in night_on(season, season.first_night).sittings:
        seated = [one for now in sitting.fixtures for side in now.fixture.sides for one in side]
        assert (len(seated), {*seated, *sitting.byes}) == (4, present)
    assert not season.games.exists()


@pytest.mark.parametrize(("size", "weeks_late"), [(8, 0), (8, 1), (4, 0)])
def test_a_redraw_keeps_absent_players_out_of_their_night_only(size, weeks_late):
    season = scheduled(NINE[:size], days_away=2, format="rotating", rounds_a_night=2, nights=2)
    night, absent = season.first_night, {team(season, "A"), team(season, "B")}
    for entrant in absent:
        mark_absent(entrant, night, by=HOST)
    if weeks_late:
        schedule.push_back(season, night)
        night += timedelta(weeks=1)
    join_late(season, Team(("Zed",)))
    everyone = set(season.entrants.all())
    for day, expected in ((night, everyone - absent), (night + timedelta(weeks=1), everyone)):
        sittings = night_on(season, day).sittings
        assert len(sittings) == 2
        for sitting in sittings:
            seated = [one for now in sitting.fixtures for side in now.fixture.sides for one in side]
            assert {*seated, *sitting.byes} == expected


def test_a_score_with_a_digit_too_many_is_saved_only_when_sent_again():
    season = scheduled(days_away=0)
    one, two = first_night(season)
    page = enter(season, row(one, 5100, 300), row(two, 640, -480))
    assert "5100 is far from a game to 500" in words(page)
    assert (scores(one), scores(two)) == ([], [(640, -480)])
    name = f"m{one.pk}g1-sure_of"
    sure = {name: re.search(f'name="{name}" value="(.+?)"', page.text)[1]}
    enter(season, row(one, 5200, 300), sure)
    assert scores(one) == []
    enter(season, row(one, 5100, 300), sure)
    assert scores(one) == [(5100, 300)]
