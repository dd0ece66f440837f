"""Winners keep the table, and pairs wait their turn."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from common.keys import new_key
from players.access import HOST
from scoring.actions import tables
from scoring.actions.games import revise
from scoring.changes import Change, Kind
from scoring.models import Game, Table
from scoring.queries.tables import Line, Night, WinStreak
from tests import kit

pytestmark = pytest.mark.django_db
STAY, STEP_DOWN = "Winners play the next pair", "Winners step down"


class Cookout:
    """Ann & Cal are playing Bea & Dee, and one phone keeps every game's score."""

    def __init__(self):
        game = kit.quick_game()
        self.keeper = kit.keeper_of(game)
        self.url = self.keeper.post(reverse("game_line", args=[game.key])).url

    @property
    def line(self):
        return Line.of(Table.objects.earliest("pk"))

    @property
    def waiting(self):
        return [str(pair) for pair in self.line.pairs]

    def join(self, *pairs, phone=None, request_key=None):
        for pair in pairs:
            first, second = pair.split(" & ")
            sent = {"first": first, "second": second, "request_key": request_key or new_key()}
            response = (phone or self.keeper).post(self.url, sent)
        return response

    def finish(self, first=500, second=300):
        kit.correct_score(self.line.game, first, second)

    def button(self, label):
        """What its tap would send, as the table stands now."""
        line = self.line
        lineup = next(way for way in line.lineups if way.label == label)
        return reverse("game_next", args=[line.game.key]), {"lineup": lineup.id}

    def tap(self, label, short=False):
        url, sent = self.button(label)
        self.keeper.post(url, {"short": sent["lineup"]} if short else sent)
        return self.line.game

    def pair_url(self, name, place):
        return reverse(name, args=[self.line.table.key, self.line.pairs[place].pk])


@pytest.fixture
def cookout():
    return Cookout()


def test_the_winners_keep_their_seats_and_the_next_pair_sits_down(cookout):
    cookout.join("Eve & Fay", "Gus & Hal", phone=Client())
    cookout.finish(300, 500)
    game = cookout.tap(STAY)
    assert game.names == ["Eve", "Bea", "Fay", "Dee"]
    assert cookout.waiting == ["Gus & Hal"]
    assertContains(Client().get(cookout.url), game.get_absolute_url())


def test_the_winners_step_down_for_the_next_two_pairs(cookout):
    cookout.join("Eve & Fay", "Gus & Hal", "Ivy & Jo")
    cookout.finish()
    assert str(cookout.tap(STEP_DOWN)) == "Eve & Fay vs. Gus & Hal"
    assert cookout.waiting == ["Ivy & Jo"]
    cookout.join("Ann & Cal")
    assert cookout.keeper.get(cookout.url).context["got_up"] == [["Bea", "Dee"]]


def test_with_one_pair_waiting_the_winners_step_down_and_the_losers_stay(cookout):
    cookout.join("Eve & Fay")
    cookout.finish()
    assert str(cookout.tap(STEP_DOWN)) == "Eve & Fay vs. Bea & Dee"


def test_nobody_holds_the_table_after_a_draw_or_an_abandoned_game(cookout):
    cookout.join("Eve & Fay", "Gus & Hal")
    assert cookout.line.lineups == []
    wanted = ["Eve & Fay vs. Gus & Hal", "Ann & Cal vs. Bea & Dee"]
    revise(cookout.line.game, Change(Kind.ABANDON), by=HOST)
    assert [way.match for way in cookout.line.lineups] == wanted
    cookout.finish(400, 400)
    assert [way.match for way in cookout.line.lineups] == wanted


def test_a_pair_never_plays_itself_after_the_result_is_turned_round(cookout):
    cookout.finish()
    cookout.join("Bea & Dee", "Eve & Fay")
    cookout.finish(300, 500)
    assert str(cookout.tap(STAY)) == "Eve & Fay vs. Bea & Dee"


def test_a_double_tap_starts_one_game_and_calls_one_pair(cookout):
    cookout.join("Eve & Fay", "Gus & Hal")
    cookout.finish()
    tap = cookout.button(STAY)
    assert cookout.keeper.post(*tap).url == cookout.keeper.post(*tap).url
    assert (Game.objects.count(), cookout.waiting) == (2, ["Gus & Hal"])


def test_a_stale_button_seats_nobody_that_it_did_not_name(cookout):
    cookout.join("Eve & Fay", "Gus & Hal")
    cookout.finish()
    tap = cookout.button(STAY)
    cookout.keeper.post(cookout.pair_url("pair_leave", 0))
    assertContains(cookout.keeper.post(*tap, follow=True), "changed meanwhile")
    assert (Game.objects.count(), cookout.waiting) == (1, ["Gus & Hal"])


def test_a_long_line_is_offered_350_for_one_game(cookout):
    cookout.join("Eve & Fay", "Gus & Hal")
    cookout.finish()
    assertNotContains(cookout.keeper.get(cookout.url), "to 350")
    cookout.join("Ivy & Jo")
    assertContains(cookout.keeper.get(cookout.url), "to 350")
    assert cookout.tap(STAY, short=True).card.rules.target == 350
    cookout.finish()
    assert cookout.tap(STAY).card.rules.target == 500


def test_the_longest_run_stays_with_the_first_pair_to_reach_it(cookout):
    cookout.join("Eve & Fay", "Gus & Hal", "Ivy & Jo", "Kit & Lou", "Max & Ned")
    for score in [(500, 0), (500, 0), (0, 500), (0, 500)]:
        cookout.finish(*score)
        cookout.tap(STAY)
    assert Night(cookout.line.table).longest_run == WinStreak("Ann & Cal", 2)
    cookout.finish(0, 500)
    assert Night(cookout.line.table).longest_run == WinStreak("Gus & Hal", 3)


def test_the_scorekeeper_moves_a_pair_and_a_double_tap_moves_it_once(cookout):
    cookout.join("Eve & Fay", "Gus & Hal", "Ivy & Jo")
    eve, gus, _ = cookout.line.pairs
    move = cookout.pair_url("pair_move", 2)
    for _ in range(2):
        cookout.keeper.post(move, {"up": gus.pk})
    assert cookout.waiting == ["Eve & Fay", "Ivy & Jo", "Gus & Hal"]
    cookout.keeper.post(move, {"down": gus.pk})
    assert cookout.waiting == ["Eve & Fay", "Gus & Hal", "Ivy & Jo"]
    tables.leave_line(eve)
    for sent in ({"up": eve.pk}, {"up": "first"}, {}):
        assertContains(cookout.keeper.post(move, sent, follow=True), "The line changed")


def test_a_form_sent_again_does_not_put_a_pair_back(cookout):
    phone, once = Client(), new_key()
    assert cookout.join("Eve & Fay", "Eve & Fay", phone=phone, request_key=once).status_code == 302
    assert cookout.waiting == ["Eve & Fay"]
    phone.post(cookout.pair_url("pair_leave", 0))
    cookout.join("Eve & Fay", "Gus & Hal", phone=phone, request_key=once)
    assert cookout.waiting == ["Gus & Hal"]


@pytest.mark.parametrize(
    ("pair", "why"),
    [
        ("Zoe & eve", "eve is in line already"),
        ("Zoe & Dee", "Dee is at the table"),
        ("Zoe & zoe", "can’t both be Zoe"),
        ("  & Zoe", "Type a name"),
        (f"Zoe & {'x' * 41}", "at most 40 characters"),
    ],
)
def test_a_refused_pair_is_told_why_and_keeps_what_it_typed(cookout, pair, why):
    response = cookout.join("Eve & Fay", pair, phone=Client())
    assertContains(response, why, status_code=422)
    assertContains(response, 'value="Zoe"', status_code=422)
    assert cookout.waiting == ["Eve & Fay"]


def test_one_phone_cannot_fill_the_line_and_the_line_has_an_end(cookout):
    pairs = [f"A{n} & B{n}" for n in range(31)]
    assertContains(cookout.join(*pairs[:4], phone=Client()), "has 3 pairs", status_code=422)
    assertContains(cookout.join(*pairs[3:]), "The line is full", status_code=422)
    assert cookout.waiting == pairs[:30]


def test_a_plain_rematch_stays_at_the_table(cookout):
    cookout.finish()
    rematch = cookout.keeper.post(reverse("game_rematch", args=[cookout.line.game.key]))
    assert cookout.line.game.get_absolute_url() == rematch.url


def test_a_hand_tells_the_tables_pages(cookout):
    page = cookout.keeper.get(cookout.url).context
    kit.play(cookout.line.game, kit.hand([4, 3, 3, 2], 8))
    assert cookout.line.table.version > page["table"].version
    assertContains(cookout.keeper.get(reverse("table_news", args=[page["table"].key])), ">71<")


def test_a_copy_takes_the_line_to_a_table_of_its_own(cookout, client):
    cookout.join("Eve & Fay")
    game = cookout.line.game
    client.post(reverse("game_copy", args=[game.key]), {"request_key": new_key()})
    copied = Line.of(Game.objects.get(copy_of=game).table)
    assert [str(pair) for pair in copied.pairs] == cookout.waiting == ["Eve & Fay"]
    assert cookout.line.game == game


def test_a_long_night_takes_no_more_queries(cookout):
    def queries():
        cookout.keeper.get(cookout.url)
        with CaptureQueriesContext(connection) as asked:
            cookout.keeper.get(cookout.url)
        return len(asked)

    at_first = queries()
    cookout.join("Eve & Fay", "Gus & Hal", "Ivy & Jo", "Kit & Lou")
    for _ in range(3):
        cookout.finish()
        cookout.tap(STAY)
    assert queries() == at_first


def test_a_league_game_has_no_line():
    game = kit.league_game(kit.make_league())
    response = kit.keeper_of(game).post(reverse("game_line", args=[game.key]))
    assertContains(response, "A league game has no line")
    assert not Table.objects.exists()
