from collections import Counter
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from players.actions.links import join_path
from scoring.engine import PRESETS
from seasons.actions.games import start_fixture
from tests import kit
from tests.seasons.season_kit import meeting, scheduled, season_url

pytestmark = pytest.mark.django_db

EIGHT_TEAMS = "\n".join(f"Team {n}: North {n} & South {n}" for n in range(1, 9))
SETTINGS = {
    "name": "Winter",
    "rules": "standard",
    "rank_by": "wins",
    "min_games": 0,
    "dispute_days": 8,
}


@pytest.fixture
def league():
    return kit.make_league(names=(), time_zone="America/Chicago")


def send(league, teams, **more):
    data = {"name": "Spring", "kind": "single", "rules": "black", "first_night": "2027-03-05"}
    url = reverse("season_new", args=[league.key])
    return kit.organiser_of(league).post(url, data | {"teams": teams} | more, follow=True)


def test_eight_pasted_teams_get_seven_friday_nights_and_one_link(league):
    page = send(league, EIGHT_TEAMS, start_time="19:30")
    season = league.seasons.get()
    assert join_path(league) in page.text
    assert "8 teams, 28 matches" in page.text
    assert (season.rules, league.players.count()) == (PRESETS["black"], 16)
    starts = Counter(season.fixtures.values_list("starts_at", flat=True))
    assert list(starts.values()) == [4] * 7
    # The clocks go forward on March 14, and the cards are still dealt at half past seven.
    assert {at.astimezone(league.zone).strftime("%a %H:%M") for at in starts} == {"Fri 19:30"}
    assert min(starts) == datetime(2027, 3, 6, 1, 30, tzinfo=UTC)


def test_headings_make_divisions_and_an_odd_one_has_byes(league):
    send(
        league, "# East\nA & B\nC & D\nE & F\n\nWest Division:\nG & H\n#1 Stunners:", kind="double"
    )
    season = league.seasons.get()
    played = Counter((one.home.division, one.away.division) for one in season.fixtures.all())
    assert played == {("East", "East"): 6, ("West Division", "West Division"): 2}
    assert Counter(bye.entrant.name for bye in season.byes.all()) == {
        "A & B": 2,
        "C & D": 2,
        "E & F": 2,
    }


def test_five_rotating_players_play_a_whist_tournament_in_one_evening(league):
    page = send(league, "Ann & Bea\nCal\nDee\nEve", kind="rotating", rounds_a_night=5)
    assert (
        "partners everyone once and opposes everyone twice. Each player has a bye once" in page.text
    )
    hours = [
        one.starts_at.astimezone(league.zone).hour for one in league.seasons.get().fixtures.all()
    ]
    assert hours == [19, 20, 21, 22, 23]


def test_an_open_season_starts_with_a_roster_and_no_rows(league):
    send(league, "Ann\nBea\nCal\nDee", kind="open")
    season = league.seasons.get()
    assert (league.players.count(), season.entrants.count(), season.fixtures.count()) == (4, 0, 0)


def test_single_names_can_be_paired_in_order(league):
    assert "Pair single names" in send(league, "Ann\nCal\nBea\nDee").text
    send(league, "Ann\nCal\nBea\nDee", pair_up="on")
    assert {one.name for one in league.seasons.get().entrants.all()} == {"Ann & Cal", "Bea & Dee"}


@pytest.mark.parametrize(
    ("teams", "more", "why"),
    [
        ("A & B\nCal", {}, "Line 2: Cal has no partner"),
        ("A & B", {}, "needs two teams"),
        ("A & B\nC & a", {}, "add a last initial"),
        ("X: A & B\nx: C & D", {}, "Two teams would be called"),
        ("A & B\nC & D\n# West\nE & F", {}, "Only one team is in West"),
        ("A\nB\nC", {"kind": "rotating"}, "A table needs four players"),
        ("A & B\nC & D", {"first_night": "9999-12-31"}, "Pick a date between"),
        ("A & B\nC & D", {"rounds_a_night": 12}, "after 4 a.m."),
    ],
)
def test_a_season_that_cannot_be_played_is_refused_whole(league, teams, more, why):
    page = send(league, teams, **more)
    assert page.status_code == 422
    assert why in page.text
    assert page.context["form"]["teams"].value() == teams
    assert not league.seasons.exists()
    assert not league.players.exists()


def test_a_double_tap_opens_one_season_but_a_taken_name_is_refused(league):
    first, second = (send(league, EIGHT_TEAMS, follows=0) for _ in range(2))
    assert first.redirect_chain == second.redirect_chain
    assert (
        "already a season called" in send(league, EIGHT_TEAMS, follows=league.seasons.get().pk).text
    )


def test_other_teams_under_the_same_name_after_back_are_refused(league):
    olga, url = kit.organiser_of(league), reverse("season_new", args=[league.key])
    form = olga.get(url).context["form"]
    sent = {field.name: field.value() for field in form if field.value() is not None}
    statuses = [
        olga.post(url, sent | {"teams": teams}).status_code
        for teams in (EIGHT_TEAMS, EIGHT_TEAMS, "A & B\nC & D")
    ]
    assert statuses == [302, 302, 422]


def test_the_next_season_starts_from_the_last_ones_teams_and_settings(league):
    send(league, "# East\nX: A & B\nC & D\nY:\nGone: G & H", kind="double", fixture_games=2)
    league.seasons.update(ranking=["wins"], dispute_days=3, first_night=date(2020, 1, 1))
    league.players.filter(name="A").update(name="Lee, Jo")
    last = league.seasons.get()
    last.entrants.filter(team_name="Gone").update(withdrawn_at=last.created_at)

    olga, url = kit.organiser_of(league), reverse("season_new", args=[league.key])
    form = olga.get(url).context["form"]
    olga.post(url, {field.name: field.value() for field in form if field.value() is not None})

    season = league.seasons.get(name="Season 2")
    teams = {
        (one.name, one.division, one.first and one.first.name) for one in season.entrants.all()
    }
    assert teams == {("X", "East", "Lee, Jo"), ("C & D", "East", "C"), ("Y", "East", None)}
    assert (season.rules, season.ranking, season.dispute_days) == (PRESETS["black"], ["wins"], 3)
    assert [fixture.games for fixture in season.fixtures.all()] == [2] * 6
    assert season.first_night.strftime("%A") == "Wednesday"


def test_new_settings_rescore_no_game():
    season = scheduled()
    olga = kit.organiser_of(season.league)
    game = start_fixture(meeting(season, "Aces", "Books"), by=olga.actor)
    changes = {"rules": "black", "tie_2": "points_for", "dispute_days": 15}
    olga.post(season_url("season_settings", season), SETTINGS | changes)
    season.refresh_from_db()
    game = season.league.games.get(pk=game.pk)
    assert (season.rules, season.ranking) == (PRESETS["black"], ["wins", "points_for"])
    assert (game.card.rules, game.dispute_days) == (PRESETS["standard"], 15)


def test_a_tie_break_is_used_once():
    season = scheduled()
    twice = SETTINGS | {"tie_1": "points_for", "tie_3": "points_for"}
    page = kit.organiser_of(season.league).post(season_url("season_settings", season), twice)
    assert page.status_code == 422
    assert "Points for is already used" in page.text
