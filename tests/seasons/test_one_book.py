"""One book in the first hand moves a bag penalty, the winner and the standings."""

import pytest
from django.test import Client
from django.urls import reverse

from tests.kit import words
from tests.scoring.arguing import CLOSE_GAME, Table, answer

pytestmark = pytest.mark.django_db


def test_every_page_agrees_before_during_and_after_the_dispute():
    table = Table(*CLOSE_GAME)
    league, hands = table.league.key, [entry.key for entry in table.game.card.entries]

    def page(name, *address):
        return words(Client().get(reverse(name, args=address), follow=True))

    def standings():
        return page("season", league, table.season.pk)

    def game_page(name, *more):
        return page(name, table.game.key, *more)

    def penalties():
        return ["10 bags −100" in game_page("hand", key) for key in hands]

    assert "1 Ann & Cal 1–0" in standings()
    assert penalties() == [False, True, False, False]

    dispute = table.dispute()
    assert standings().count("1 game disputed") == 2
    assert "1 Ann & Cal 1 game disputed 1–0" in standings()
    assert "Disputed" in game_page("game")
    assert "Bea & Dee would go from 2nd to 1st" in game_page("hand", hands[0])

    answer(table.olga, dispute, "uphold", reason="The paper pad says six.")
    assert "1 Bea & Dee 1–0" in standings()
    assert "2 Ann & Cal 0–1" in standings()
    assert "disputed" not in standings()
    assert penalties() == [False, False, True, False]
    assert "Bea & Dee win" in game_page("game")
    assert "Disputed" not in game_page("game")
    assert "70 → 160" in game_page("hand", hands[3])
    assert "121 → 161" in game_page("hand", hands[3])
    assert "The winner changes: Bea & Dee win, not Ann & Cal." in game_page("game_history")
    assert "Upheld" in page("dispute_queue", league)
    assert "1st Won1 Lost0" in page("entrant", league, table.away.pk)
    assert "161" in game_page("game_story")
