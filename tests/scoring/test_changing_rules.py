import pytest
from django.urls import reverse

from scoring.actions.games import reload
from scoring.changes import Kind
from scoring.engine import STANDARD
from tests import kit

NO_OVERS = {"preset": "standard", "over_points": "0", "request_key": "changeofrules"}
BOARD = {"preset": "standard", "board": "4", "request_key": "changeofrules"}


@pytest.fixture
def game(db):
    """71–50, and then 32–80 on a bid of 3."""
    return kit.play(kit.quick_game(), kit.hand([4, 3, 3, 2], 8), kit.hand([1, 4, 2, 4], 5))


def send(client, game, data):
    response = client.post(reverse("game_change_rules", args=[game.key]), data)
    reload(game)
    return response


def seen(response):
    return {"seen": response.context["form"].fingerprint}


def test_the_new_totals_show_first_and_the_change_is_one_revision(game):
    keeper = kit.keeper_of(game)
    preview = send(keeper, game, NO_OVERS)
    assert preview.context["form"].totals == [("Ann & Cal", 103, 100), ("Bea & Dee", 130, 130)]
    assert "Points for an over: 1 → none" in preview.text
    assert game.card.rules == STANDARD
    for _ in range(2):
        assert send(keeper, game, NO_OVERS | seen(preview)).url == game.get_absolute_url()
    assert game.card.sheet.totals == (100, 130)
    assert game.revisions.filter(kind=Kind.RULES).count() == 1


def test_it_waits_until_the_hand_below_board_is_mended(game):
    keeper = kit.keeper_of(game)
    page = send(keeper, game, BOARD | {"seen": "anything"})
    [mending] = page.context["form"].mendings
    assert (mending.row.number, page.context["form"].proposed) == (2, None)
    assert "Board is 4" in page.text

    def mended(bid):
        keys = {"bid0": bid, "bid1": 4, "bid2": 2, "bid3": 4, "split": 5}
        return BOARD | {mending.form.add_prefix(name): value for name, value in keys.items()}

    assert send(keeper, game, mended(1)).status_code == 422
    preview = send(keeper, game, mended(2))
    assert game.card.rules == STANDARD
    send(keeper, game, mended(2) | seen(preview))
    assert (game.card.rules.board, game.card.sheet.totals) == (4, (71 + 41, 130))
    assert game.card.standing[1].corrected


def test_going_to_team_bids_offers_each_sides_sum(game):
    page = send(kit.keeper_of(game), game, NO_OVERS | {"bidding": "team"})
    assert [one.form.hand.team_bids for one in page.context["form"].mendings] == [(7, 5), (3, 8)]


def test_totals_that_are_out_of_date_are_shown_again(game):
    keeper = kit.keeper_of(game)
    preview = send(keeper, game, NO_OVERS)
    assert send(keeper, game, NO_OVERS | seen(preview) | {"target": "100"}).status_code == 409
    kit.play(game, kit.hand([3, 3, 3, 3], 7))
    again = send(keeper, game, NO_OVERS | seen(preview))
    assert (again.status_code, game.card.rules) == (409, STANDARD)
    assert again.context["form"].proposed.sheet.totals == (160, 190)


def test_the_same_rules_are_no_change(game):
    page = send(kit.keeper_of(game), game, NO_OVERS | {"over_points": "1"})
    assert page.status_code == 422
    assert "rules as they stand" in page.text


def test_a_watcher_of_a_quick_game_may_not(client, game):
    assert send(client, game, NO_OVERS).status_code == 403


def test_in_a_league_an_organiser_gives_a_reason(db):
    league = kit.make_league()
    game = kit.play(kit.league_game(league), kit.hand([4, 3, 3, 2], 8))
    olga = kit.organiser_of(league)
    agreed = NO_OVERS | seen(send(olga, game, NO_OVERS))
    assert "needs a reason" in send(olga, game, agreed).text
    send(olga, game, agreed | {"reason": "We never count overs"})
    assert game.card.sheet.totals == (70, 50)
    assert game.revisions.last().reason == "We never count overs"
