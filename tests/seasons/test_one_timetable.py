"""Changes of plan that once failed to reach what depends on them."""

from collections import Counter
from datetime import date, timedelta

import icalendar
import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from players.access import HOST
from players.actions.leagues import change_league
from scoring.actions.games import revise
from scoring.changes import Change, Kind
from scoring.results import Result
from seasons.actions.closing import close_season
from seasons.actions.forfeits import reverse_forfeit
from seasons.actions.games import record_fixture, start_fixture, start_open_game
from seasons.actions.schedule import change_fixture, draw_tables, push_back, remove_fixture
from seasons.actions.teams import Team, bring_back, join_late, withdraw
from seasons.queries.fixtures import involving, not_begun
from seasons.queries.tv import board_of
from tests import kit
from tests.seasons.season_kit import (
    TEAMS,
    fixture_url,
    meeting,
    phone,
    records,
    scheduled,
    season_url,
    seats,
    team,
    win,
)
from tests.transfer.sheets import DATED, import_sheet, sheet, undo

pytestmark = pytest.mark.django_db

WIN = Result.final_score(500, 300)
NINE = ("Ann", "Bea", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida")


def calendar(league):
    path = reverse("league_calendar", args=[league.key])
    return icalendar.Calendar.from_ical(Client().get(path).content)


def rotating(names, **settings):
    return scheduled([Team((name,)) for name in names], format="rotating", **settings)


def drop_in():
    season = scheduled([], format="rotating", drop_in=True, days_away=0)
    return season, list(season.league.players.all())


def test_a_late_team_takes_the_table_that_a_withdrawal_freed():
    season = scheduled([Team((), name, "East" if name < "E" else "West") for name in "ABCDEFGH"])
    withdraw(team(season, "A"), by=HOST)
    late = join_late(season, Team((), "Late", "East"))
    places = Counter(season.fixtures.values_list("starts_at", "table"))
    assert set(places.values()) == {1}
    assert {table for _, table in places} == set("1234")
    assert (season.fixtures.filter(involving([late])).count(), season.byes.count()) == (3, 0)


def test_forfeits_leave_the_calendar_and_come_back_with_the_team():
    season = scheduled()
    aces = team(season, "Aces")
    withdraw(aces, by=HOST, forfeits=True)
    push_back(season, season.first_night)
    assert ["Aces" in event["summary"] for event in calendar(season.league).events] == [False] * 3
    with pytest.raises(ValidationError, match="Aces withdrew"):
        reverse_forfeit(meeting(season, "Aces", "Books"), by=kit.organiser_of(season.league).actor)

    bring_back(aces)
    assert not_begun(season).count() == 6
    assert set(records(season).values()) == {(0, 0, 0)}
    starts = Counter(event.start for event in calendar(season.league).events)
    assert list(starts.values()) == [2, 2, 2]


def test_a_match_played_early_calls_nobody_to_play():
    season = scheduled(TEAMS[:2], days_away=3, round_minutes=45)
    record_fixture(season.fixtures.get(), WIN, by=HOST)
    [event] = calendar(season.league).events
    assert (event["summary"], event.duration) == ("Played: Aces vs. Books", timedelta(minutes=45))


def test_a_calendar_without_events_still_has_a_component():
    [zone] = calendar(kit.make_league()).subcomponents
    assert (zone.name, zone["tzid"], len(zone.standard)) == ("VTIMEZONE", "UTC", 1)


def test_a_draw_keeps_last_weeks_tables_for_their_paper_scores():
    season, players = drop_in()
    [old] = draw_tables(season, players[:4])
    season.fixtures.update(starts_at=old.starts_at - timedelta(weeks=1))
    draw_tables(season, players)
    assert season.fixtures.count() == 3


def test_the_next_round_can_be_drawn_while_this_one_is_on_paper():
    season, players = drop_in()
    [first] = draw_tables(season, players[:4])
    olga = kit.organiser_of(season.league)
    form = {"players": [player.pk for player in players[:4]], "keep": first.pk}
    for _ in range(2):  # a double tap
        olga.post(season_url("season_draw", season), form)
    assert season.fixtures.count() == 2
    assert season.fixtures.first() == first


def test_a_rounds_bye_goes_with_its_only_match():
    season, players = drop_in()
    [only] = draw_tables(season, players[:5])
    remove_fixture(only)
    assert not season.byes.exists()


@pytest.mark.parametrize("size", [8, 9])
def test_one_absent_player_is_replaced_from_the_byes_or_the_others_get_one(size):
    season = rotating(NINE[:size], rounds=1)
    fixture, resting = season.fixtures.first(), [bye.entrant_id for bye in season.byes.all()]
    absent, *others = fixture.entrant_ids
    kit.organiser_of(season.league).post(fixture_url("fixture_absent", fixture), {"absent": absent})
    byes = sorted(bye.entrant_id for bye in season.byes.all())
    if resting:
        assert (season.fixtures.first().entrant_ids, byes) == ((*resting, *others), [])
    else:
        assert (season.fixtures.count(), byes) == (1, sorted(others))


def test_a_withdrawal_in_mid_round_gives_the_other_three_a_bye():
    season = rotating(NINE[:8], rounds=1)
    played, waiting = season.fixtures.all()
    record_fixture(played, WIN, by=HOST)
    withdraw(waiting.home, by=HOST)
    assert {bye.entrant_id for bye in season.byes.all()} == set(waiting.entrant_ids[1:])


def test_a_player_who_gives_up_a_bye_plays_for_their_own_record():
    season = rotating(NINE[:5], rounds=1)
    fixture, resting = season.fixtures.get(), season.byes.get().entrant
    absent = fixture.home
    table = [resting, fixture.away, fixture.home_partner, fixture.away_partner]
    game = record_fixture(fixture, WIN, by=HOST, players=[one.first for one in table])
    assert [records(season)[one.name] for one in (resting, absent)] == [(1, 0, 0), (0, 0, 0)]
    assert not season.byes.exists()

    really = [one.first_id for one in (absent, *table[1:])]
    revise(game, Change(Kind.SEATS, data={"seats": really}), by=HOST)
    assert [records(season)[one.name] for one in (resting, absent)] == [(0, 0, 0), (1, 0, 0)]


def test_pairs_of_an_abandoned_game_leave_the_standings_until_it_resumes():
    season = scheduled([], format="open")
    league, olga = season.league, kit.organiser_of(season.league)
    wrong = start_open_game(season, kit.players_of(league, "Ann", "Cal", "Bea", "Dee"), by=HOST)
    revise(wrong, Change(Kind.ABANDON), by=HOST)
    start_open_game(season, kit.players_of(league), by=HOST, result=WIN)
    assert list(records(season)) == ["Ann & Cal", "Bea & Dee"]
    assert olga.get(kit.at("season_new", league)).context["form"]["teams"].initial == (
        "Ann & Cal\nBea & Dee"
    )
    assert olga.get(kit.at("entrant", league, wrong.in_season.home_id)).status_code == 302
    revise(wrong, Change(Kind.RESUME), by=HOST)
    assert len(records(season)) == 4


@pytest.mark.parametrize("zone", ["America/Chicago", "Pacific/Auckland"])
def test_a_new_time_zone_keeps_seven_oclock_and_a_live_games_moment(zone):
    season = scheduled(TEAMS[:3], days_away=-8)
    league, (first, second, _) = season.league, season.fixtures.all()
    paper = record_fixture(first, WIN, by=HOST, played_at=first.starts_at)
    live = start_fixture(second, by=HOST)

    def clock_times():
        league.refresh_from_db()
        paper.refresh_from_db()
        moments = [one.starts_at for one in (*season.fixtures.all(), *season.byes.order_by("pk"))]
        return [f"{at.astimezone(league.zone):%F %R}" for at in (*moments, paper.played_at)]

    before = clock_times()
    change_league(league, name=league.name, time_zone=zone, closed=False)
    assert clock_times() == before
    assert league.games.get(pk=live.pk).played_at == live.played_at


def test_a_game_that_outlasts_its_season_is_announced():
    season = scheduled()
    olga = kit.organiser_of(season.league)
    record_fixture(meeting(season, "Aces", "Books"), WIN, by=HOST)
    game = start_fixture(meeting(season, "Cuts", "Deuces"), by=HOST)
    assert "change the final standings" in olga.get(season_url("season_close", season)).text
    close_season(season)
    assert "Still in play" in olga.get(season.get_absolute_url()).text
    win(game)
    assert olga.get(season.get_absolute_url()).text.count("Finished after the season closed") == 1


def test_a_score_from_1999_is_saved_only_once_its_date_is_confirmed():
    season = scheduled([], format="open")
    olga, url = kit.organiser_of(season.league), season_url("season_score", season)
    form = seats(season.league, *kit.NAMES, points_0=500, points_1=300, night="1999-03-05")
    assert "Yes, it was played on March 5, 1999" in olga.post(url, form).text
    olga.post(url, form | {"sure_of": "1998-03-05"})
    assert not season.games.exists()
    olga.post(url, form | {"sure_of": "1999-03-05"})
    assert season.league.night_of(season.games.get().game.played_at) == date(1999, 3, 5)


def test_phones_and_the_tv_follow_the_latest_draw():
    season, players = drop_in()
    [old] = draw_tables(season, players[:4])
    [new] = draw_tables(season, players[:5], keep_last=True)
    assert [fixture for fixture, _ in board_of(season.league, season, 0).up_next] == [new]
    resting = season.byes.get().entrant.first
    for player in players[:4]:
        page = kit.phone_of(player).get(season_url("season_next", season)).text
        assert fixture_url("fixture_start", old) not in page
        assert "Needs a score" in page
        assert (fixture_url("fixture_start", new) in page) == (player != resting)
    assert "You have a bye" in kit.phone_of(resting).get(season_url("season_next", season)).text


def test_only_the_team_that_sits_out_next_is_told_of_its_bye():
    season = scheduled(TEAMS[:3])
    resting = season.byes.earliest("starts_at").entrant
    for entrant in season.entrants.all():
        page = phone(season, entrant.first.name).get(season_url("season_next", season))
        assert ("You have a bye" in page.text) == (entrant == resting)


def test_a_match_whose_game_is_abandoned_gets_a_free_place_again():
    season = scheduled()
    early, beside, later, *_ = season.fixtures.all()
    game = record_fixture(early, WIN, by=HOST)
    remove_fixture(beside)
    change_fixture(later, starts_at=early.starts_at, table=early.table)
    revise(game, Change(Kind.ABANDON), by=HOST)
    early.refresh_from_db()
    later.refresh_from_db()
    assert early.starts_at == later.starts_at + timedelta(hours=1)


def test_an_import_can_be_undone_after_a_change_of_time_zone():
    league = kit.make_league(names=())
    import_sheet(league, sheet(DATED, "2026-09-11,Aces,Bags,500,300", "2026-09-18,Bags,Aces,,"))
    change_league(league, name=league.name, time_zone="Asia/Tokyo", closed=False)
    league.refresh_from_db()
    assert league.night_of(league.games.get().played_at) == date(2026, 9, 11)
    undo()
    assert not league.seasons.exists()


def test_a_late_player_leaves_a_round_that_may_be_on_paper_alone():
    season = rotating(NINE[:8], rounds=2)
    first = season.fixtures.filter(starts_at=season.fixtures.first().starts_at)
    on_paper = list(first)
    first.update(starts_at=timezone.now() - timedelta(minutes=40))
    join_late(season, Team(("Ida",)))
    assert list(season.fixtures.all()[:2]) == on_paper
    assert season.byes.count() == 1  # of nine players, in the second round


def test_the_tv_skips_a_match_whose_team_has_one_to_play_first():
    season = scheduled([Team((), name) for name in "ABCD"], days_away=0)
    season.fixtures.all().delete()
    start = season.league.start_of(season.first_night)
    for hour, (home, away) in enumerate(("AB", "BC", "CD")):
        sides = {"home": team(season, home), "away": team(season, away)}
        season.fixtures.create(starts_at=start + timedelta(hours=hour), **sides)
    assert [names for _, names in board_of(season.league, season, 0).up_next] == [["A", "B"]]


def test_a_page_left_open_on_a_removed_match_says_what_happened():
    season = scheduled()
    gone, olga = season.fixtures.first(), kit.organiser_of(season.league)
    remove_fixture(gone)
    pages = [Client().get(fixture_url("fixture", gone), follow=True)]
    for route in ("fixture_edit", "fixture_remove", "fixture_forfeit", "move_ask"):
        pages.append(olga.post(fixture_url(route, gone), follow=True))
    pages.append(olga.post(fixture_url("move_accept", gone, 1), follow=True))
    assert ["That match has changed or left" in page.text for page in pages] == [True] * 6


def test_making_a_player_anonymous_names_a_team_of_two_seasons_once():
    season = scheduled([Team(("Ann", "Cal"), "Ann's Aces"), *TEAMS[1:]])
    league = season.league
    kit.make_entrant(kit.make_season(league, "Spring"), "Ann's Aces", ("Ann", "Cal"))
    url = kit.at("player_anonymise", league, league.players.get(name="Ann").pk)
    assert kit.words(kit.organiser_of(league).get(url)).count("Ann's Aces becomes") == 1
