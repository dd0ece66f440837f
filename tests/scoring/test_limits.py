"""A game at its limits: changes, comments, and the pages of its history."""

import tracemalloc

import pytest
from django.core.exceptions import ValidationError

from scoring import changes
from scoring.actions import disputes
from scoring.actions.disputes import make_move
from scoring.actions.games import revise
from scoring.changes import Change, Kind
from scoring.models import Game, Move, Revision
from tests import kit
from tests.scoring.arguing import Table, answer

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return Table(kit.hand([4, 3, 3, 2], 8))


def fill(table, revisions):
    """Stores passes of the deal in bulk, as that many calls of `revise` would."""
    game, passed = table.fresh(), changes.pass_deal(table.game.card.dealer)
    Revision.objects.bulk_create(
        Revision(game=game, number=n, kind=passed.kind, data=passed.data, request_key=str(n))
        for n in range(game.card.revision + 1, revisions + 1)
    )
    Game.objects.filter(pk=game.pk).update(snapshot=game.snapshot | {"revision": revisions})
    assert table.fresh().card.revision == revisions


def test_a_full_game_takes_no_more_play_but_can_be_ruled_on_and_ended(table):
    fill(table, 1999)
    revise(table.game, changes.pass_deal(2), by=table.ann.actor, request_key="the-last")
    revise(table.game, changes.pass_deal(2), by=table.ann.actor, request_key="the-last")
    with pytest.raises(ValidationError, match="at most 2,000 changes"):
        revise(table.game, changes.pass_deal(3), by=table.ann.actor)

    revise(table.game, table.voiding(1), by=table.olga.actor)
    revise(table.game, Change(Kind.ABANDON), by=table.ann.actor)
    assert table.fresh().card.revision == 2002


def test_an_organizer_meets_a_limit_too(table):
    fill(table, 2100)
    with pytest.raises(ValidationError, match="at most 2,000 changes"):
        revise(table.game, table.voiding(1), by=table.olga.actor)


def test_a_long_history_comes_in_small_pages_that_stay_put_when_they_refresh(table):
    fill(table, 250)
    url = table.url("game_history")
    pages = [table.bea.get(url, {"page": number}) for number in (1, 2, 3)]
    shown = [[event.revision.number for event in page.context["events"]] for page in pages]
    assert shown == [[*range(250, 150, -1)], [*range(150, 50, -1)], [*range(50, 0, -1)]]
    assert all(len(page.content) < 80_000 for page in pages)
    assert b'href="?page=3"' in pages[1].content
    assert pages[1].context["here"] == f"{url}?page=2"


def test_the_history_of_a_full_game_takes_little_memory(table):
    table.bea.get(url := table.url("game_history"))  # loads the templates
    fill(table, 2100)
    tracemalloc.start()
    try:
        page = table.bea.get(url)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "Page 1 of 21" in kit.words(page)
    assert peak < 20 * 2**20


def test_a_game_full_of_comments_keeps_what_was_typed_and_can_still_be_decided(table):
    old = table.dispute()
    make_move(old, Move.Act.WITHDRAW, by=table.bea.actor)
    Move.objects.bulk_create(
        Move(dispute=old, act=Move.Act.COMMENT, note="No.", request_key=str(n))
        for n in range(disputes.MOST_MOVES - 1)
    )
    dispute = table.dispute()
    refused = answer(table.ann, dispute, "comment", reason="One more thing.")
    assert refused.status_code == 422
    assert "at most 500 comments" in kit.words(refused)
    assert b"One more thing." in refused.content
    assert answer(table.olga, dispute, "reject", reason="It stands.").status_code == 302
    assert answer(table.olga, dispute, "reopen", reason="Or not.").status_code == 422
