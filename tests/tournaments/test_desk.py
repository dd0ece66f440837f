"""The day itself: the desk, the players' phones, and the results."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from players.actions.leagues import change_league
from scoring.models import Acceptance
from stats.ledger import ledger_of
from tests import kit
from tests.kit import words
from tests.tournaments.hall import Hall
from tournaments.actions import desk, setup, sign_ups
from tournaments.queries.results import finishes
from tournaments.queries.times import finishing_time
from transfer.exports.tables import TABLES, Scope

pytestmark = pytest.mark.django_db


def press(hall, team, **fields):
    address = hall.url("tournament_match", hall.match_of(team).fixture.pk)
    return hall.director.post(address, fields, follow=True)


def test_a_paper_result_frees_its_table_for_the_next_match():
    hall = Hall(8).draw()
    assert hall.tables() == {1: (1, 8), 2: (4, 5)}
    press(hall, 4, number=1, points_0=180, points_1=310)
    assert hall.tables() == {1: (1, 8), 2: (2, 7)}
    press(hall, 1, do="absent 1")
    assert hall.tables() == {1: (3, 6), 2: (2, 7)}
    assert [hall.numbers(match) for match in hall.day.queue] == [(1, 5)]


def test_a_tie_in_a_bracket_is_refused_and_what_was_typed_stays():
    page = press(Hall(4).draw(), 1, number=1, points_0=250, points_1=250)
    assert (page.status_code, page.text.count('value="250"')) == (422, 2)
    assert "needs a winner" in page.text


def test_each_phone_says_its_table_its_wait_or_its_place():
    hall = Hall(5, tables=1).draw()
    phones = {number: hall.phone_of(number) for number in (1, 2, 4)}

    def says(number):
        return words(phones[number].get(phones[number].page))

    assert "Table 1, now Quarterfinal: you play Team 5." in says(4)
    assert "Start game" in says(4)
    assert "You’re on deck Semifinal: you play Team 3." in says(2)
    assert "you play the winner of Team 4 vs. Team 5, at table 1." in says(1)
    for winner in (5, 3, 1, 1):
        hall.wins(winner)
    assert "You finished 5th" in says(4)
    assert "You finished tied for 3rd" in says(2)
    assert "Champions!" in says(1)


@pytest.mark.parametrize("closed", [False, True])
def test_a_guest_keeps_score_and_never_learns_the_leagues_address(closed):
    hall = Hall(4).draw()
    change_league(hall.league, name=hall.league.name, time_zone="UTC", closed=closed)
    keeper, opponent = hall.phone_of(1), hall.phone_of(4)
    game = hall.start(keeper, 1)
    hand = {"bid0": 4, "bid1": 3, "bid2": 3, "bid3": 2, "split": 8, "last": "on"}
    keeper.post(kit.at("game_score", game), hand | {"request_key": "a" * 20, "follows": ""})
    assert hall.tables() == {2: (2, 3)}
    assert "That’s right" in opponent.get(game.get_absolute_url()).text
    game.refresh_from_db()
    opponent.post(kit.at("result_accept", game, game.revisions.count()))
    assert Acceptance.objects.get().player.name == "4a"
    assert keeper.post(kit.at("league_rematch", game)).url == game.get_absolute_url()

    for phone in (keeper, opponent, kit.new_phone()):
        seen, to_open = set(), {hall.public(), reverse("home")}
        while to_open:
            seen.add(address := to_open.pop())
            page = phone.get(address, follow=True).getvalue().decode()
            assert hall.league.key not in page, address
            links = re.findall(r'<a [^>]*href="(/[^"#?]*)', page)
            to_open |= set(map(unescape, links)) - seen
        assert (game.get_absolute_url() in seen) == (not closed or hasattr(phone, "page"))
    assert keeper.get(kit.at("league_players", hall.league)).status_code == (404 if closed else 200)
    assert keeper.post(kit.at("results_accept", hall.league)).status_code == 404


def test_a_phone_cannot_start_another_teams_match_or_one_with_no_table():
    hall = Hall(4, tables=1).draw()
    phone = hall.phone_of(2)
    for number in (1, 2):
        parts = [hall.tournament.pk, hall.match_of(number).fixture.pk, 1]
        phone.post(reverse("own_team_start", args=parts))
    assert not hall.league.games.exists()


def test_a_wrong_result_corrects_the_bracket_until_the_next_match_starts():
    hall = Hall(3).draw()
    wrong = hall.wins(2)
    kit.correct_score(wrong, 200, 300)
    assert hall.tables() == {1: (1, 3)}
    kit.play(hall.start(hall.phone_of(1), 1), kit.hand([4, 3, 3, 2], 8))
    kit.correct_score(wrong, 300, 200)
    assert "Needs you" in words(hall.director.get(hall.url("tournament")))
    [question] = hall.day.questions
    ruling = {"answer": question.answers[1].key, "reason": "The sheet says so."}
    hall.director.post(hall.url("tournament_ruling", question.key), ruling)
    assert hall.tables() == {1: (1, 2)}


def test_a_no_show_can_be_undone():
    hall = Hall(3).draw()
    address = hall.url("tournament_match", hall.match_of(2).fixture.pk)
    hall.director.post(address, {"do": "absent 0"})
    assert hall.tables() == {1: (1, 3)}
    hall.director.post(address, {"do": "undo_no_show"})
    assert hall.tables() == {1: (2, 3)}


def test_a_team_that_leaves_in_mid_game_forfeits_that_and_the_rest():
    hall = Hall(4).draw(format="double")
    kit.play(hall.start(hall.phone_of(1), 1), kit.hand([4, 3, 3, 2], 8))
    hall.director.post(hall.url("tournament_mark", hall.team(1).pk), {"do": "leave"})
    hall.wins(2)
    assert hall.places() == {"1": "4"}
    assert list(hall.tables().values()) == [(4, 2)]


def test_holding_moving_a_break_and_closing_a_table():
    hall = Hall(8).draw()
    room = hall.url("tournament_room")
    press(hall, 1, do="hold")
    assert hall.tables() == {1: (2, 7), 2: (4, 5)}
    press(hall, 2, do="move", table=2)
    assert hall.tables() == {1: (4, 5), 2: (2, 7)}
    hall.director.post(room, {"do": "pause"})
    hall.director.post(room, {"do": "open 3"})
    hall.director.post(room, {"do": "close 1"})
    hall.wins(4)
    assert hall.tables() == {2: (2, 7)}
    hall.director.post(room, {"do": "resume"})
    assert hall.tables() == {2: (2, 7), 3: (3, 6)}


def test_the_finishing_time_follows_the_day():
    hall = Hall(8).draw()
    now = timezone.now()

    def minutes_left(after=0):
        return (finishing_time(hall.day, now + timedelta(minutes=after)) - now).seconds // 60

    assert minutes_left() == minutes_left(after=10) == 4 * 40
    assert minutes_left(after=50) == 50 + 5 + 3 * 40
    desk.set_table(hall.tournament, 3, is_open=True)
    desk.set_table(hall.tournament, 4, is_open=True)
    assert minutes_left(after=1) == 1 + 3 * 40


def test_one_clock_for_the_room_reaches_the_scorecards():
    hall = Hall(4).draw()
    phone = hall.phone_of(1)
    game = hall.start(phone, 1)
    hall.director.post(hall.url("tournament_room"), {"do": "clock"})
    started = f'data-started="{hall.day.tournament.clock_started_at.isoformat()}"'
    assert started in phone.get(game.get_absolute_url()).text
    assert phone.get(hall.public("event_tv")).text.count(started) == 1


def test_rounds_credit_a_bye_with_a_win_and_average_points_and_then_cut():
    hall = Hall(3).draw(format="rounds", rounds=2, cut=2, ranked_by="total_points")
    phone = hall.phone_of(3)
    assert "You have a bye" in words(phone.get(phone.page))
    hall.wins(1, (400, 100))
    assert hall.tables() == {1: (1, 3)}
    hall.wins(3, (350, 250))
    totals = [
        (row.name, row.record.won_lost, row.record.points_for) for row in hall.day.rows.values()
    ]
    assert totals == [("Team 3", "2–0", 700), ("Team 1", "1–1", 650), ("Team 2", "1–1", 200)]
    assert (hall.tables(), hall.places()) == ({1: (3, 1)}, {"2": "3"})


def test_a_late_day_can_drop_a_round_but_not_change_a_bracket():
    hall = Hall(4).draw(format="rounds", rounds=3)
    hall.wins(1)
    setup.choose_format(hall.tournament, rounds=1, cut=2)
    hall.wins(2, (500, 0))
    assert list(hall.tables().values()) == [(2, 1)]
    with pytest.raises(ValidationError, match="The bracket is made"):
        setup.choose_format(hall.tournament, cut=4)


def test_the_final_has_its_own_length_and_rules():
    final = kit.STANDARD.but(target=300).to_dict()
    hall = Hall(3).draw(format="single", final_best_of=3, final_options=final)
    hall.wins(2)
    assert hall.wins(1).card.rules.target == 300
    assert hall.tables() == {1: (1, 2)}
    hall.wins(1)
    assert hall.day.over


def test_places_records_payouts_stats_and_the_export():
    hall = Hall(4, fee_cents=2500)
    for number in range(1, 5):
        sign_ups.check_in(hall.team(number), paid=True)
    hall.draw()
    for winner in (1, 3, 3):
        hall.wins(winner)
    table = {f.team.name: (str(f.place), f.record, f.cents) for f in finishes(hall.day)}
    assert table == {
        "Team 3": ("1", "2–0", 6000),
        "Team 1": ("2", "1–1", 3000),
        "Team 2": ("3–4", "0–1", 500),
        "Team 4": ("3–4", "0–1", 500),
    }
    assert "1 Team 3 2–0 $60" in words(kit.new_phone().get(hall.public("event_results")))
    rows = list(TABLES["tournaments"](Scope(hall.league)))
    assert rows[3] == ["Spring Open", "Team 3", "3a", "3b", "Drawn", 25, 3, 1, 1, "2–0", 60]
    hall.league.refresh_from_db()
    assert len(ledger_of(hall.league).games) == 3


def test_a_leagues_own_pages_keep_to_its_seasons():
    league = kit.make_league()
    season = kit.make_season(league)
    hall = Hall(3, league).draw()
    assert hall.director.get(league.get_absolute_url()).context["season"] == season
    assert hall.director.get(hall.url("season")).url == hall.url("tournament")
    assert hall.director.get(hall.url("season_settings")).status_code == 404
    fixture = hall.match_of(2).fixture
    assert hall.director.post(kit.at("fixture_remove", league, fixture.pk)).status_code == 404
