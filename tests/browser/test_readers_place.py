"""A live page's refresh leaves the keyboard and a selection where they were."""

import pytest
from playwright.sync_api import expect

from players.actions import roster
from tests import kit

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_refresh_keeps_the_focus_and_the_selection(server, open_phone):
    league = kit.make_league()
    page = open_phone(server.url + kit.at("league_players", league), kit.organiser_of(league))

    def refresh(name):
        roster.add_players(league, [name])
        expect(page.get_by_role("link", name=f"Manage {name}")).to_be_visible()

    message = page.get_by_label("Message for the group chat")
    message.select_text()
    refresh("Ida")
    selected = message.evaluate("it => it.value.slice(it.selectionStart, it.selectionEnd)")
    assert selected == message.input_value()

    # None of these has an id.
    fold = page.get_by_text("Add players")
    fold.focus()
    refresh("Jo")
    expect(fold).to_be_focused()
    page.get_by_role("button", name="Menu").click()
    home = page.get_by_role("navigation", name="Menu").get_by_role("link", name="Home", exact=True)
    home.focus()
    refresh("Kit")
    expect(home).to_be_focused()
