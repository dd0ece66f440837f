import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from common.version_cache import clear_version_cache
from players.live import touch_league
from stats import ledger
from tests import kit
from tests.kit import hand, play
from tests.stats.small_league import evening


def addresses(league, season, home, away):
    key, ann = league.key, f"player-{home.first_id}"
    return [
        *(reverse(f"league_{name}", args=[key]) for name in ("records", "ratings", "nights")),
        reverse("league_night", args=[key, "2026-01-02"]),
        reverse("season_stats", args=[key, season.pk]),
        reverse("player", args=[key, home.first_id]),
        reverse("partnership", args=[key, home.first_id, home.second_id]),
        reverse("entrant_stats", args=[key, home.pk]) + f"?season={season.pk}",
        reverse("rivalry", args=[key]) + f"?who={ann}&against=player-{away.first_id}",
        reverse("rivalry", args=[key]) + f"?who=team-{home.pk}&against=team-{away.pk}",
        *(reverse("behind_figure", args=[key, ann, what]) for what in ("games", "made", "rating")),
    ]


def pages_of(small):
    return addresses(small.league, small.winter, small.club, small.jokers)


def links(response):
    return {unescape(href) for href in re.findall(r'<a [^>]*href="(/[^"]*)"', response.text)}


def preview(response):
    found = re.findall(r'property="og:(title|description)" content="([^"]*)"', response.text)
    return {name: unescape(content) for name, content in found}


def test_every_figure_on_every_page_opens(small, client):
    pages = {link for address in pages_of(small) for link in links(client.get(address))}
    ours = {one for one in pages if resolve(one.split("?")[0]).func.__module__.startswith("stats")}
    assert len(ours) > 80
    assert dict.fromkeys(ours, 200) == {one: client.get(one).status_code for one in ours}


def test_a_figure_opens_exactly_the_hands_behind_it(small, client):
    def hands(name, figure, query=""):
        address = reverse("behind_figure", args=[small.league.key, small.who(name).slug, figure])
        return {
            one
            for one in links(client.get(address + query))
            if resolve(one.split("?")[0]).url_name == "hand"
        }

    def page(game, number):
        return reverse("hand", args=[game.key, game.card.standing[number - 1].key])

    assert hands("Dee", "covers") == {page(small.substitute, 2), page(small.boston, 1)}
    assert hands("Dee", "covers", f"?season={small.summer.pk}") == {page(small.boston, 1)}
    assert hands("Ann", "bostons") == {page(small.boston, 2)}
    assert hands("Bea", "sets", f"?against={small.who('Eve').slug}") == {page(small.substitute, 1)}
    assert hands("Cal", "nils") == set()


def test_no_pages_query_count_grows_with_the_games(small, client):
    def counts():
        found = []
        for address in pages_of(small):
            clear_version_cache()
            ledger._ledgers.clear()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            found.append(len(queries))
        return found

    few = counts()
    for day in range(1, 26):
        game = kit.season_game(small.club, small.jokers, played_at=evening(1, day))
        play(game, hand(["nil", 1, 11, 1], [0, 1, 11, 1]))
    assert counts() == few


def test_a_league_with_no_games_has_every_page(db, client):
    season = kit.make_season(kit.make_league())
    teams = [kit.make_entrant(season, players=pair) for pair in (["Ann", "Cal"], ["Bea", "Dee"])]
    for address in addresses(season.league, season, *teams):
        response = client.get(address)
        assert response.status_code == 200
        assert not re.search(r">\s*(0%|None)\s*<", response.text), address


def test_teams_without_players_have_records_and_pages(db, client):
    season = kit.make_season(league := kit.make_league(names=[]))
    aces, kings = (kit.make_entrant(season, name) for name in ("Aces", "Kings"))
    for _ in range(5):
        kit.season_game(aces, kings, (500, 400))
    assert "5–0" in client.get(reverse("entrant_stats", args=[league.key, aces.pk])).text
    records = client.get(reverse("league_records", args=[league.key])).context
    held = {one.title: one.holders[0].name for one in records["awards"] if one.holders}
    assert (records["kind"], held) == ("team", {"Worst beating": "Aces", "Longest streak": "Aces"})


def test_a_rivalry_says_who_leads(small, client):
    query = {"who": small.who("Bea").slug, "against": small.who("Ann").slug}
    response = client.get(reverse("rivalry", args=[small.league.key]), query)
    assert preview(response) == {
        "title": "Bea vs. Ann",
        "description": "Bragging rights: Ann, 3–1.",
    }


@pytest.mark.parametrize(
    ("against", "told"), [(None, "takes two"), ("team-0", "not in this league")]
)
def test_a_rivalry_needs_two_of_the_leagues_names(small, client, against, told):
    ann = small.who("Ann").slug
    query = {"who": ann, "against": against or ann}
    response = client.get(reverse("rivalry", args=[small.league.key]), query)
    assert (response.status_code, told in response.text) == (422, True)
    assert f'value="{ann}" selected' in response.text


def test_what_is_not_of_this_league_is_not_found(small, client):
    key, other, ann = small.league.key, kit.make_league(), small.ids["Ann"]
    for address in (
        reverse("player", args=[key, other.players.first().pk]),
        reverse("player", args=[key, ann]) + f"?season={kit.make_season(other).pk}",
        reverse("player", args=[key, ann]) + "?season=winter",
        reverse("partnership", args=[key, ann, ann]),
        reverse("behind_figure", args=[key, f"player-{ann}", "luck"]),
        reverse("behind_figure", args=[key, "player-", "games"]),
        reverse("league_night", args=[key, "2026-02-30"]),
    ):
        assert client.get(address).status_code == 404, address


def test_names_stay_text(small, client):
    small.league.players.filter(name="Ann").update(name='<i>"Ann"</i>')
    small.league.games.update(team_0="<i>Club</i>")
    small.winter.entrants.filter(pk=small.club.pk).update(team_name="<i>Club</i>")
    touch_league(small.league.pk)
    for address in [*pages_of(small), reverse("game_story", args=[small.corrected.key])]:
        assert "<i>" not in client.get(address).text, address


def test_a_games_chart_marks_sets_nils_and_bag_penalties(small, client):
    response = client.get(reverse("game_story", args=[small.boston.key]))
    ours, theirs = ([m.kind for m in line["marks"]] for line in response.context["chart"]["lines"])
    assert (ours, theirs) == (["bag_penalty"], ["failed_nil", "set", "set"])
    assert "Hand 2 gained most" in response.text  # the winner led all the way
    assert "turned it" not in response.text.lower()
    assert "Nil failed, Set" in response.text  # in the table, for a screen reader


def test_any_game_has_a_story_page(small, client):
    quick = play(kit.quick_game(), hand([4, 3, 3, 2], 8))
    for game in (quick, kit.quick_game(), small.forfeit, small.paper, small.abandoned):
        assert client.get(reverse("game_story", args=[game.key])).status_code == 200


def test_a_shared_link_previews_with_the_names_and_the_score(small, client):
    game = preview(client.get(small.corrected.get_absolute_url()))
    assert game["title"] == "Book Club 223, Jokers −20"
    assert "Ann made a nil" in game["description"]
    season = preview(client.get(small.winter.get_absolute_url()))
    assert season["description"] == "1. Book Club 3–1 · 2. Jokers 1–3"


def test_a_closed_leagues_link_gives_nothing_away(small, client):
    small.league.closed = True
    small.league.save(update_fields=["closed"])
    member = kit.phone_of(small.league.players.get(name="Ann"))
    for address in (
        small.corrected.get_absolute_url(),
        small.winter.get_absolute_url(),
        *pages_of(small),
    ):
        stranger = client.get(address)
        assert (stranger.status_code, "Book Club" in stranger.text) == (404, False)
        assert preview(member.get(address)) == {"title": "Spades League"}
