"""Two phones and an organizer settle an argument."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scoring.models import Dispute
from tests import kit
from tests.browser.table import enter_books, expect_totals
from tests.scoring.arguing import CLOSE_GAME, Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def visit(server, open_phone):
    def visit(place, phone):
        path = place if isinstance(place, str) else place.get_absolute_url()
        return open_phone(server.url.rstrip("/") + path, phone)

    return visit


def follow(page, name):
    page.get_by_role("link", name=re.compile(f"^{name}")).first.click()


def press(page, name, note=None):
    if note:
        page.get_by_label("Your note or reason").fill(note)
    page.get_by_role("button", name=name, exact=True).click()


def says(page, words):
    expect(page.get_by_role("main")).to_contain_text(words)


def dispute_the_first_hand(page):
    follow(page, "Hand 1")
    follow(page, "Dispute")
    enter_books(page, 7)
    says(page, "Ann & Cal’s bag penalty moves from hand 2 to hand 3.")
    page.get_by_label("Why").fill("We took six.")
    press(page, "Send dispute")
    says(page, "Your dispute is open")


def test_the_books_of_an_old_hand_are_fixed_in_four_taps(visit):
    table = Table(*CLOSE_GAME[:3])
    ann, bea = visit(table.game, table.ann), visit(table.game, table.bea)
    follow(ann, "Hand 1")
    follow(ann, "Correct")
    enter_books(ann, 7)
    says(ann, "51 for Bea & Dee, not 50.")
    press(ann, "Save correction")
    for page in (ann, bea):
        expect_totals(page, 70, 121)
        expect(page.get_by_role("link", name=re.compile("^Hand 1"))).to_contain_text("Corrected")
    says(bea, "Ann corrected hand 1.")
    bea.get_by_role("link", name="Dispute", exact=True).click()
    says(bea, "50 for Bea & Dee, not 51.")


def test_the_other_side_agrees_and_the_standings_follow(visit):
    table = Table(*CLOSE_GAME)
    ann, bea = visit(table.season, table.ann), visit(table.game, table.bea)
    expect(ann.get_by_role("rowheader")).to_have_text(["Ann & Cal", "Bea & Dee"])
    dispute_the_first_hand(bea)
    says(ann, "1 game disputed")
    follow(ann, "Bea disputed hand 1")
    says(ann, "Bea & Dee would go from 2nd to 1st")
    press(ann, "Agree")
    says(bea, "Ann agreed to Bea’s dispute")
    follow(bea, "Scorecard")
    expect_totals(bea, 160, 161)
    follow(bea, "Standings")
    expect(bea.get_by_role("rowheader")).to_have_text(["Bea & Dee", "Ann & Cal"])


def test_a_contested_dispute_goes_to_the_organiser_and_no_typing_is_lost(visit):
    table = Table(*CLOSE_GAME)
    ann, bea = visit(table.game, table.ann), visit(table.game, table.bea)
    dispute_the_first_hand(bea)
    note = bea.get_by_label("Your note or reason")
    note.fill("Ask Dee, she")
    follow(ann, "Answer")
    press(ann, "Contest", "It was five.")
    says(bea, "It was five.")
    expect(note).to_be_focused()
    expect(note).to_have_value("Ask Dee, she")

    olga = visit(reverse("dispute_queue", args=[table.league.key]), table.olga)
    says(olga, "Would change the winner")
    follow(olga, "Bea disputed hand 1")
    press(olga, "Uphold")
    expect(olga.get_by_label("Your note or reason")).to_be_focused()
    press(olga, "Uphold", "The paper pad says six.")
    says(ann, "Olga (organizer) upheld Bea’s dispute")
    follow(ann, "Scorecard")
    expect_totals(ann, 160, 161)


def test_a_second_phone_gets_nowhere_and_the_dispute_is_withdrawn(visit):
    table = Table(*CLOSE_GAME, without_phones=["Cal"])
    ann, bea = visit(table.game, table.ann), visit(table.game, table.bea)
    dispute_the_first_hand(bea)
    second_phone = visit(Dispute.objects.get(), table.join("Cal"))
    press(second_phone, "Agree")
    says(bea, "This agreement waits for an organizer.")
    says(ann, "Bea disputed hand 1.")
    expect_totals(ann, 161, 160)
    press(bea, "Withdraw")
    says(second_phone, "Bea withdrew their dispute")
    expect(ann.get_by_role("main")).not_to_contain_text("isputed")
    expect_totals(ann, 161, 160)


def test_a_watcher_of_a_quick_game_disputes_and_the_scorekeeper_amends(visit):
    game = kit.play(kit.quick_game(), CLOSE_GAME[0])
    keeper, watcher = visit(game, kit.keeper_of(game)), visit(game, None)
    follow(watcher, "Hand 1")
    follow(watcher, "Dispute")
    enter_books(watcher, 6)
    says(watcher, "52 for Bea & Dee, not 50")
    watcher.get_by_role("radio", name="Dee", exact=True).check()
    watcher.get_by_label("Why").fill("We took seven.")
    press(watcher, "Send dispute")
    follow(keeper, "Decide")
    follow(keeper, "Amend")
    says(keeper, "52 for Bea & Dee, not 50")
    enter_books(keeper, 7)
    says(keeper, "51 for Bea & Dee, not 50")
    press(keeper, "Apply this instead")
    says(watcher, "The scorekeeper amended Dee’s dispute")
    follow(watcher, "Scorecard")
    expect_totals(watcher, 43, 51)
