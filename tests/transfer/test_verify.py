import pytest
from django.core.management import call_command

from scoring.models import Game, Revision, Seat
from tests.transfer.winter import Winter, run


def test_a_league_with_disputes_a_merge_and_a_forfeit_replays_as_stored(db):
    Winter()
    assert run("verify") == "Replayed 7 games: every stored result matches.\n"


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda game: Game.objects.filter(pk=game.pk).update(points_0=9), "9, but replays as 160"),
        (lambda game: Game.objects.filter(pk=game.pk).update(outcome_1="loss"), "replays as win"),
        (lambda game: Game.objects.filter(pk=game.pk).update(disputed=True), "disputed is True"),
        (lambda game: Game.objects.filter(pk=game.pk).update(snapshot={}), "cannot be read"),
        (lambda game: game.revisions.last().delete(), "is not the replayed one"),
        (lambda game: game.revisions.filter(number=2).delete(), "revision 2 is missing"),
        (lambda game: game.revisions.filter(number=3).update(data=[]), "3 cannot be read"),
        (lambda game: game.revisions.filter(number=4).update(hand="x"), "4 is refused (That hand"),
        (lambda game: Revision.objects.filter(game=game).delete(), "it has no revisions"),
        (lambda game: game.hands.filter(place=1).update(bid_2=13), "bid_2 of the hand in place 1"),
        (lambda game: game.hands.filter(place=1).update(revision=99), "is 99, but replays as"),
        (lambda game: game.hands.filter(place=1).delete(), "the hand in place 1 is missing"),
        (lambda game: game.hands.create(place=9, opened=1, revision=1), "has no such hand"),
        (lambda game: Seat.objects.filter(game=game, number=3).delete(), "in its seats"),
    ],
)
def test_a_game_that_differs_is_named_with_the_difference(db, capsys, spoil, said):
    game = Winter().argued
    spoil(game)
    with pytest.raises(SystemExit, match="Replayed 7 games: 1 differs"):
        call_command("verify")
    heading, *differences = capsys.readouterr().out.splitlines()
    assert heading.startswith("Ann & Cal vs. =Cutters (Friday Night Spades")
    assert heading.endswith(game.get_absolute_url())
    assert said in " ".join(differences)
