"""Once a player is anonymous, every route of their league is asked for their name."""

import re
from datetime import timedelta
from io import BytesIO
from itertools import product
from zipfile import ZipFile

from django.urls import get_resolver, reverse
from django.utils import timezone

from common.keys import new_key
from players.access import Actor
from players.models import Player, Role, User
from scoring import changes
from scoring.actions.disputes import raise_dispute
from scoring.actions.games import start_game
from scoring.engine import STANDARD
from scoring.results import Result
from seasons.actions import forfeits, games, move_requests
from seasons.actions.bringing import keep_standings
from seasons.actions.calendars import calendar_secret
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from seasons.models import Entrant, Fixture
from seasons.queries.fixtures import involving
from tests import kit
from tests.routes.test_routes import ROUTES
from tests.seasons.season_kit import win
from tests.transfer.sheets import DATED, import_sheet, sheet
from tournaments.actions import desk, draw, setup, sign_ups
from tournaments.queries.day import Day
from transfer.actions.anonymising import anonymise
from transfer.exports.tables import TABLES

TEAMS = [Team(("Zelda", "Cal"), "Zelda's Aces"), Team(("Bea", "Dee")), Team(("Eve", "Gus"), "Cuts")]
TYPED = "Zelda took that book"  # a reason, which the manual says stays


def zeldas_league():
    """She is in a family's season, a scheduled one, an imported one and a tournament."""
    user, phone = User.objects.create(username=new_key()), kit.new_phone().phone_id
    four = [Player.objects.create(name=name) for name in ("Zelda", "Bea", "Cal", "Dee")]
    quick = win(start_game(STANDARD, four, by=Actor(Role.SCOREKEEPER, phone, keeps=True)))
    league = keep_standings(user, phone, "Sundays", "UTC", [quick], {}, plays_as="Zelda").league
    olga, zelda = kit.organiser_of(league), league.roster.get(name="Zelda")
    by = Actor(Role.PLAYER, phone, zelda.pk)

    start = league.tonight() + timedelta(days=2)
    season = open_season(league, "Now", STANDARD, start, TEAMS, format="fixed", meetings=2)
    played, claimed, moved, _ = season.fixtures.filter(involving([season.entrants.earliest("pk")]))
    game = win(games.start_fixture(played, by=by))
    first = game.card.standing[0]
    change = changes.correct(first.key, kit.hand([7, 1, 6, 1], 12), replaces=first.revision)
    raise_dispute(game, change, by=by, reason=TYPED)
    forfeits.claim_forfeit(claimed, 0, by=by)
    move_requests.ask_to_move(moved, moved.starts_at + timedelta(days=1), by=by)
    rows = "2024-03-01,Zelda’s Aces,Cuts,510,300", "2024-03-08,Zelda & Bea,Cuts,500,200"
    import_sheet(league, sheet(DATED, *rows), "Spring")

    now = timezone.now()
    details = {"closes_at": now + timedelta(hours=5), "tables": 2, "minutes": 30}
    event = setup.start_tournament(league, "Cup", STANDARD, now, **details)
    listed = {"Go Zelda": ("Zelda", "Eve"), "Kings": ("Hal", "Ivy"), "": ("Jo", "Kim")}
    teams = [sign_ups.add_walk_in(event, names, name) for name, names in listed.items()]
    for team in teams:
        sign_ups.check_in(team, paid=True)
    draw.make_draw(event, draw.AS_ORDERED, [team.pk for team in teams])
    for _ in range(2):
        for match in Day(event).at_tables.values():
            result = Result.final_score(500, 300)
            desk.enter_result(event, match.fixture, result, number=1, by=olga.actor)
    return league, zelda, event, olga


def addresses(league, zelda, event):
    """Each route that can be read, filled in with everything of the league that concerns her."""
    hers = [one for one in Entrant.objects.all() if "Zelda" in f"{one} {one.first} {one.second}"]
    matches = Fixture.objects.filter(involving(hers)).values_list("pk", flat=True)
    nights = {league.night_of(game.played_at) for game in league.games.all()}
    of_league = {
        "key": [league.key],
        "season_id": league.seasons.values_list("pk", flat=True),
        "entrant_id": [one.pk for one in hers],
        "fixture_id": matches,
        "import_id": league.imports.values_list("pk", flat=True),
        "day": nights,
        "name": TABLES,
        **dict.fromkeys(["player_id", "first"], (zelda.pk,)),
        "second": [league.roster.get(name="Cal").pk],
        "pk": {zelda.pk, event.sign_ups.earliest("pk").pk},
    }
    scopes = [
        ("l/", of_league),
        ("event/", {"key": [event.key]}),
        ("calendar/", of_league | {"secret": [calendar_secret(league)]}),
        ("join/", {"secret": league.links.filter(kind="join").values_list("secret", flat=True)}),
    ]
    for game in league.games.filter(seats__player=zelda):
        of_game = {
            "key": [game.key],
            "hand": [entry.key for entry in game.card.standing[:1]],
            "revision": [1],
            "dispute_id": game.disputes.values_list("pk", flat=True),
        }
        scopes.append(("g/", of_game))
    for name in sorted({route.name for route in ROUTES if "get" in route.methods}):
        [(pattern, parameters)], *_ = get_resolver().reverse_dict[name]
        for start, values in scopes:
            if pattern.startswith(start) and values.keys() >= set(parameters):
                for arguments in product(*(values[one] for one in parameters)):
                    yield name, reverse(name, args=arguments)


def read(client, url):
    content = client.get(url).getvalue()
    if url.endswith(".xlsx"):
        with ZipFile(BytesIO(content)) as workbook:
            content = b" ".join(map(workbook.read, workbook.namelist()))
    return content.decode().replace("\r\n ", "")  # a calendar folds its long lines


def test_the_name_is_left_only_in_what_someone_typed(db):
    league, zelda, event, olga = zeldas_league()
    walk = list(addresses(league, zelda, event))
    anonymise(league, zelda)
    pages = [(name, url, read(olga, url)) for name, url in walk]

    leaks = {
        url: found
        for _, url, text in pages
        if (found := re.findall(r".{0,30}zelda.{0,30}", text.replace(TYPED, ""), re.I))
    }
    assert leaks == {}
    assert {"dispute", "export_league"} <= {name for name, _, text in pages if TYPED in text}
    # The walk did reach the pages that named her.
    assert {name for name, _, text in pages if "Anonymous 1" in text} >= {
        *("season", "season_stats", "player", "fixture", "game", "game_history"),
        *("tournament", "event_results", "team_calendar", "export_table", "export_workbook"),
    }
