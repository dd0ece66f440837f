"""A result with a winner and no score counts in wins and losses, and is never called a forfeit."""

import pytest
from django.http import QueryDict
from django.urls import reverse

from common.keys import new_key
from players.models import User
from scoring.forms.corrections import ResultDraft
from scoring.models import Game
from scoring.results import Result
from seasons.templatetags.fixtures import game_lines
from stats.ledger import ledger_of
from tests import kit
from tests.kit import words
from tests.transfer.sheets import DATED, import_sheet, records, sheet, table, undo
from tests.transfer.winter import download, league_file, pages_of
from transfer.actions.leagues import import_league

WINNERS = sheet(
    "Date,Home,Away,Winner,Player 1,Player 2,Player 3,Player 4",
    "2025-03-07,Aces,Books,Aces,Ann,Cal,Bea,Dee",
    "2025-03-14,Books,Aces,Aces,Bea,Dee,Ann,Cal",
    "2025-03-21,Books,Aces,Tie,Bea,Dee,Ann,Cal",
)
SCORED = sheet(DATED, "2025-03-28,Aces,Books,300,510")


@pytest.fixture
def league(db):
    league = kit.make_league(names=[])
    import_sheet(league, WINNERS)
    league.refresh_from_db()
    return league


def test_it_counts_in_records_and_ratings_and_in_no_average(league):
    import_sheet(league, SCORED)
    assert table()["Aces"] == (2, 1, 1, 300, 510)
    assert (records()["Aces"].average_margin, records()["Aces"].forfeit_wins) == (-210, 0)
    league.refresh_from_db()
    ledger = ledger_of(league)
    ann = ledger.roster.players[league.players.get(name="Ann").pk]
    record, rating = ledger.record(ann), ledger.ratings.of(ann.rated_as)
    assert (record.wins, record.losses, record.draws, record.margin) == (2, 1, 1, -210)
    assert rating.games == 4


def test_no_page_calls_it_a_forfeit(league):
    olga = kit.organiser_of(league)
    pages = dict(pages_of(league, olga, each=4))
    for game in Game.objects.all():
        for route in ("game", "game_history"):
            pages[route, game.key] = words(olga.get(reverse(route, args=[game.key])))
        assert "No score was kept" in pages["game", game.key]
    for address, page in pages.items():
        for wrong in ("by forfeit", "By forfeit", "Double forfeit", "Forfeit "):
            assert wrong not in page, address


def test_the_export_and_the_league_file_bring_it_back(league):
    results = [game.card.result for game in Game.objects.order_by("played_at")]
    assert results == [Result.winner_only(side) for side in (0, 1, None)]
    exported = download(kit.organiser_of(league), "export_table", league.key, "results")
    assert not import_sheet(league, exported).changes_anything
    import_sheet(other := kit.make_league(names=[]), exported)
    copy = import_league(league_file(league), User.objects.create(), request_key=new_key())
    for again in (other, copy):
        assert [game.card.result for game in again.games.order_by("played_at")] == results


def test_a_later_sheet_adds_the_score_and_the_old_one_does_not_take_it_away(league):
    import_sheet(league, sheet(DATED, "2025-03-07,Aces,Books,510,300"))
    assert not import_sheet(league, WINNERS).changes_anything
    assert table()["Aces"] == (2, 0, 1, 510, 300)
    undo()
    assert table()["Aces"] == (2, 0, 1, 0, 0)


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("winner=1", Result.winner_only(1)),
        ("winner=0&score0=510&score1=300", Result.final_score(510, 300)),
        ("winner=1&score0=510", None),
    ],
)
def test_its_winner_can_be_corrected_with_both_scores_or_none(league, typed, result):
    draft = ResultDraft(QueryDict(typed), game=Game.objects.earliest("played_at"))
    assert draft.is_valid() == bool(result)
    if result:
        assert draft.change().data["result"] == result.to_dict()


def test_the_schedule_marks_a_tie_as_one(league):
    tied = league.seasons.get().games.latest("game__played_at")
    assert [mark for _, mark, _ in game_lines(tied)] == ["T", "T"]
