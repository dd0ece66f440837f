"""Each write moves the bracket by itself. No test here opens a page or calls `advance` first."""

from contextlib import contextmanager
from io import BytesIO

import pytest
from django.core.management import call_command
from django.db import transaction

from common.keys import new_key
from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.results import Result
from scoring.signals import results_changed
from seasons.actions.closing import close_season, reopen_season
from seasons.actions.forfeits import forfeit, reverse_forfeit
from seasons.actions.games import record_fixture, start_fixture, start_open_game
from seasons.actions.merges import merge_players
from seasons.actions.playoffs import confirm_seeds, plan_playoffs
from seasons.actions.seasons import change_settings
from seasons.actions.teams import withdraw
from seasons.models import Fixture, SeasonGame
from tests import kit
from tests.seasons.playoff_kit import FIRST_ROUND, Ladder
from tests.transfer.sheets import import_sheet
from transfer.actions.leagues import import_league
from transfer.actions.undo_import import undo_import
from transfer.backups.making import make_backup
from transfer.backups.restoring import restore_backup
from transfer.league_file.writing import write_league

pytestmark = pytest.mark.django_db

WIN = Result.final_score(500, 300)
SEMIFINALS = {"Aces vs. Deuces", "Bags vs. Cutters"}


def top_four():
    return Ladder().seed("Aces", "Bags", "Cutters", "Deuces")


def bracket(season):
    fixtures = Fixture.objects.filter(season=season, playoff_slot__isnull=False)
    return {f"{fixture.home} vs. {fixture.away}" for fixture in fixtures}


@contextmanager
def signals():
    heard = []

    def hear(games, **kwargs):
        heard.append(list(games.values_list("in_season__fixture", flat=True)))

    results_changed.connect(hear)
    yield heard
    results_changed.disconnect(hear)


def test_a_final_score_and_a_forfeit_set_up_the_final_and_reversing_takes_it_down():
    ladder = top_four()
    first, second = (ladder.fixtures()[match] for match in sorted(SEMIFINALS))
    with signals() as heard:
        record_fixture(first, WIN, by=HOST)
    assert heard == [[first.pk]]
    forfeit(second, 1, by=HOST)
    assert bracket(ladder.season) == SEMIFINALS | {"Aces vs. Cutters"}
    reverse_forfeit(second, by=kit.organiser_of(ladder.league).actor)
    assert bracket(ladder.season) == SEMIFINALS


def test_only_the_hand_that_ends_a_game_sends_the_signal():
    game = kit.league_game(kit.make_league())
    with signals() as heard:
        kit.play(game, *[kit.hand([6, 1, 6, 1], 13)] * 4)  # 121 points each
        assert heard == []
        kit.play(game, kit.hand([6, 1, 6, 1], 13))
    assert len(heard) == 1


def test_a_correction_that_rolls_back_takes_its_bracket_with_it():
    ladder = Ladder().seed("Aces", "Bags")
    with transaction.atomic():
        kit.correct_score(ladder.games["Bags", "Cutters"], 300, 500)
        assert bracket(ladder.season) == {"Aces vs. Cutters"}
        transaction.set_rollback(True)
    assert bracket(ladder.season) == {"Aces vs. Bags"}


def test_a_score_that_replaces_an_empty_game_keeps_its_match_in_the_bracket():
    ladder = Ladder().seed("Aces", "Bags")
    final = ladder.fixtures()["Aces vs. Bags"]
    start_fixture(final, by=HOST, players=kit.players_of(ladder.league))
    kit.correct_score(ladder.games["Bags", "Cutters"], 300, 500)  # too late to move the seeds
    record_fixture(final, WIN, by=HOST)
    assert ladder.fixtures() == {"Aces vs. Bags": final}


def test_a_new_minimum_of_games_moves_the_seeds():
    ladder = Ladder()
    for name in ("Bags", "Cutters"):
        kit.season_game(ladder.teams[name], ladder.teams["Deuces"], (500, 300))
    ladder.seed("Aces", "Bags")
    change_settings(ladder.season, "Winter", ladder.season.rules, min_games=4)
    assert bracket(ladder.season) == {"Bags vs. Cutters"}


def test_a_withdrawal_by_forfeit_moves_the_seeds():
    ladder = Ladder().seed("Aces", "Bags")
    sides = {"home": ladder.teams["Cutters"], "away": ladder.teams["Deuces"]}
    ladder.season.fixtures.create(**sides, starts_at=FIRST_ROUND, games=5)
    withdraw(ladder.teams["Deuces"], by=HOST, forfeits=True)  # Cutters are 6–2, and Bags 2–1
    assert bracket(ladder.season) == {"Aces vs. Cutters"}


def test_reopening_a_season_applies_what_was_corrected_while_it_was_closed():
    ladder = top_four()
    games = [ladder.play(match) for match in sorted(SEMIFINALS)]
    close_season(ladder.season, ladder.teams["Aces"].pk)
    kit.correct_score(games[1], 300, 500)
    assert bracket(ladder.season) == SEMIFINALS | {"Aces vs. Bags"}
    reopen_season(ladder.season)
    assert bracket(ladder.season) == SEMIFINALS | {"Aces vs. Cutters"}


def test_a_merge_moves_the_seeds():
    season = kit.make_season(league := kit.make_league(), min_games=2)
    # Ann & Cal are 2–1, and Bea & Dee 1–4. Eve's two wins are split between two names for Fay.
    for names in ["Ann Bea Cal Dee"] * 2 + [
        "Bea Ann Dee Cal",
        "Eve Bea Fay Dee",
        "Eve Bea Gus Dee",
    ]:
        start_open_game(season, kit.players_of(league, *names.split()), by=HOST, result=WIN)
    pairs = {entrant.name: entrant.pk for entrant in season.entrants.all()}
    plan_playoffs(season, 2, starts_at=FIRST_ROUND)
    confirm_seeds(season, [pairs["Ann & Cal"], pairs["Bea & Dee"]], [1])
    merge_players(*kit.players_of(league, "Gus", "Fay"))
    assert bracket(season) == {"Eve & Fay vs. Ann & Cal"}


def test_new_seats_give_the_game_to_those_who_played_it():
    season = kit.make_season(league := kit.make_league())
    game = start_open_game(season, kit.players_of(league), by=HOST, result=WIN)
    seats = kit.players_of(league, "Ann", "Bea", "Eve", "Dee")
    revise(game, changes.reseat([player.pk for player in seats]), by=HOST)
    assert game.in_season.side_names == ["Ann & Eve", "Bea & Dee"]
    assert SeasonGame.objects.get().home.name == "Ann & Eve"


def test_an_import_moves_the_seeds_with_one_signal_and_undoing_it_moves_them_back():
    ladder = Ladder().seed("Aces", "Bags")
    rows = "".join(f"2026-02-{day},Cutters,Deuces,500,1{day}\n" for day in range(13, 18))
    with signals() as heard:
        sheet = f"Date,Home,Away,Home score,Away score\n{rows}".encode()
        import_sheet(ladder.league, sheet, season="Winter")
    assert (bracket(ladder.season), len(heard)) == ({"Aces vs. Cutters"}, 1)
    undo_import(ladder.league.imports.get(), by=HOST)
    assert bracket(ladder.season) == {"Aces vs. Bags"}


@pytest.fixture
def behind():
    """As an earlier version left it: both semifinals are over, and the final is not yet made."""
    ladder = top_four()
    for match in sorted(SEMIFINALS):
        ladder.play(match)
    ladder.fixtures()["Aces vs. Bags"].delete()
    return ladder


def test_an_upgrade_makes_the_missing_final(behind):
    call_command("migrate", verbosity=0)
    assert bracket(behind.season) == SEMIFINALS | {"Aces vs. Bags"}


@pytest.mark.django_db(transaction=True)
def test_a_restore_makes_the_missing_final(behind, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    make_backup(tmp_path / "backup")
    restore_backup(tmp_path / "backup", replace=True)
    assert bracket(behind.season) == SEMIFINALS | {"Aces vs. Bags"}


def test_loading_a_league_file_makes_the_missing_final_and_the_leagues_secrets(behind):
    write_league(behind.league, file := BytesIO())
    user = kit.organiser_of(behind.league).user
    copy = import_league(file.getvalue(), user, request_key=new_key())
    assert bracket(copy.seasons.get()) == SEMIFINALS | {"Aces vs. Bags"}
    assert sorted(copy.links.values_list("kind", flat=True)) == ["join", "organiser"]
    assert copy.calendar.secret != behind.league.calendar.secret
