"""The player who was shorted a book finds out what came of it."""

import pytest

from scoring.actions.disputes import make_move
from scoring.models import Move
from tests.kit import words
from tests.scoring.arguing import CLOSE_GAME, Table

pytestmark = pytest.mark.django_db


def first_page(table, phone):
    return words(phone.get(table.league.get_absolute_url()))


def test_each_answer_waits_on_the_authors_first_page_until_they_read_it():
    table = Table(*CLOSE_GAME)
    dispute = table.dispute()
    assert "Your dispute" not in first_page(table, table.bea)
    for act, by, news in (
        (Move.Act.CONTEST, table.ann, "Your dispute was contested"),
        (Move.Act.REJECT, table.olga, "Your dispute was rejected"),
        (Move.Act.REOPEN, table.olga, "Your dispute was reopened"),
        (Move.Act.UPHOLD, table.olga, "Your dispute was upheld"),
    ):
        make_move(dispute, act, by=by.actor, note="I counted.")
        table.dee.get(dispute.get_absolute_url())
        assert news in first_page(table, table.bea)
        assert news not in first_page(table, table.dee)
        table.bea.get(dispute.get_absolute_url())
        assert news not in first_page(table, table.bea)


def test_nobody_is_told_that_they_withdrew():
    table = Table(*CLOSE_GAME)
    make_move(table.dispute(), Move.Act.WITHDRAW, by=table.bea.actor)
    assert "Your dispute" not in first_page(table, table.bea)
