"""A league's bar and headings, the home page's order, a champion, and what the TV skips."""

import re

import pytest
from django.utils.html import strip_tags

from seasons.actions.playoffs import plan_playoffs
from seasons.queries.tv import SECONDS_A_TURN, board_of
from tests import kit
from tests.kit import words
from tests.seasons.playoff_kit import FIRST_ROUND, Ladder, field_of
from tests.seasons.season_kit import phone, scheduled

pytestmark = pytest.mark.django_db


def links_in(page, nav):
    markup = page.text.partition(f'id="{nav}"')[2].partition("</nav>")[0]
    links = re.findall(r'<a href="([^"]+)"[^>]*>(.*?)</a>', markup, re.DOTALL)
    return {strip_tags(name).strip(): address for address, name in links}


def slides(season):
    season.league.refresh_from_db()
    return [board_of(season.league, season, turn * SECONDS_A_TURN).slide for turn in range(6)]


def test_the_main_places_are_one_tap_from_a_page_of_no_season():
    season = scheduled()
    page = phone(season, "Ann").get(kit.at("league_players", season.league))
    places = links_in(page, "places")
    assert list(places) == ["Standings", "Schedule", "My team", "Playoffs", "Stats"]
    assert places["Standings"] == season.get_absolute_url()


def test_a_page_is_titled_as_the_link_that_leads_to_it():
    league = scheduled().league
    organizer = kit.organiser_of(league, player=league.players.get(name="Ann"))
    first_page = organizer.get(league.get_absolute_url())
    links = links_in(first_page, "places") | links_in(first_page, "menu")
    del links["Home"], links["TV board"]  # these two are headed by the app's and the league's name
    for name, address in links.items():
        page = organizer.get(address).text
        heading = re.search("<h1.*?</h1>", page, re.DOTALL)[0]
        assert strip_tags(heading).strip().startswith(name)
        assert f"<title>{name}" in page


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("season_settings", "Share the link"),
        ("season_schedule", "Play an exhibition"),
        ("fixture", "Enter a final score"),
        ("fixture", "Someone’s sitting in"),
    ],
)
def test_so_is_a_page_that_no_menu_lists(page, name):
    season = scheduled()
    organizer = kit.organiser_of(season.league)
    owner = season.fixtures.first() if page == "fixture" else season
    markup = organizer.get(kit.at(page, season.league, owner.pk)).text
    address = re.search(rf'href="([^"]+)"[^>]*>(?:<span>)?{name}', markup)[1]
    linked = organizer.get(address).text
    assert f"<title>{name}" in linked
    assert f"<h1>{name}" in linked


def test_the_home_page_leads_with_this_phones_game_and_league():
    league = scheduled().league
    ann = kit.phone_of(league.players.get(name="Ann"))
    kit.keeper_of(kit.league_game(league), ann)
    page = words(ann.get("/"))
    assert page.index("Still in play") < page.index("Your leagues") < page.index("Player 1")


def test_the_playoffs_winner_is_celebrated_before_the_season_closes(client):
    ladder = Ladder().seed("Aces", "Bags")
    pages = [kit.at(name, ladder.league) for name in ("league", "league_tv")]
    assert not any("Champion" in words(client.get(page)) for page in pages)
    ladder.play("Aces vs. Bags", (300, 500))
    for page in pages:
        assert "Champion · Winter Bags 2–1 · Beat Aces in the final" in words(client.get(page))


def test_the_tv_marks_who_has_clinched_and_who_is_out(client):
    season = scheduled()
    plan_playoffs(season, 2, starts_at=FIRST_ROUND)
    for match in season.fixtures.all():  # the first name in the alphabet wins
        score = (500, 300) if match.home.name < match.away.name else (300, 500)
        kit.season_game(match.home, match.away, score, fixture=match)
    page = words(client.get(kit.at("league_tv", season.league)))
    assert re.findall(r"Clinched\.|Out\.", page) == ["Clinched.", "Clinched.", "Out.", "Out."]


def test_the_tv_skips_standings_without_a_result_and_rounds_without_a_team():
    shown = slides(field_of(8, double=True))
    assert {slide.title for slide in shown} == {"Playoffs · Winners’ side"}


def test_before_the_first_game_the_tv_shows_tonights_tables_or_else_the_teams():
    assert not any(slides(scheduled(days_away=0)))
    assert all(len(slide.rows) == 4 for slide in slides(scheduled(days_away=3)))
