"""A sheet meets a season that already has games, and an import is undone."""

import random
from datetime import UTC, date, datetime

import pytest
from django.core.exceptions import ValidationError

from players.access import HOST
from scoring import changes
from scoring.actions.games import revise, start_game
from scoring.engine import STANDARD
from scoring.models import Dispute, Game
from scoring.results import Result
from seasons.models import Entrant, Fixture, Season
from tests import kit
from tests.kit import correct_score, folded
from tests.transfer.sheets import DATED, NUMBERED, import_sheet, sample, sheet, table, undo
from transfer.actions.batch import Batch
from transfer.actions.imports import carry_out, new_import
from transfer.actions.undo_import import undo_import
from transfer.planning.plan import Answers, make_plan
from transfer.planning.steps import Do

NIGHT = datetime(2026, 9, 14, 20, tzinfo=UTC)
FOUR = "No,Date,Player 1,Player 2,Player 3,Player 4,Score"
EXPORTED = (
    "ID,Date,Season,Division,Stage,Home,Away,Home player 1,Home player 2,"
    "Away player 1,Away player 2,Home score,Away score,Result"
)


@pytest.fixture
def league(db):
    return kit.make_league(names=[])


def stored(game):
    """Every row of a game, less what is different for any two games."""
    apart = {"id", "key", "game_id", "request_key", "created_at", "ended_at", "version"}
    tables = Game.objects.filter(pk=game.pk), game.revisions.all(), game.seats.order_by("number")
    return [[{n: row[n] for n in row.keys() - apart} for row in t.values()] for t in tables]


def test_imported_rows_are_those_of_starting_and_revising_a_game(league):
    import_sheet(league, sheet(FOUR, "1,2026-09-14,Ann,Cal,Bea,Dee,512-340"))
    game, why = Game.objects.get(), "Imported from row 2 of week.csv"
    assert (game.version, game.ended_at) == (1, game.created_at)
    facts = {"league": league, "played_at": game.played_at, "reason": why, "by": HOST}
    twin = start_game(
        STANDARD, kit.players_of(league), result=Result.final_score(512, 340), **facts
    )
    assert stored(game) == stored(twin)

    import_sheet(league, sheet(FOUR, "1,2026-09-14,Ann,Cal,Bea,Dee,512-540"))
    revise(twin, changes.declare(Result.final_score(512, 540), replaces=1), by=HOST, reason=why)
    assert stored(game) == stored(twin)
    assert Game.objects.get(pk=game.pk).version == 2


def test_a_failed_write_leaves_nothing(league, monkeypatch):
    def full_disk(batch):
        raise OSError

    monkeypatch.setattr(Batch, "write", full_disk)
    with pytest.raises(OSError):  # noqa: PT011
        import_sheet(league, sample("league-sheet"))
    assert (Season.objects.count(), Entrant.objects.count(), league.imports.count()) == (0, 0, 0)


def test_two_organisers_import_the_same_sheet_at_once(league):
    data = sample("league-sheet")
    slower = make_plan(league, "Autumn", data, Answers())
    import_sheet(type(league).objects.get(), data)
    with pytest.raises(ValidationError, match="Nothing was saved"):
        carry_out(new_import(league, "Autumn", "week.csv", data, by=HOST), slower, by=HOST)
    assert Game.objects.count() == 6


def test_a_game_scored_hand_by_hand_is_never_overwritten(league):
    season = kit.make_season(league, "Autumn", STANDARD.but(target=50))
    teams = [kit.make_entrant(season, name) for name in ("Aces", "Bags")]
    kit.play(kit.season_game(*teams, played_at=NIGHT), kit.hand([4, 3, 3, 2], 8))
    plan = import_sheet(league, sheet(DATED, "2026-09-14,Bags,Aces,500,300"))
    assert [step.why for step in plan.steps] == ["It was scored hand by hand"]
    assert table()["Aces"] == (1, 0, 0, 71, 50)


def test_a_correction_made_here_outlasts_the_same_sheet(league):
    import_sheet(league, sample("league-sheet"))
    correct_score(Game.objects.get(points_0=505), 505, 495)
    assert not import_sheet(league, sample("league-sheet")).changes_anything
    import_sheet(league, sample("league-sheet-revised"))
    assert Game.objects.get(points_0=566).revisions.count() == 3


def test_a_second_game_of_the_night_arrives_with_the_sides_swapped(league):
    import_sheet(league, sheet(DATED, "2026-09-14,Aces,Bags,500,300"))
    rows = "2026-09-14,Aces,Bags,200,510", "2026-09-14,Bags,Aces,300,500"
    assert import_sheet(league, sheet(DATED, *rows)).summary == "1 game added"
    assert table()["Aces"] == (1, 1, 0, 700, 810)


def test_a_row_is_put_in_and_the_rest_are_renumbered(league):
    old = "260914,Aces,Bags,500,300", "260921,Cutters,Deuces,500,400"
    import_sheet(league, sheet(NUMBERED, f"1,{old[0]}", f"2,{old[1]}"))
    data = sheet(NUMBERED, f"1,{old[0]}", "2,260914,Aces,Cutters,1,0", f"3,{old[1]}")
    assert import_sheet(league, data).summary == "1 game added"


def test_sheets_that_each_count_from_one_do_not_overwrite_each_other(league):
    import_sheet(league, sheet(NUMBERED, "1,260914,Aces,Bags,500,3", "2,260914,Cuts,Deuces,500,4"))
    data = sheet(NUMBERED, "1,260921,Aces,Bags,500,200", "2,260921,Deuces,Aces,500,100")
    assert import_sheet(league, data).summary == "2 games added"


def test_an_id_follows_a_game_whose_team_and_date_are_put_right(league):
    first = "1,260914,Aces,Bags,500,300"
    import_sheet(league, sheet(NUMBERED, first, "2,260921,Aces,Bgas,500,400"))
    before = table()
    import_sheet(league, sheet(NUMBERED, first, "2,260922,Aces,Bags,500,400"))
    assert table() == {"Aces": (2, 0, 0, 1000, 700), "Bags": (0, 2, 0, 700, 1000)}
    game = Game.objects.get(points_1=400)
    assert (game.team_1, game.played_at.day) == ("Bags", 22)
    assert "It was Aces 500, Bgas 400" in game.revisions.last().reason
    undo()
    assert table() == before


def test_a_player_is_put_right_and_put_back(league):
    first = "1,260914,Ann,Cal,Bea,Dee,500-300"
    import_sheet(league, sheet(FOUR, first, "2,260914,Ann,Cal,Bea,Dee,500-400"))
    import_sheet(league, sheet(FOUR, first, "2,260914,Ann,Cal,Bea,Eve,500-400"))
    assert Game.objects.get(points_1=400).names == ["Ann", "Bea", "Cal", "Eve"]
    undo()
    game = Game.objects.get(points_1=400)
    assert game.names == list(kit.NAMES)
    assert folded(one.change for one in game.revisions.all()) == game.card


def test_a_team_renamed_here_is_still_known_by_the_sheets_name(league):
    import_sheet(league, sample("league-sheet"))
    Entrant.objects.filter(team_name="Aces").update(team_name="High Cards")
    import_sheet(league, sample("league-sheet-revised"))
    assert table()["High Cards"][:2] == (2, 2)


@pytest.mark.parametrize(("header", "number"), [(DATED, ""), (NUMBERED, "2,")])
def test_a_fixture_is_moved_and_then_given_its_score(league, header, number):
    played = f"{number and '1,'}2026-09-14,Aces,Bags,500,300"
    for row in ("2026-09-21,Aces,Cuts,,", "2026-09-28,Aces,Cuts,,", "2026-09-28,Cuts,Aces,510,90"):
        import_sheet(league, sheet(header, played, number + row))
    fixture = Fixture.objects.get(moves=1)
    game = fixture.played.get().game
    assert (fixture.starts_at.date(), game.points_0, game.points_1) == (date(2026, 9, 28), 90, 510)
    undo()
    undo()
    assert (Fixture.objects.get().starts_at.day, Game.objects.count()) == (21, 1)


def test_results_fill_a_fixture_that_was_scheduled_here(league):
    season = kit.make_season(league, "Autumn", format="fixed")
    home, away = (kit.make_entrant(season, name) for name in ("Aces", "Bags"))
    fixture = Fixture.objects.create(season=season, home=home, away=away, starts_at=NIGHT, games=2)
    import_sheet(league, sheet(DATED, "2026-09-14,Aces,Bags,500,300", "2026-09-14,Bags,Aces,1,0"))
    games = fixture.played.order_by("number").values_list("number", "game__outcome_0")
    assert list(games) == [(1, "win"), (2, "forfeit_loss")]


def test_an_exported_sheet(league):
    data = sheet(
        EXPORTED,
        "a,2026-09-14,Autumn,East,Regular,'=Aces,Bea & Dee,Ann,Cal,Bea,Eve,1,0,Played",
        "b,2026-09-14,Autumn,East,Regular,'=Aces,Bea & Dee,Ann,Cal,Bea,Dee,310,200,Away won",
        "c,2026-09-21,Autumn,East,Regular,'=Aces,Bea & Dee,,,,,,,Home forfeited",
        "d,2026-09-28,Autumn,East,Playoff,'=Aces,Bea & Dee,Ann,Cal,Bea,Dee,500,0,",
        "e,2026-09-28,Autumn,,Friendly,Gus & Hal,Bea & Dee,Gus,Hal,Bea,Dee,500,0,",
        "f,2026-03-02,Spring,,Regular,'=Aces,Bea & Dee,Ann,Cal,Bea,Dee,500,0,",
    )
    import_sheet(league, data)
    assert table() == {"Bea & Dee": (2, 1, 0, 200, 311), "=Aces": (1, 2, 0, 311, 200)}
    assert set(Entrant.objects.values_list("division", "second__name")) == {
        ("East", "Cal"),
        ("East", "Dee"),
    }
    assert {step.do for step in import_sheet(league, data).steps} == {Do.NOTHING}


def test_partners_who_rotate_each_get_a_row(league):
    rows = "1,260914,Ann,Bea,Cal,Dee,500-300", "2,260914,Ann,Cal,Bea,Dee,500-400"
    import_sheet(league, sheet(FOUR, *rows))
    assert {name: row[:2] for name, row in table().items()} == {
        "Ann": (2, 0),
        "Bea": (1, 1),
        "Cal": (1, 1),
        "Dee": (0, 2),
    }


def test_undo_goes_back_a_week_at_a_time(league):
    import_sheet(league, sample("league-sheet"))
    before, first = table(), league.imports.get()
    import_sheet(league, sample("league-sheet-revised"))
    with pytest.raises(ValidationError, match="latest import"):
        undo_import(first, by=HOST)
    undo()
    assert table() == before
    history = Game.objects.get(points_0=505).revisions.all()
    assert [one.data["result"]["points"][0] for one in history] == [505, 566, 505]
    undo()
    assert (Game.objects.count(), Season.objects.count()) == (0, 0)


def test_undo_keeps_what_was_corrected_disputed_or_played_since(league):
    more = b"\n7,261005,Aces,Bags,,\n8,261005,Cutters,Jokers,,"
    import_sheet(league, sample("league-sheet") + more)
    correct_score(Game.objects.get(points_0=505), 505, 495)
    argued = Game.objects.get(points_0=530)
    Dispute.objects.create(game=argued, data={}, side=0, raised_on=1, **HOST.signature)
    fixture = Fixture.objects.first()
    kit.season_game(fixture.home, fixture.away, (600, 100), fixture=fixture)
    assert "Kept: 2 games" in undo()
    assert sorted(Game.objects.values_list("points_0", flat=True)) == [505, 530, 600]
    assert list(Fixture.objects.all()) == [fixture]
    assert "Jokers" not in table()


def test_a_team_cannot_play_itself_or_have_too_long_a_name(league):
    data = sheet(DATED, "2026-09-14,Aces,ACES,5,3", f"2026-09-14,{'A' * 30} & {'B' * 30},Bags,5,3")
    bad = make_plan(league, "Autumn", data, Answers()).reading.bad
    assert "same name twice" in bad[2]
    assert "at most 40 characters" in bad[3]


@pytest.mark.parametrize("seed", [0, 1, 12, 50])
def test_whatever_is_put_right_the_season_follows_the_sheet_and_undo_retraces_it(league, seed):
    chance, rows, tables = random.Random(seed), [], []

    def meeting():
        return [chance.choice(["260914", "260921"]), *chance.sample(["Aces", "Bags", "Cuts"], 2)]

    def scores():
        return chance.choice([["1", "0"], ["0", "0"], ["500", str(chance.randint(2, 900))]])

    for week in range(5):
        for row in chance.sample(rows[1:], len(rows) // 2):
            row[:] = meeting() + row[3:] if chance.random() < 0.5 else row[:3] + scores()
        rows += [meeting() + scores() for _ in range(3)] + [[*meeting(), "", ""]]
        data = sheet(NUMBERED, *(",".join([str(n), *row]) for n, row in enumerate(rows, 1)))
        import_sheet(league, data)
        import_sheet(league, data, season=f"Week {week} afresh")
        assert table() == table(f"Week {week} afresh")
        assert not import_sheet(league, data).changes_anything
        tables.append(table())
    for before in tables[-2::-1]:
        undo()
        assert table() == before


@pytest.mark.parametrize("numbered", [True, False])
def test_a_team_renamed_in_the_sheet_keeps_its_games_and_none_is_doubled(league, numbered):
    rows = ["260914,Aces,Bags,512,340", "260921,Bags,Cutters,1,0", "260928,Aces,Cutters,500,20"]
    if numbered:
        rows = [f"{number},{row}" for number, row in enumerate(rows, 1)]
    week = sheet(NUMBERED if numbered else DATED, *rows)
    import_sheet(league, week)
    plan = import_sheet(league, week.replace(b"Bags", b"Sandmen"))
    assert "Bags is no longer in the sheet, but keeps a row in the standings." in plan.reading.notes
    assert Game.objects.count() == 3
    assert (table()["Sandmen"], table()["Aces"]) == ((1, 1, 0, 340, 512), (2, 0, 0, 1012, 360))


def test_ids_hold_when_the_renamed_team_is_in_every_row(league):
    for name in ("Bags", "Sandmen"):
        rows = f"1,260914,Aces,{name},512,340", f"2,260921,{name},Aces,501,20"
        import_sheet(league, sheet(NUMBERED, *rows))
    assert table()["Aces"] == (1, 1, 0, 532, 841)


def test_a_second_forfeit_that_night_is_another_game(league):
    played = "2026-09-07,Bags,Cutters,500,20"
    import_sheet(league, sheet(DATED, played, "2026-09-14,Aces,Bags,1,0"))
    import_sheet(league, sheet(DATED, played, "2026-09-14,Aces,Cutters,1,0"))
    assert table()["Aces"] == (2, 0, 0, 0, 0)
