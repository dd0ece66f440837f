"""How `files/` was made. It runs only against the first release, and the files never change.

    git worktree add ../first-release f2d3975
    PYTHONPATH=../first-release SPADES_DATA_DIR=$(mktemp -d) python tests/release/make_files.py OUT

The league and its people are made up.
"""

# ruff: noqa: E402 (Django is set up before its models are imported)
import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "spadesleague.settings"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
os.environ["SPADES_SECRET_KEY"] = "made-up-for-the-first-release-tests"
django.setup()

import facts
import public
from django.conf import settings
from playwright.sync_api import sync_playwright

from players.access import HOST
from players.actions.links import join_path, organiser_path, personal_path
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.games import revise
from scoring.actions.tables import join_line, open_table
from scoring.engine import PRESETS, STANDARD, Hand
from scoring.models import Game
from seasons.actions.calendars import calendar_secret
from seasons.actions.closing import close_season
from seasons.queries.closing import contenders
from spadesleague.startup import prepare_database
from tests import kit
from tests.browser.table import expect_saved, score_hand
from tests.browsers import launch
from tests.servers import Server
from tests.transfer.sheets import import_sheet
from tests.transfer.winter import Winter, download, run
from transfer.exports.tables import TABLES
from transfer.league_file.parts import PARTS

OUT = Path(sys.argv[1])
SHEET = b"""Date,Home,Away,Home score,Away score
2025-09-05,Aces,Kings,510,320
2025-09-12,Kings,Queens,505,498
2025-09-19,Queens,Aces,-120,530
"""


def save(name, value):
    (OUT / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


def play_rare_things(winter):
    """An exhibition with each rare fact of a hand, and each way to change one."""
    game = kit.league_game(winter.league, STANDARD.but(target=2000))
    olga = winter.olga.actor
    kit.play(
        game,
        kit.hand([4, 3, 3, 2], 8),
        Hand(misdeal=True),
        kit.hand([5, 3, 5, 2], 4),
        kit.hand([5, 3, 5, 2], 4),
        kit.hand(["blind_nil", 4, 5, 3], [0, 4, 6, 3]),
        kit.hand([3, 4, 3, 2], 6, reneges=[0, 1]),
        kit.hand([3, 3, 3, 3], 7, adjust=[-20, 0], note="Table talk"),
        kit.hand([2, 2, 2, 2], 9),
    )
    first, last = game.card.standing[0], game.card.standing[-1]
    revise(game, changes.undo(last.key, replaces=last.revision), by=HOST)
    kit.play(game, kit.hand([2, 2, 2, 2], 6))
    correction = changes.correct(first.key, kit.hand([4, 3, 3, 2], 7), replaces=first.revision)
    apply_change(game, correction, by=olga, reason="Bea was shorted a book.")
    missed = changes.insert(kit.hand([1, 5, 1, 5], 3), follows=game.card.standing[-2].key)
    apply_change(game, missed, by=olga, reason="It was on the napkin.")
    revise(game, changes.change_rules(STANDARD.but(target=1500)), by=HOST)
    revise(game, changes.pass_deal(2), by=HOST)
    revise(game, changes.bid({"bids.3": "nil"}, follows=game.card.last_key), by=HOST)
    return game


def record_outbox(game, keeper):
    """Scores two hands on a phone that is cut off, then lets it send them."""
    server = Server(settings.DATA_DIR, {"DJANGO_SETTINGS_MODULE": "spadesleague.settings"})
    server.start()
    sent, online = [], []

    def network(route):
        request = route.request
        if request.method == "POST":
            if not online:
                return route.abort()
            names = ("accept", "content-type", "x-csrftoken")
            headers = {name: request.headers[name] for name in names}
            path = request.url.removeprefix(server.url)
            sent.append({"path": path, "headers": headers, "body": request.post_data})
        return route.continue_()

    try:
        with sync_playwright() as playwright:
            phone = launch(playwright).new_context(service_workers="block")
            phone.add_cookies([{"name": "phone", "value": keeper, "url": server.url}])
            page = phone.new_page()
            page.goto(server.url + game.get_absolute_url())
            page.route("**/g/**", network)
            score_hand(page, [4, 3, 3, 2], 7)
            score_hand(page, ["Nil", 4, 5, 3], 6, Ann=0)
            stored = page.evaluate("({...localStorage})")
            online.append(True)
            expect_saved(page)
            cookies = {cookie["name"]: cookie["value"] for cookie in phone.cookies()}
    finally:
        server.stop()
    return {"game": game.key, "cookies": cookies, "stored": stored, "sent": sent}


prepare_database()
team_bids = kit.quick_game(PRESETS["black_350"].but(first_hand_bids_itself=False))
kit.play(team_bids, kit.hand([6, 5], 7))
join_line(open_table(team_bids), ("Tasha", "Dre"))
in_play = kit.play(kit.quick_game(), kit.hand([4, 3, 3, 2], 8))
keeper = kit.keeper_of(in_play).cookies["phone"].value

winter = Winter()
league = winter.league
rare = play_rare_things(winter)
import_sheet(league, SHEET)
imported = league.seasons.exclude(pk=winter.season.pk).get()
close_season(imported, contenders(imported)[0][0].id)
links = [
    join_path(league),
    organiser_path(league),
    personal_path(league, kit.players_of(league, "Gus")[0]),
]
links.append(f"/calendar/{calendar_secret(league)}/league.ics")
league.refresh_from_db()

(OUT / "league.json").write_bytes(download(winter.olga, "export_league", league.key))
(OUT / "game.json").write_bytes(download(winter.olga, "game_file", rare.key))
save(
    "expected.json",
    {
        "league_key": league.key,
        "game_file_key": rare.key,
        "secret_key": settings.SECRET_KEY,
        "username": winter.olga.user.username,
        "password": kit.PASSWORD,
        "session_cookie": winter.olga.cookies["sessionid"].value,
        "phone_cookies": {
            name: getattr(winter, name.lower()).cookies["phone"].value for name in ("Ann", "Bea")
        },
        "links": links,
        "league": facts.league_facts(league),
        "quick_games": {
            game.key: facts.game_facts(game) for game in Game.objects.filter(league=None)
        },
    },
)
save(
    "public.json",
    {
        "python": public.python_names(),
        "routes": sorted(public.routes()),
        "commands": sorted(public.commands()),
        "environment": sorted(set(public.environment_variables())),
        "league_file": {part.name: " ".join(f.name for f in part.fields) for part in PARTS},
        "columns": {
            name: download(winter.olga, "export_table", league.key, name)
            .decode("utf-8-sig")
            .splitlines()[0]
            for name in TABLES
        },
    },
)
run("backup", OUT / "server.spades-backup")
with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
    (OUT / "database.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
save("outbox.json", record_outbox(in_play, keeper))
