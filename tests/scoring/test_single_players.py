"""The line takes single players as well as pairs. Ann & Cal beat Bea & Dee unless said."""

import pytest

from common.keys import new_key
from tests import kit
from tests.scoring.test_got_next import STAY, Cookout

pytestmark = pytest.mark.django_db


def join_alone(cookout, *names):
    for name in names:
        response = cookout.keeper.post(cookout.url, {"first": name, "request_key": new_key()})
    return response


def labels(cookout):
    return [way.label for way in cookout.line.lineups]


def test_a_fifth_player_takes_a_losers_seat_and_the_loser_can_wait_in_turn():
    cookout = Cookout()
    join_alone(cookout, "Eve")
    assert "Eve is in line already" in kit.words(join_alone(cookout, "Eve"))
    cookout.finish()
    assert labels(cookout) == ["Eve takes Bea’s seat", "Eve takes Dee’s seat", "Rematch"]
    assert cookout.tap("Eve takes Dee’s seat").names == ["Ann", "Bea", "Cal", "Eve"]
    assert cookout.waiting == []
    assert "Put Dee back in line" in kit.words(cookout.keeper.get(cookout.url))


def test_two_single_players_are_partners_at_the_place_of_the_first():
    cookout = Cookout()
    join_alone(cookout, "Eve")
    cookout.join("Gus & Hal")
    join_alone(cookout, "Fay", "Ivy")
    cookout.finish()
    assert "5 players waiting" in kit.words(
        cookout.keeper.get(cookout.line.game.get_absolute_url())
    )
    assert cookout.tap(STAY).names == ["Ann", "Eve", "Cal", "Fay"]
    assert cookout.waiting == ["Gus & Hal", "Ivy"]
    cookout.finish()
    assert not any("Ivy" in label for label in labels(cookout))


def test_after_a_tie_a_single_player_may_take_any_seat():
    cookout = Cookout()
    join_alone(cookout, "Eve")
    cookout.finish(400, 400)
    assert labels(cookout)[:4] == [f"Eve takes {name}’s seat" for name in kit.NAMES]


def test_with_nobody_waiting_the_four_may_change_partners():
    cookout = Cookout()
    cookout.finish()
    assert cookout.tap("New partners").side_names == ["Ann & Dee", "Cal & Bea"]
