"""Makes the README's pictures from a scratch demo league: `python -m docs.screenshots`."""

# Django is set up before its models are imported.
# ruff: noqa: E402

import os
from base64 import b64encode
from pathlib import Path

import django

# The tests' settings keep their data in a temporary folder, away from any real league.
os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from playwright.sync_api import Browser, Page, expect, sync_playwright

from spadesleague.demo import Demo, add_demo
from tests import kit
from tests.browser.table import enter_books, expect_saved, key
from tests.browsers import launch
from tests.servers import Server

FOLDER = Path(__file__).parent / "screenshots"
PHONE = {"width": 390, "height": 780}
TV = {"width": 1280, "height": 720}
BIDS = (4, 3, 2, 2)  # by seat; with 6 books to 7 they draw a tenth bag
FRAME = """<style>
  body { display: flex; gap: 20px; width: max-content; margin: 0; padding: 20px; }
  img { border-radius: 22px; box-shadow: 0 0 0 1px #7d8580; }
</style>"""


class Camera:
    def __init__(self, browser: Browser, url: str) -> None:
        self.browser, self.url = browser, url

    def open(self, path: str, client: Client, **options: object) -> Page:
        page = self.browser.new_page(**{"viewport": PHONE, "reduced_motion": "reduce"} | options)
        page.context.add_cookies(
            [{"name": c.key, "value": c.value, "url": self.url} for c in client.cookies.values()]
        )
        page.goto(self.url + path)
        return page

    def side_by_side(self, shots: list[bytes], path: Path) -> None:
        page = self.browser.new_page()
        images = (f'<img src="data:image/png;base64,{b64encode(shot).decode()}">' for shot in shots)
        page.set_content(FRAME + "".join(images))
        page.locator("body").screenshot(path=path, omit_background=True)


def at_the_table(camera: Camera, demo: Demo) -> list[bytes]:
    game = demo.tonight
    page = camera.open(game.get_absolute_url(), kit.keeper_of(game), color_scheme="dark")
    shots = []
    for turn in (1, 2, 3, 4):
        seat = (game.card.dealer + turn) % 4
        key(page, game.names[seat], BIDS[seat]).click()
        if turn == 2:
            expect_saved(page)
            shots.append(page.screenshot())
    enter_books(page, 6)
    expect(page.locator("#sums")).to_contain_text("bag")
    expect_saved(page)
    return [*shots, page.screenshot()]


def around_the_league(camera: Camera, demo: Demo) -> list[bytes]:
    league, watcher = demo.league, Client()
    player = kit.phone_of(league.players.get(name="Bea"))
    pages = [
        camera.open(kit.at("my_team", league), player),
        camera.open(demo.cup.get_absolute_url(), watcher, color_scheme="dark"),
        camera.open(kit.at("season_stats", league, demo.season.pk), watcher),
        camera.open(league.get_absolute_url(), watcher),
    ]
    pages[-1].get_by_role("button", name="Save as picture").click()
    expect(pages[-1].get_by_role("dialog", name="Picture")).to_be_visible()
    return [page.screenshot() for page in pages]


def take_pictures(camera: Camera, demo: Demo) -> None:
    dispute = demo.open_dispute
    answering = dispute.game.players[1 - dispute.side]
    leader = demo.league.players.get(name="Bea")
    shots = [
        *at_the_table(camera, demo),
        camera.open(dispute.get_absolute_url(), kit.phone_of(answering)).screenshot(),
        camera.open(demo.league.get_absolute_url(), kit.phone_of(leader)).screenshot(),
    ]
    camera.side_by_side(shots, FOLDER / "table.png")
    camera.side_by_side(around_the_league(camera, demo), FOLDER / "league.png")
    board = camera.open(
        kit.at("league_tv", demo.league), Client(), viewport=TV, color_scheme="dark"
    )
    board.screenshot(path=FOLDER / "tv.png")


def main() -> None:
    call_command("migrate", verbosity=0)
    demo, server = add_demo(), Server(settings.DATA_DIR, {})
    server.start()
    try:
        with sync_playwright() as playwright:
            if not (browser := launch(playwright)):
                raise SystemExit("This needs Chromium: install it so that it is on your PATH.")
            take_pictures(Camera(browser, server.url), demo)
    finally:
        server.stop()
        connection.close()
    print(f"The pictures are in {FOLDER}")


if __name__ == "__main__":
    main()
