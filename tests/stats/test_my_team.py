"""My team: whose page it is, and what it says comes next."""

import pytest
from django.test import Client

from seasons.actions.teams import Team
from tests import kit
from tests.seasons.playoff_kit import Ladder
from tests.seasons.season_kit import TEAMS, meeting, phone, scheduled, season_url, team

pytestmark = pytest.mark.django_db


def my_team(season, client, **query):
    return kit.words(client.get(kit.at("my_team", season.league), query))


def test_it_gives_the_next_match_the_record_against_them_and_the_rest():
    season = scheduled(meetings=2)
    aces = team(season, "Aces")
    first, *rest = [one for one in season.fixtures.all() if aces.pk in one.entrant_ids]
    rival = first.away if first.home == aces else first.home
    assert f"Next match vs. {rival}" in (page := my_team(season, phone(season, "Ann")))
    assert f"No games yet against {rival}" in page
    assert page.partition("Rest of the schedule")[2].count("vs.") == len(rest) == 5

    kit.season_game(rival, aces, (300, 500))
    page = my_team(season, phone(season, "Cal"))
    assert "My team Aces 1st place · 1–0" in page
    assert f"1–0 all time against {rival}" in page
    assert "500 to 300" in page


def test_a_played_match_is_no_longer_to_come_on_the_teams_own_page():
    season = scheduled()
    match = meeting(season, "Aces", "Books")
    kit.season_game(match.home, match.away, (500, 300), fixture=match)
    page = kit.words(Client().get(kit.at("entrant", season.league, team(season, "Aces").pk)))
    coming = page.partition("Coming up")[2].partition("Games vs.")[0].partition("Games ")[0]
    assert ("Cuts" in coming, "Deuces" in coming, "Books" in coming) == (True, True, False)


def test_a_bye_comes_before_the_next_match():
    season = scheduled(TEAMS[:3])
    resting = season.byes.earliest("starts_at").entrant
    page = my_team(season, kit.phone_of(resting.first))
    assert page.index("You have a bye") < page.index("Next match vs.")


def test_a_top_seed_plays_the_winner_of_an_earlier_match():
    ladder = Ladder(3).seed("Aces", "Bags", "Cutters")
    page = my_team(ladder.season, Client(), team=ladder.teams["Aces"].pk)
    assert "Next match vs. the winner of Bags vs. Cutters Final" in page
    ladder.play("Bags vs. Cutters")
    assert "Next match vs. Bags Final" in my_team(
        ladder.season, Client(), team=ladder.teams["Aces"].pk
    )


def test_it_gives_the_rank_in_the_division_that_the_standings_show():
    ladder = Ladder()
    ladder.season.entrants.update(division="East")
    ladder.season.entrants.filter(team_name__in=["Cutters", "Deuces"]).update(division="West")
    page = my_team(ladder.season, Client(), team=ladder.teams["Cutters"].pk)
    assert "1st in West · 3rd overall · 1–2" in page


def test_the_playoffs_winner_is_the_champion_before_the_season_closes():
    ladder = Ladder().seed("Aces", "Bags")
    ladder.play("Aces vs. Bags", (300, 500))
    assert "Champion · 2nd place" in my_team(ladder.season, Client(), team=ladder.teams["Bags"].pk)
    own_page = Client().get(kit.at("entrant", ladder.league, ladder.teams["Bags"].pk))
    assert "Champion · 2nd" in kit.words(own_page)
    assert "Champion" not in my_team(ladder.season, Client(), team=ladder.teams["Aces"].pk)


def test_where_partners_rotate_it_is_the_players_own_page():
    season = scheduled([Team((name,)) for name in kit.NAMES], format="rotating")
    page = my_team(season, phone(season, "Ann"))
    assert "My team Ann 0–0" in page
    assert page.count("With ") == 3


def test_someone_with_no_team_is_offered_every_team():
    season = scheduled()
    page = my_team(season, Client(), team="nonsense")
    assert "pick your name" in page
    assert all(one.team_name in page for one in TEAMS)


def test_a_league_with_no_season_says_so():
    assert "No season yet" in kit.words(Client().get(kit.at("my_team", kit.make_league())))


def test_a_players_schedule_opens_on_their_own_matches():
    season = scheduled()
    address, ann = season_url("season_schedule", season), phone(season, "Ann")
    pages = [ann.get(address), ann.get(address, {"team": ""}), Client().get(address)]
    assert [page.text.count('id="fixture-') for page in pages] == [3, 6, 6]
