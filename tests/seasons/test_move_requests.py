"""One side asks to move a match, and the other side or an organizer answers."""

from datetime import timedelta

import pytest

from players.access import HOST
from scoring.results import Result
from seasons.actions import games, schedule
from seasons.models import MoveRequest
from tests import kit
from tests.kit import words
from tests.seasons.season_kit import fixture_url, meeting, phone, scheduled

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


@pytest.fixture
def match():
    return meeting(scheduled(days_away=2), "Aces", "Books")


def ask(match, name, starts_at, **more):
    sent = {"day": starts_at.date(), "time": f"{starts_at:%H:%M}", **more}
    return phone(match.season, name).post(fixture_url("move_ask", match), sent)


def answer(route, match, client, asked=None):
    asked = asked or MoveRequest.objects.last()
    return client.post(fixture_url(route, match, asked.pk), follow=True)


def home_page(match, name):
    return words(phone(match.season, name).get(match.season.league.get_absolute_url()))


def time_of(match):
    return match.season.fixtures.get(pk=match.pk).starts_at


def test_the_other_side_is_asked_and_accepts_and_the_first_is_told(match):
    season, was = match.season, match.starts_at
    for _ in range(2):
        assert ask(match, "Ann", was + DAY, table="Ann’s porch").status_code == 302
    assert (time_of(match), MoveRequest.objects.count()) == (was, 1)
    asked = [name for name in ("Cal", "Bea", "Dee", "Eve") if "to move" in home_page(match, name)]
    assert asked == ["Bea", "Dee"]
    assert answer("move_accept", match, phone(season, "Cal")).status_code == 403
    for _ in range(2):
        assert "Accepted by Dee" in words(answer("move_accept", match, phone(season, "Dee")))
    match.refresh_from_db()
    assert (match.starts_at, match.table, match.moves) == (was + DAY, "Ann’s porch", 1)
    assert "Your match with Books has moved" in home_page(match, "Cal")
    assert "has moved" not in home_page(match, "Bea")
    assert "has moved" not in words(answer("move_read", match, phone(season, "Cal")))


def test_an_organizer_accepts_and_both_sides_are_told(match):
    olga = kit.organiser_of(match.season.league)
    ask(match, "Ann", match.starts_at + DAY)
    assert f"to move {match.title}" in words(olga.get(match.season.league.get_absolute_url()))
    answer("move_accept", match, olga)
    assert all("has moved" in home_page(match, name) for name in ("Ann", "Bea"))


@pytest.mark.parametrize(("name", "told"), [("Bea", True), ("Cal", False)])
def test_a_request_that_is_declined_or_withdrawn_moves_nothing(match, name, told):
    ask(match, "Ann", match.starts_at + DAY)
    answer("move_drop", match, phone(match.season, name))
    assert ("was declined" in home_page(match, "Ann")) == told
    assert answer("move_accept", match, phone(match.season, "Dee")).status_code == 409
    assert time_of(match) == match.starts_at


def test_a_time_that_is_past_or_taken_is_refused_on_asking_and_again_on_accepting(match):
    other = meeting(match.season, "Aces", "Cuts")
    assert "has passed" in words(ask(match, "Ann", match.starts_at - 30 * DAY))
    assert "is on then" in words(ask(match, "Ann", other.starts_at))
    ask(match, "Ann", match.starts_at + DAY)
    schedule.change_fixture(other, starts_at=match.starts_at + DAY)
    assert "is on then" in words(answer("move_accept", match, phone(match.season, "Bea")))
    assert (time_of(match), MoveRequest.objects.get().state) == (match.starts_at, "waiting")


def test_a_counter_offer_replaces_the_request(match):
    ask(match, "Ann", match.starts_at + DAY)
    first = MoveRequest.objects.get()
    ask(match, "Bea", match.starts_at + 2 * DAY)
    assert answer("move_accept", match, phone(match.season, "Dee"), first).status_code == 409
    answer("move_accept", match, phone(match.season, "Ann"))
    assert time_of(match) == match.starts_at + 2 * DAY


@pytest.mark.parametrize("played", [True, False])
def test_a_request_lapses_when_its_match_is_played_or_pushed_back(match, played):
    ask(match, "Ann", match.starts_at + DAY)
    if played:
        games.record_fixture(match, Result.final_score(500, 300), by=HOST)
    else:
        schedule.push_back(match.season, match.season.first_night)
    assert "to move" not in home_page(match, "Bea")
    page = answer("move_accept", match, phone(match.season, "Bea"))
    assert page.status_code == 409
    assert "lapsed" in words(page)


def test_an_announcement_is_pinned_to_the_pages_and_the_tv_and_taken_down(match, client):
    league = match.season.league
    olga, url = kit.organiser_of(league), kit.at("league_announcement", league)
    pages = [kit.at(name, league) for name in ("league", "league_players", "league_tv")] + [url]
    assert "Keep it to 140" in words(olga.post(url, {"announcement": "x" * 141}))
    olga.post(url, {"announcement": "Use the <side> door\r\ntonight"})
    for page in pages:
        assert "Use the &lt;side&gt; door tonight" in client.get(page).text, page
    olga.post(url, {"announcement": ""})
    assert not [page for page in pages if "door" in client.get(page).text]
