"""What would change, in sentences."""

from scoring import changes
from scoring.arguments.consequences import consequences
from scoring.fold import after
from scoring.results import Result
from tests.kit import folded, hand
from tests.scoring.arguing import CLOSE_GAME, ONE_BOOK, TO_150


def sentences(change, hands=CLOSE_GAME, result=None):
    """The hands' keys are "1", "2" and so on."""
    card = folded([changes.start(TO_150, result=result)])
    for number, one in enumerate(hands, 1):
        card = after(card, changes.score(one, follows=card.last_key, key=str(number)))
    return consequences(card, after(card, change), ["Ann & Cal", "Bea & Dee"])


def test_one_book_moves_a_bag_penalty_and_changes_the_winner():
    assert sentences(changes.correct("1", ONE_BOOK, replaces=2)) == [
        "Hand 1 scores 43 for Ann & Cal, not 44, and 51 for Bea & Dee, not 50.",
        "Ann & Cal’s bag penalty moves from hand 2 to hand 3.",
        "The score becomes 160 for Ann & Cal, not 161, and 161 for Bea & Dee, not 160.",
        "The winner changes: Bea & Dee win, not Ann & Cal.",
    ]


def test_a_penalty_disappears_and_the_last_hand_no_longer_counts():
    assert sentences(changes.correct("2", hand([5, 3, 3, 2], 8), replaces=3)) == [
        "Hand 2 scores 80 for Ann & Cal, not −74.",
        "Ann & Cal’s bag penalty in hand 2 disappears.",
        "The score becomes 225 for Ann & Cal, not 161, and 120 for Bea & Dee, not 160.",
        "The result stands: Ann & Cal still win.",
        "Hand 4 stays on the card, but no longer counts.",
    ]


def test_voiding_the_last_hand_reopens_the_game():
    said = sentences(changes.void("4", replaces=5))
    assert said[0] == "Hand 4 comes off the card, with its 90 for Ann & Cal and 40 for Bea & Dee."
    assert said[-1] == "The game reopens: Ann & Cal no longer win, and play goes on."


def test_a_forgotten_hand_brings_on_a_penalty():
    said = sentences(changes.insert(CLOSE_GAME[0], follows=""), CLOSE_GAME[1:2])
    assert said[1] == "Ann & Cal take a bag penalty in hand 1."
    assert "Bags stand at 0 for Ann & Cal, not 6." in said


def test_a_final_score_becomes_a_draw():
    draw = changes.declare(Result.final_score(300, 300), replaces=1)
    assert sentences(draw, (), Result.final_score(300, 280)) == [
        "The score becomes 300 for Bea & Dee, not 280.",
        "The result changes: it is a tie.",
    ]
