"""The demo league has a little of everything, and none of it may be lost on the way."""

from common.keys import new_key
from players.models import League
from scoring.arguments.history import History
from scoring.models import Game
from spadesleague.demo import add_demo
from tests.transfer.winter import league_file, run
from transfer.actions.leagues import delete_league, import_league
from transfer.exports.tables import TABLES, Scope

ID_COLUMNS = ("ID", "Game ID")


def without_ids(headings, *rows):
    kept = [number for number, heading in enumerate(headings) if heading not in ID_COLUMNS]
    return [[row[number] for number in kept] for row in rows]


def told(key):
    """Its standings, matches, results, scorecards and histories, without their addresses."""
    league = League.objects.get(key=key)
    tables = {name: without_ids(*rows(Scope(league))) for name, rows in TABLES.items()}
    return tables | {
        number: [
            (event.at, event.who, event.did, event.reason, event.differences, event.notes)
            for event in History(game).events
        ]
        for number, game in enumerate(league.games.order_by("pk"))
    }


def test_the_demo_survives_export_and_import_and_backup_and_restore(transactional_db, tmp_path):
    demo = add_demo()
    before, games = told(demo.league.key), Game.objects.count()
    run("backup", tmp_path / "backup")

    copy = import_league(league_file(demo.league), demo.organiser, request_key=new_key())
    delete_league(demo.league)
    assert told(copy.key) == before

    family = told(demo.family.league.key)
    copy = import_league(league_file(demo.family.league), demo.organiser, request_key=new_key())
    assert told(copy.key) == family

    run("restore", tmp_path / "backup", "--replace")
    assert told(demo.league.key) == before
    assert told(demo.family.league.key) == family
    assert f"{games} games: every stored result matches" in run("verify")
