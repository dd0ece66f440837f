"""What people entered outlasts a rematch, a slip of the thumb and a correction."""

import pytest
from django.test import Client
from django.urls import reverse

from scoring import changes
from scoring.actions.games import reload, revise
from scoring.arguments.history import History
from scoring.models import Game
from scoring.queries.timeline import timeline
from tests import kit
from tests.kit import at, words
from tests.scoring.arguing import CLOSE_GAME, ONE_BOOK, TO_150, Table, confirm
from tests.scoring.test_got_next import STAY, Cookout
from tests.scoring.test_passing_the_pad import keeps, let_in, link_from

pytestmark = pytest.mark.django_db


def finished_game():
    game = kit.play(kit.quick_game(TO_150), *CLOSE_GAME)
    return game, kit.keeper_of(game)


def rematch(phone, game):
    phone.post(at("game_rematch", game))
    return Game.objects.get(key=game.rematch_key)


def test_both_phones_keep_the_rematch_until_the_link_is_replaced():
    game, first = finished_game()
    second = let_in(link_from(first, game))
    again = rematch(second, game)
    assert (keeps(first, again), keeps(second, again), keeps(Client(), again)) == (
        True,
        True,
        False,
    )
    link_from(first, again)
    assert (keeps(first, again), keeps(second, again)) == (True, False)


def test_a_phone_that_was_cut_off_does_not_keep_the_rematch():
    game, first = finished_game()
    second = let_in(link_from(first, game))
    link_from(first, game)
    assert not keeps(second, rematch(first, game))


def test_in_a_league_the_players_who_kept_the_score_keep_the_rematch():
    table = Table()
    table.bea.post(table.url("game_keep"))
    guest = let_in(link_from(table.bea, table.game))
    table.play(*CLOSE_GAME)
    table.cal.post(table.url("league_rematch"))
    again = Game.objects.get(key=table.game.rematch_key)
    phones = (table.bea, table.cal, table.dee, guest)
    assert [keeps(phone, again) for phone in phones] == [True, True, False, False]


def test_both_phones_keep_the_next_pairs_game():
    cookout = Cookout()
    first = cookout.keeper
    cookout.keeper = let_in(link_from(first, cookout.line.game))
    cookout.join("Eve & Fay")
    cookout.finish()
    game = cookout.tap(STAY)
    assert "Eve" in game.names
    assert keeps(first, game)
    assert keeps(cookout.keeper, game)


def test_a_removed_pair_goes_back_to_its_place_until_the_next_game():
    cookout = Cookout()
    cookout.join("Eve & Fay", "Gus & Hal", "Ida & Jo")
    leave, back = (cookout.pair_url(name, 1) for name in ("pair_leave", "pair_put_back"))
    for _ in range(2):
        cookout.keeper.post(leave)
    assert "Gus & HalRemoved Put back" in words(cookout.keeper.get(cookout.url))
    assert "Gus" not in words(Client().get(cookout.url))
    cookout.join("Kit & Lou")
    cookout.keeper.post(cookout.pair_url("pair_move", 2), {"up": cookout.line.pairs[1].pk})
    for _ in range(2):
        cookout.keeper.post(back)
    assert cookout.waiting == ["Eve & Fay", "Gus & Hal", "Kit & Lou", "Ida & Jo"]

    cookout.keeper.post(leave)
    cookout.finish()
    cookout.tap(STAY)
    assert "Add Gus & Hal to the line again" in words(cookout.keeper.post(back, follow=True))
    assert cookout.waiting == ["Kit & Lou", "Ida & Jo"]


def test_a_pair_is_not_put_back_once_one_of_them_is_in_line_again():
    cookout = Cookout()
    cookout.join("Eve & Fay")
    back = cookout.pair_url("pair_put_back", 0)
    cookout.keeper.post(cookout.pair_url("pair_leave", 0))
    cookout.join("Eve & Gus")
    assert "Eve is in line already" in words(cookout.keeper.post(back, follow=True))
    assert cookout.waiting == ["Eve & Gus"]


@pytest.mark.parametrize("with_a_line", [False, True])
def test_the_preview_of_an_undo_tells_of_the_later_game(with_a_line):
    game, keeper = finished_game()
    if with_a_line:
        keeper.post(at("game_line", game))
    assert "A later game" not in words(keeper.get(at("game_undo", game)))
    again = rematch(keeper, game)
    preview = words(keeper.get(at("game_undo", game)))
    assert "so two games will be in play" in preview
    assert "What would change A later game" in preview  # in view above the button
    kit.play(again, *CLOSE_GAME)
    assert "has been played since" in words(keeper.get(at("game_undo", game)))


def test_the_history_of_a_correction_says_what_its_preview_did():
    game = kit.play(kit.quick_game(), *CLOSE_GAME[:3])
    entry, keeper = game.card.standing[0], kit.keeper_of(game)
    revise(game, changes.correct(entry.key, ONE_BOOK, replaces=entry.revision), by=keeper.actor)
    history = words(keeper.get(at("game_history", game)))
    assert "Ann & Cal’s bag penalty moves from hand 2 to hand 3." in history
    assert "The score becomes 70 for Ann & Cal, not 71" in history


def rename(phone, game, *names, shown=kit.NAMES):
    sent = {f"player_{seat}": name for seat, name in enumerate(names, 1)}
    sent |= {f"initial-player_{seat}": name for seat, name in enumerate(shown, 1)}
    response = phone.post(at("game_names", game), sent)
    reload(game)
    return response


def test_a_mistyped_name_is_corrected_once_and_the_history_keeps_both():
    game, keeper = finished_game()
    keeper.post(at("keeper_name", game), {"player": game.players[0].pk})
    for _ in range(2):
        assert rename(keeper, game, "Anne", "Bea", "Cal", "Dee").status_code == 302
    assert game.side_names == ["Anne & Cal", "Bea & Dee"]
    assert (game.card.result.points, timeline(game)[-1].after) == ((161, 160), game.card)
    (event,) = (one for one in History(game).events if one.did == "corrected a name")
    assert [(one.was, one.now) for one in event.differences] == [("Ann", "Anne")]
    assert game.keepers.get().player.name == "Anne"
    assert confirm(keeper, reverse("game_undo", args=[game.key])).status_code == 302


def test_a_stale_page_changes_only_the_name_that_was_typed():
    game, keeper = finished_game()
    rename(keeper, game, "Anne", "Bea", "Cal", "Dee")
    rename(keeper, game, "Ann", "Bee", "Cal", "Dee")
    assert rename(keeper, game, "Annie", "Bea", "Cal", "Dee").status_code == 409
    assert game.names == ["Anne", "Bee", "Cal", "Dee"]


@pytest.mark.parametrize(
    ("names", "refusal"),
    [
        (("bea", "Bea", "Cal", "Dee"), "bea is at this table already"),
        (("Bea", "Ann", "Cal", "Dee"), "Fix who sat where.”"),
        (("Eve", "Eve", "Cal", "Dee"), "Eve is at this table already"),
        (("", "Bea", "Cal", "Dee"), "Type a name"),
    ],
)
def test_names_that_cannot_be_told_apart_are_refused(names, refusal):
    game, keeper = finished_game()
    assert refusal in words(rename(keeper, game, *names))
    assert game.names == list(kit.NAMES)
