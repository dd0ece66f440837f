"""A season with no schedule, in which any member seats any four and each is ranked alone."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from players.access import HOST
from players.actions.leagues import change_league
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.games import revise
from scoring.actions.keeping import keep_score, record_each_books
from scoring.fairness import Procedure, verdict
from scoring.fold import after
from scoring.models import Game, Notice
from scoring.queries.tables import game_after
from scoring.results import Result
from seasons.actions.games import start_open_game
from seasons.actions.merges import merge_players
from seasons.models import Attendance
from tests import kit
from tests.seasons.family_kit import SWEEP, any_four_season, game_at
from tests.seasons.season_kit import phone, records, season_url, seats

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return any_four_season()


def record(season, names, at=None):
    """A final score that the first and third names win."""
    players, result = kit.players_of(season.league, *names.split()), Result.final_score(500, 300)
    return start_open_game(season, players, by=HOST, result=result, played_at=at or timezone.now())


def table(client, season, **query):
    [(_, rows)] = client.get(season.get_absolute_url(), query).context["tables"]
    return {row.name: row.record.won_lost for row in rows}


def say_present(client, season, *names, **more):
    players = [player.pk for player in kit.players_of(season.league, *names)]
    return client.post(season_url("season_present", season), {"players": players} | more)


def next_game_form(page):
    form = re.search(r'<form id="next-table".*?</form>', page.text, re.DOTALL)
    return form and dict(re.findall(r'name="(\w+)" value="(\w+)"', form[0]))


def test_any_league_can_open_one():
    league = kit.make_league()
    olga = kit.organiser_of(league)
    sent = {"name": "Sundays", "kind": "any_four", "rules": "standard", "teams": "Ann\nBea"}
    olga.post(kit.at("season_new", league), sent | {"first_night": league.tonight()})
    assert league.seasons.get().any_four
    assert not league.seasons.get().fixtures.exists()
    assert olga.get(kit.at("season_new", league)).context["form"]["kind"].value() == "any_four"


def test_a_member_who_sits_out_starts_a_game_with_a_guest_and_it_and_its_rematch_count(season):
    eve = phone(season, "Eve")
    sent = seats(season.league, "Ann", "Bea", "Cal", "Zed")
    game = game_at(eve.post(season_url("season_play", season), sent))
    assert eve.get(game.get_absolute_url()).context["actor"].keeps
    kit.play(game, *SWEEP)
    kit.play(game_at(eve.post(kit.at("league_rematch", game))), *SWEEP)
    assert records(season) == {
        "Ann": (2, 0, 0),
        "Cal": (2, 0, 0),
        "Bea": (0, 2, 0),
        "Zed": (0, 2, 0),
    }


def test_a_corrected_seat_counts_for_whoever_really_sat(season):
    game = record(season, "Ann Bea Cal Dee")
    really = kit.players_of(season.league, "Ann", "Cal", "Eve", "Bea")
    revise(game, changes.reseat([player.pk for player in really]), by=HOST)
    assert records(season) == {
        "Ann": (1, 0, 0),
        "Eve": (1, 0, 0),
        "Bea": (0, 1, 0),
        "Cal": (0, 1, 0),
    }


def test_standings_narrow_to_partnerships_a_year_or_a_night(season, client):
    record(season, "Ann Bea Cal Dee", datetime(2024, 1, 1, 1, tzinfo=UTC))  # still New Year's Eve
    record(season, "Bea Cal Dee Ann", datetime(2024, 3, 3, 20, tzinfo=UTC))
    record(season, "Cal Eve Ann Dee", datetime(2024, 3, 10, 20, tzinfo=UTC))
    assert table(client, season) == {
        "Ann": "2–1",
        "Cal": "2–1",
        "Bea": "1–1",
        "Dee": "1–2",
        "Eve": "0–1",
    }
    assert table(client, season, when="2023") == {
        "Ann": "1–0",
        "Cal": "1–0",
        "Bea": "0–1",
        "Dee": "0–1",
    }
    assert table(client, season, when="2024")["Ann"] == "1–1"
    assert "Bea" not in table(client, season, when="2024-03-10")
    assert table(client, season, when="never") == table(client, season)
    assert list(table(client, season, view="partnerships").items()) == [
        ("Ann & Cal", "2–1"),
        ("Bea & Dee", "1–1"),
        ("Dee & Eve", "0–1"),
    ]
    assert table(client, season, view="partnerships", when="2024-03-03")["Bea & Dee"] == "1–0"


def test_five_say_they_are_here_once_and_one_tap_seats_each_game(season):
    eve = phone(season, "Eve")
    assert "That makes 3" in kit.words(say_present(eve, season, "Ann", "Bea", "Cal"))
    page = eve.get(say_present(eve, season, "Ann", "Bea", "Cal", "Eve", guests="Zed").url)
    sat_out, sides = [], set()
    for _ in range(5):
        form = next_game_form(page)
        game = game_at(eve.post(season_url("season_play", season), form))
        second_phone = phone(season, "Ann").post(
            season_url("season_play", season), form | {"request_key": "anotherphone"}
        )
        assert game_at(second_phone) == game
        assert not next_game_form(eve.get(season.get_absolute_url()))
        sat_out += {"Ann", "Bea", "Cal", "Eve", "Zed"} - set(game.names)
        sides |= {frozenset(game.names[side::2]) for side in (0, 1)}
        page = eve.get(kit.play(game, *SWEEP).get_absolute_url())
    assert sorted(sat_out) == ["Ann", "Bea", "Cal", "Eve", "Zed"]
    assert len(sides) == 10


def test_next_game_keeps_own_books_and_every_members_pad_even_while_they_sit_out(season):
    eve, ann = phone(season, "Eve"), phone(season, "Ann")
    say_present(eve, season, *kit.NAMES, "Eve")
    game = game_at(eve.post(season_url("season_play", season), seats(season.league, *kit.NAMES)))
    keep_score(game, by=ann.actor)
    record_each_books(game, on=True)
    for turn in range(4):  # Ann sits one of these out
        ended = kit.play(game, *SWEEP)
        page = eve.get((ended if turn % 2 else season).get_absolute_url())
        game = game_at(eve.post(season_url("season_play", season), next_game_form(page)))
        assert game.each_books
        assert ann.get(game.get_absolute_url()).context["actor"].keeps
        assert Game.objects.get(pk=ended.pk).version > ended.version  # so open cards hear of it
        assert "Go to the next game" in ann.get(ended.get_absolute_url()).text
        assert game_after(ended) == game


def test_a_stale_next_game_button_starts_nothing_unless_that_game_was_abandoned(season):
    eve, play = phone(season, "Eve"), season_url("season_play", season)
    say_present(eve, season, *kit.NAMES, "Eve")
    first = kit.play(game_at(eve.post(play, seats(season.league, *kit.NAMES))), *SWEEP)
    form = next_game_form(eve.get(first.get_absolute_url()))
    called_off = game_at(eve.post(play, form))
    revise(called_off, changes.Change(changes.Kind.ABANDON), by=HOST)
    second = kit.play(game_at(eve.post(play, form)), *SWEEP)
    assert second != called_off
    assert (
        game_at(phone(season, "Ann").post(play, form | {"request_key": "anotherphone"})) == second
    )


def test_new_partners_is_for_that_games_four_and_never_the_same_pairs(season):
    eve = phone(season, "Eve")
    for names in ("Ann Cal Bea Dee", "Ann Bea Dee Cal"):
        record(season, names)
    game = record(season, "Ann Bea Cal Dee")
    record(season, "Eve Fay Gus Hal")
    form = next_game_form(eve.get(game.get_absolute_url()))
    seated = game_at(eve.post(season_url("season_play", season), form)).names
    assert sorted(seated) == ["Ann", "Bea", "Cal", "Dee"]
    assert {*seated[::2]} not in ({"Ann", "Cal"}, {"Bea", "Dee"})


def test_someone_in_a_game_can_check_in_a_latecomer(season):
    ann = phone(season, "Ann")
    ann.post(season_url("season_play", season), seats(season.league, *kit.NAMES))
    page = ann.get(season.get_absolute_url())
    assert "Back to your game" in page.text
    assert season_url("season_present", season) in page.text


def test_nothing_speaks_of_matches_or_forfeits(season):
    record(season, "Ann Bea Cal Dee")
    olga = kit.organiser_of(season.league)
    assert "Add a match" not in olga.get(season_url("season_schedule", season)).text
    assert "Forfeits" not in olga.get(season.get_absolute_url()).text


def test_who_was_here_follows_a_merge_and_is_only_a_suggestion_on_a_later_night(season):
    eve = phone(season, "Eve")
    say_present(eve, season, "Ann", "Bea", "Cal", "Dee", "Fay")
    merge_players(*kit.players_of(season.league, "Fay", "Ann"))
    assert "4 are here" in eve.get(season.get_absolute_url()).text
    Attendance.objects.update(night=season.league.tonight() - timedelta(days=7))
    assert not next_game_form(eve.get(season.get_absolute_url()))
    assert eve.get(season_url("season_present", season)).text.count(" checked") == 4


@pytest.mark.parametrize("trusting", [True, False])
def test_a_league_chooses_whether_its_scorekeeper_overturns_an_old_game(season, trusting):
    league, ann = season.league, phone(season, "Ann")
    change_league(league, name="Us", time_zone="UTC", closed=False, keeper_corrects=trusting)
    game = game_at(ann.post(season_url("season_play", season), seats(league, *kit.NAMES)))
    kit.play(game, *SWEEP)
    Game.objects.update(ended_at=timezone.now() - timedelta(days=60))
    Notice.objects.all().delete()
    game, by = Game.objects.get(), ann.get(game.get_absolute_url()).context["actor"]
    entry = game.card.standing[0]
    change = changes.correct(entry.key, kit.hand([7, 1, 6, 1], 0), replaces=entry.revision)

    def procedure(actor):
        return verdict(game, actor, change, after(game.card, change)).procedure

    assert procedure(phone(season, "Bea").actor) != Procedure.ALONE
    assert (procedure(by) == Procedure.ALONE) == trusting
    if trusting:
        apply_change(game, change, by=by)
        assert {notice.player.name for notice in Notice.objects.all()} == {"Bea", "Cal", "Dee"}
        assert "Ann corrected hand 1" in kit.words(ann.get(kit.at("game_history", game)))
