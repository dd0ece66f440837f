"""Every page of the demo league on a small phone: accessible, tappable, and within the screen."""

from itertools import cycle
from urllib.parse import quote

import pytest
from django.db.models import F
from playwright.sync_api import expect

from players.models import NAME_LENGTH, League, Organiser, Player
from scoring.models import Game, RuleSet, WaitingPair
from seasons.actions.teams import relabel_games
from seasons.models import Entrant, Season
from tests.browser.inspection import Inspector
from tests.browser.table import enter_books
from tests.browser.tour import Tour

AWKWARD = ["<u>\"'&</u>{{x}}", "🃏😀♠️", "黑桃王牌俱乐部", "فريق البستوني", "W"]


@pytest.fixture
def tour(server):
    return Tour()


def visit_every_page(inspector, stops):
    for stop in stops:
        answer = stop.client.get(stop.path)
        if answer.status_code not in (200, 204):
            inspector.faults[stop.name].add(f"answers {answer.status_code}: see tour.py")
        elif answer.getvalue().lstrip().startswith(b"<!DOCTYPE html>"):  # not a fragment or a file
            inspector.become(stop.client)
            inspector.open(stop.path, stop.name)
            inspector.inspect()


def visit_every_panel(inspector, tour):
    page = inspector.page
    inspector.become(tour.organiser)
    for name, game, bids in (
        ("scorecard", tour.demo.tonight, ["nil", 3, 4, 3]),
        ("scorecard with team bids", tour.demo.quick_game, [6, 5]),
    ):
        inspector.open(game.get_absolute_url(), name)
        inspector.inspect("bids")
        if len(bids) == 4:
            page.get_by_label("More").first.click()
            inspector.inspect("rare bids")
            page.get_by_label("More").first.click()
        for place, bid in enumerate(bids):
            field = f"{'bid' if len(bids) == 4 else 'team'}{place}"
            page.locator(f"[name={field}][value='{bid}']").click()
        enter_books(page, 7)
        if "nil" in bids:
            page.locator("[name=books0][value='0']").click()
        expect(page.locator("#sums")).to_contain_text("made it")
        inspector.inspect("books")
        page.get_by_role("button", name="Renege").click()
        inspector.inspect("renege and misdeal")
        page.get_by_role("button", name="Menu").click()
        inspector.inspect("menu")


def give_awkward_names():
    """Each is as long as a name can be, and ends in a number of its own."""
    scripts = cycle(AWKWARD)
    for model, field in (
        *((model, "name") for model in (League, Player, Organiser, Season, RuleSet)),
        (Entrant, "team_name"),
        (WaitingPair, "first"),
    ):
        for row in model.objects.exclude(**{field: ""}).order_by("pk"):
            name = (next(scripts) * NAME_LENGTH + str(row.pk))[-NAME_LENGTH:].strip()
            model.objects.filter(pk=row.pk).update(**{field: name})
    for entrant in Entrant.objects.exclude(team_name=""):
        relabel_games(entrant)
    for model in (League, Game):
        model.objects.update(version=F("version") + 1)


def test_the_inspector_sees_each_kind_of_fault(chromium):
    page = """<style>
        div { width: 15rem; height: 1rem; }
        @media (prefers-color-scheme: dark) { p { color: #eee; } }
    </style><a href="x">Small</a><img src="x"><div></div><p><u>Ann</u></p>
    <script>console.error("Oops")</script>"""
    inspector = Inspector(chromium, "http://127.0.0.1", with_axe=True)
    with inspector.context:
        inspector.open(f"data:text/html,{quote(page)}", "sloppy")
        inspector.inspect()
    for fault in (
        "sloppy: under 44 px: <a> Small",
        "sloppy: image-alt",
        "sloppy: not as typed: <u> Ann",
        "sloppy: console: Oops",
        "sloppy, dark: color-contrast",
        "sloppy, 200% text: scrolls sideways: <div>",
    ):
        assert fault in inspector.report()


def test_every_page_is_accessible_and_fits(chromium, server, tour):
    inspector = Inspector(chromium, server.url, with_axe=True)
    with inspector.context:
        visit_every_page(inspector, tour.stops())
        visit_every_panel(inspector, tour)
    assert not inspector.faults, inspector.report()


def test_awkward_names_show_as_typed_and_break_no_page(chromium, server, tour):
    stops = tour.stops()
    give_awkward_names()
    inspector = Inspector(chromium, server.url, with_axe=False)
    with inspector.context:
        visit_every_page(inspector, stops)
        visit_every_panel(inspector, tour)
        for name, typed in (
            ("league_players", tour.league.players.values_list("name", flat=True)),
            ("season", tour.demo.season.entrants.values_list("team_name", flat=True)),
        ):
            inspector.open(tour.stop(name).path, name)
            for one in typed:
                expect(inspector.page.get_by_role("main")).to_contain_text(one)
    assert not inspector.faults, inspector.report()
