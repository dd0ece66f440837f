"""The main paths in an iPhone's engine, and the layout of the pages on them."""

from pathlib import Path

import pytest
from django.urls import reverse

from scoring.engine import STANDARD
from tests import kit
from tests.scoring.arguing import CLOSE_GAME, Table

# Selenium's own WebKit driver draws this warning.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")
INSPECTION = Path(__file__).with_name("inspection.js").read_text("utf-8")
# WebKit can count a legend's height twice, which leaves a gap at the foot of its fieldset.
FIELDSET_GAPS = """[...document.querySelectorAll("fieldset")].filter((it) => {
  const bottomOf = (element) => element.getBoundingClientRect().bottom;
  const gap = bottomOf(it) - Math.max(...[...it.children].map(bottomOf));
  return it.offsetHeight && gap > parseFloat(getComputedStyle(it).paddingBottom) + 10;
}).map((it) => `a gap under: ${it.querySelector("legend").textContent}`)"""
TOTALS = "[data-testid^=total]"


def check_layout(page):
    faults = f"[inspection.smallTargets(), inspection.sideways(), {FIELDSET_GAPS}].flat()"
    assert page.run(f"{INSPECTION}\nreturn {faults}") == [], page.driver.current_url


def score_hand(page, bids, books):
    for seat, bid in enumerate(bids):
        page.tap(f"[name=bid{seat}][value='{bid}']")
    page.tap(f"[name=split][value='{books}']")
    check_layout(page)
    page.press("Score hand")


def test_a_quick_game_is_played_to_its_end(webkit, server):
    webkit.open(server.url + reverse("house_rules"))
    check_layout(webkit)
    webkit.find("[name=target]").clear()
    webkit.find("[name=target]").send_keys("140")
    webkit.press("Use these rules")

    seats = [webkit.find(f"[name=player_{number}]") for number in range(1, 5)]
    check_layout(webkit)
    first, second, third, fourth = (seat.rect for seat in seats)
    assert first["y"] == second["y"] < third["y"] == fourth["y"]
    assert first["x"] == fourth["x"] < second["x"] == third["x"]
    for seat, name in zip(seats, kit.NAMES, strict=True):
        seat.send_keys(name)
    webkit.press("Start game")

    webkit.expect(TOTALS, "0", "0")
    check_layout(webkit)
    score_hand(webkit, [4, 3, 3, 2], 8)
    webkit.expect(TOTALS, "71", "50")
    score_hand(webkit, [4, 3, 3, 2], 7)
    webkit.expect(TOTALS, "141", "101")
    webkit.wait(lambda: "Ann & Cal win" in webkit.texts("h2")[0], "win")
    check_layout(webkit)


def test_a_hand_is_corrected_and_the_standings_are_read(webkit, server):
    table = Table(*CLOSE_GAME[:3])
    webkit.open(server.url + table.game.get_absolute_url(), table.ann)
    webkit.tap(f"a.hand[href*='{table.entry(1).key}']")
    webkit.press("Correct")
    webkit.tap("[name=split][value='7']")
    webkit.expect("#confirm", "Save correction")
    check_layout(webkit)
    webkit.press("Save correction")
    webkit.expect(TOTALS, "70", "121")
    score_hand(webkit, [5, 2, 4, 2], 9)
    webkit.expect(TOTALS, "160", "161")
    webkit.expect("#saved", "✓ Saved")

    assert webkit.run("return 'popover' in document.body") is False
    webkit.press("Menu")
    check_layout(webkit)
    webkit.press(table.league.name)
    webkit.expect(".standings tbody th", "Bea & Dee", "Ann & Cal")
    check_layout(webkit)


def test_hands_are_scored_and_undone_while_the_server_is_down(webkit, server):
    game = kit.quick_game(STANDARD.but(target=140))
    webkit.open(server.url + game.get_absolute_url(), kit.keeper_of(game))
    webkit.find("[data-showing]")  # the scripts have loaded
    server.kill()
    score_hand(webkit, [4, 3, 3, 2], 8)
    score_hand(webkit, [4, 3, 3, 2], 6)
    webkit.expect(TOTALS, "1", "102")
    webkit.tap("[data-amend=undo]")
    webkit.expect(TOTALS, "71", "50")
    score_hand(webkit, [], 7)
    webkit.expect(".won-here h2", "Ann & Cal win")
    server.start()
    webkit.expect(".win h2", "Ann & Cal win")
    webkit.expect(TOTALS, "141", "101")
