"""Every page with {% live_page %}, left open through each kind of change to its league."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from players.actions import claims, links, roster
from players.actions.leagues import change_league
from scoring.actions.disputes import make_move
from scoring.models import Move
from seasons.actions.closing import close_season
from seasons.actions.forfeits import claim_forfeit, confirm_forfeit
from seasons.actions.playoffs import confirm_seeds, plan_playoffs
from tests import kit
from tests.browser.fresh import expect_same_as_served
from tests.scoring.arguing import CLOSE_GAME, Table
from tests.seasons.playoff_kit import FIRST_ROUND
from tests.seasons.season_kit import season_url
from tests.tournaments.hall import Hall

pytestmark = pytest.mark.django_db(transaction=True)


class Night(Table):
    """A match in play, a final score, a match to come, a waiting phone and an empty league."""

    def __init__(self):
        super().__init__(*CLOSE_GAME[:2])
        self.third = kit.make_entrant(self.season, players=["Eve", "Gus"])
        self.match, self.later = (
            self.season.fixtures.create(home=self.home, away=away, starts_at=self.game.played_at)
            for away in (self.away, self.third)
        )
        self.season.games.update(fixture=self.match)
        self.final = kit.season_game(self.away, self.third, (500, 300))
        self.open_dispute = self.dispute()
        self.waiting = kit.new_phone()
        self.claim = claims.pick_name(self.league, self.player("Cal"), self.waiting.phone_id)
        self.empty = kit.make_league("Empty")
        self.hall = Hall(4, tables=1).draw()
        self.guest = self.hall.phone_of(2)

    def player(self, name):
        return self.league.players.get(name=name)

    def pages(self):
        """Each live page's template, with its address and who has it open."""
        league, olga, ann, hall = self.league, self.olga, self.ann, self.hall
        schedule = season_url("season_schedule", self.season)
        return {
            "seasons/standings.html": (league.get_absolute_url(), ann),
            "seasons/no_season.html": (self.empty.get_absolute_url(), kit.new_phone()),
            "seasons/entrant.html": (kit.at("entrant", league, self.home.pk), ann),
            "stats/my_team.html": (kit.at("my_team", league), ann),
            "seasons/schedule.html": (f"{schedule}?team={self.home.pk}", ann),
            "seasons/fixture.html": (self.match.get_absolute_url(), ann),
            "seasons/playoffs.html": (season_url("season_playoffs", self.season), olga),
            "seasons/league_tv.html": (kit.at("league_tv", league), kit.new_phone()),
            "players/roster.html": (kit.at("league_players", league), olga),
            "players/wait.html": (links.join_path(league), self.waiting),
            "scoring/dispute_queue.html": (kit.at("dispute_queue", league), olga),
            "scoring/dispute.html": (self.open_dispute.get_absolute_url(), olga),
            "scoring/hand.html": (self.url("hand", self.entry(1).key), ann),
            "scoring/history.html": (self.url("game_history"), ann),
            "scoring/result.html": (kit.at("game_result", self.final), olga),
            "tournaments/desk.html": (hall.url("tournament"), hall.director),
            "tournaments/check_in.html": (hall.url("tournament_check_in"), hall.director),
            "tournaments/team.html": (self.guest.page, self.guest),
            "tournaments/event.html": (hall.public(), self.guest),
            "tournaments/results.html": (hall.public("event_results"), self.guest),
            "tournaments/tv.html": (hall.public("event_tv"), self.guest),
        }

    def changes(self):
        """Yields after each group of changes."""
        league, olga = self.league, self.olga.actor
        self.play(CLOSE_GAME[2])
        self.hall.wins(1)
        yield
        self.play(CLOSE_GAME[3])
        kit.correct_score(self.final, 300, 500)
        kit.league_game(league)
        claim = claim_forfeit(self.later, 0, by=self.ann.actor)
        roster.rename_player(league, self.player("Cal"), "Calvin")
        roster.add_players(league, ["Ida"])
        change_league(league, name="Saturday Spades", time_zone="UTC", closed=False)
        yield
        claims.answer_phones(league, [self.claim.pk], let_in=True, by=olga)
        make_move(self.open_dispute, Move.Act.UPHOLD, by=olga, note="They took six.")
        confirm_forfeit(claim, by=olga)
        plan_playoffs(self.season, 2, starts_at=FIRST_ROUND)
        confirm_seeds(self.season, [self.home.pk, self.away.pk], [1])
        self.dispute(self.voiding(2))
        yield
        self.hall.wins(3)
        self.hall.wins(3)
        close_season(self.season, self.home.pk)
        claims.free_name(league, self.player("Ann"))
        kit.make_season(self.empty)
        roster.add_players(self.empty, ["Ida"])
        yield


def test_every_live_page_is_covered():
    folder = settings.BASE_DIR / "templates"
    sources = {
        f.relative_to(folder).as_posix(): f.read_text("utf-8") for f in folder.rglob("*.html")
    }
    parents = {name: re.findall(r'{% extends "(.*?)"', text) for name, text in sources.items()}

    def is_live(name):
        return '{% live_page "' in sources[name] or any(map(is_live, parents[name]))

    bases = {parent for found in parents.values() for parent in found}
    pages = Night().pages()
    assert set(filter(is_live, sources)) - bases == set(pages)
    for template, (address, client) in pages.items():
        assert client.get(address).templates[0].name == template


def test_a_page_left_open_says_what_a_fresh_load_would(server, open_phone):
    night = Night()
    origin = f"http://127.0.0.1:{server.port}"
    pages = [open_phone(origin + path, client) for path, client in night.pages().values()]
    for _ in night.changes():
        for page in pages:
            expect_same_as_served(page)


def test_a_refresh_keeps_what_the_reader_was_doing(server, open_phone):
    league = kit.make_league()
    address = f"http://127.0.0.1:{server.port}{kit.at('league_players', league)}"
    page = open_phone(address, kit.organiser_of(league))
    names = page.locator("#add-players textarea")
    page.get_by_text("Add players").click()
    names.fill("Ida")
    page.get_by_role("button", name="Add to the roster").click()
    expect(page.get_by_text("Added Ida.")).to_be_visible()
    page.get_by_text("Add players").click()
    names.fill("Jo")

    roster.add_players(league, ["Kit"])
    expect(page.get_by_role("link", name="Manage Kit")).to_be_visible()
    expect(names).to_have_value("Jo")
    expect(names).to_be_focused()
    expect(page.get_by_text("Added Ida.")).to_be_visible()


def test_a_watcher_is_shut_out_when_the_league_is_closed(server, open_phone):
    league = kit.make_league()
    page = open_phone(f"http://127.0.0.1:{server.port}{kit.at('league_players', league)}")
    change_league(league, name=league.name, time_zone="UTC", closed=True)
    expect(page.get_by_role("link", name="Ann")).to_have_count(0)
