"""Double elimination in a league, and playoffs that meet a change of plan."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from common.keys import new_key
from players.access import HOST, Actor
from players.actions.roster import add_players
from scoring import changes
from scoring.actions.games import revise
from scoring.engine import PRESETS
from scoring.results import Result
from seasons.actions.forfeits import forfeit
from seasons.actions.games import record_fixture, start_fixture
from seasons.actions.night import enter_result
from seasons.actions.playoffs import confirm_seeds, plan_playoffs
from seasons.actions.schedule import change_fixture, push_back
from seasons.actions.teams import Team, bring_back, withdraw
from seasons.models import Playoff
from seasons.queries.bracket_rounds import trees_of
from seasons.queries.fixtures import progress
from seasons.queries.up_next import up_next
from tests import kit
from tests.kit import correct_score
from tests.seasons.playoff_kit import FIRST_ROUND, NAMES, Ladder, bracket_in, field_of
from tests.seasons.season_kit import scheduled, win
from transfer.actions.leagues import import_league
from transfer.league_file.writing import write_league

pytestmark = pytest.mark.django_db

FOUR = NAMES[:4]
WEEK = timedelta(weeks=1)
AWAY_WINS = (300, 500)


def to_play(ladder):
    return {name for name, one in ladder.fixtures().items() if progress(one).next_number}


def places(ladder):
    bracket = bracket_in(ladder.season)
    return [(str(place), bracket.names[team]) for team, place in bracket.places.items()]


def play_next(ladder, result=(500, 300)):
    """Plays the one match that is ready, which may be a rematch."""
    bracket = bracket_in(ladder.season)
    (match,) = bracket.ready
    return record_fixture(bracket.fixtures[match.spot], Result.final_score(*result), by=HOST)


@pytest.fixture
def double_final():
    """The unbeaten Aces are about to meet the Bags, who lost once."""
    rules = next(rules for rules in PRESETS.values() if rules.name == "Black Spades")
    ladder = Ladder().seed(*FOUR, best_of=[1] * 4, double=True, reset_final=True, final_rules=rules)
    for match in ("Aces vs. Deuces", "Bags vs. Cutters", "Aces vs. Bags", "Deuces vs. Cutters"):
        ladder.play(match)
    assert play_next(ladder).card.rules == ladder.season.rules
    return ladder


def test_the_unbeaten_team_needs_to_win_only_one_final(double_final):
    assert play_next(double_final).card.rules.name == "Black Spades"
    assert places(double_final) == [("1", "Aces"), ("2", "Bags"), ("3", "Deuces"), ("4", "Cutters")]
    assert bracket_in(double_final.season).state((5, 0)) == "Not needed"


def test_a_first_loss_in_the_final_brings_the_reset(double_final, client):
    play_next(double_final, AWAY_WINS)
    assert bracket_in(double_final.season).champion is None
    assert play_next(double_final, AWAY_WINS).card.rules.name == "Black Spades"
    assert places(double_final)[:2] == [("1", "Bags"), ("2", "Aces")]
    page = client.get(reverse("season_playoffs", args=double_final.address)).text
    assert all(words in page for words in ("Losers’ side", "Reset final", "Final places"))


def test_a_league_file_carries_double_elimination_and_a_kept_place(double_final):
    ladder = double_final
    change_fixture(bracket_in(ladder.season).fixtures[4, 0], table="Stage")
    withdraw(ladder.teams["Bags"], by=HOST)
    write_league(ladder.league, file := BytesIO())
    user = kit.organiser_of(ladder.league).user
    copy = import_league(file.getvalue(), user, request_key=new_key()).seasons.get()
    bring_back(copy.entrants.get(team_name="Bags"))
    bracket = bracket_in(copy)
    final = bracket.fixtures[4, 0]
    assert (final.title, final.table, final.rules.name) == (
        "Aces vs. Bags",
        "Stage",
        "Black Spades",
    )
    assert bracket.blank.reset


def test_the_organizer_plans_double_elimination_from_the_pages():
    ladder = Ladder(5)
    organizer = kit.organiser_of(ladder.league)
    plan, seeds = (reverse(f"playoff_{step}", args=ladder.address) for step in ("plan", "seeds"))
    facts = {"size": 5, "starts_at": "2026-03-06T19:00", "days_apart": 0, "double": True}
    organizer.post(plan, facts | {"reset_final": "on", "third_place": "on"})
    proposed = {field.name: field.value() for field in organizer.get(seeds).context["form"]}
    organizer.post(seeds, proposed | {"round_6": 3})
    playoff = Playoff.objects.get()
    assert (playoff.best_of, playoff.third_place) == ([1, 1, 1, 1, 1, 3], False)
    assert playoff.games_at(playoff.blank.reset) == 3
    assert to_play(ladder) == {"Deuces vs. Eights", "Bags vs. Cutters"}


def test_fixed_seeds_do_not_follow_the_standings():
    ladder = Ladder()
    plan_playoffs(ladder.season, 2, starts_at=FIRST_ROUND)
    confirm_seeds(ladder.season, [ladder.teams[name].pk for name in FOUR[:2]], [1], fixed=True)
    correct_score(ladder.games["Aces", "Bags"], *AWAY_WINS)
    assert to_play(ladder) == {"Aces vs. Bags"}


def test_moving_the_bracket_takes_as_many_queries_for_128_teams_as_for_4():
    def queries(size):
        bracket = bracket_in(field_of(size, double=True))
        record_fixture(bracket.fixtures[1, 0], Result.final_score(500, 0), by=HOST)
        with CaptureQueriesContext(connection) as captured:
            record_fixture(bracket.fixtures[1, 1], Result.final_score(500, 0), by=HOST)
        assert len(bracket_in(bracket.playoff.season).fixtures) == size // 2 + 2
        return len(captured)

    assert queries(128) == queries(4)


@pytest.mark.parametrize("size", [2, 3, 5, 22, 33, 65])
@pytest.mark.parametrize("plan", [{"double": True, "reset_final": True}, {}], ids=str)
def test_every_match_is_drawn_once_in_trees_that_fit(size, plan):
    bracket = bracket_in(field_of(size, **plan))
    for width, height in ((5, 16), (3, 4)):
        trees = trees_of(bracket, width=width)
        rounds = [one for tree in trees for one in tree.rounds]
        numbers = sorted(card.number for one in rounds for card in one.cards if card)
        assert numbers == list(range(1, 2 * size if plan else size))
        assert max(len(tree.rounds) for tree in trees) <= width
        assert max(len(one.cards) for one in rounds) <= height


def test_a_seeded_team_that_withdraws_forfeits_what_remains():
    ladder = Ladder().seed(*FOUR, third_place=True)
    withdraw(ladder.teams["Aces"], by=HOST)
    assert set(ladder.fixtures()) == {"Bags vs. Cutters"}
    ladder.play("Bags vs. Cutters")
    assert to_play(ladder) == {"Deuces vs. Bags"}
    assert places(ladder) == [("3", "Cutters"), ("4", "Aces")]


def test_a_team_that_withdraws_halfway_through_a_series_plays_no_more_of_it():
    ladder = Ladder().seed("Aces", "Bags", best_of=[3])
    ladder.play("Aces vs. Bags")
    withdraw(ladder.teams["Aces"], by=HOST)
    assert (to_play(ladder), places(ladder)[0]) == (set(), ("1", "Bags"))


@pytest.mark.parametrize("played_on", [False, True])
def test_a_team_that_comes_back_plays_unless_the_bracket_went_on(played_on):
    ladder = Ladder().seed(*FOUR, best_of=[1, 3])
    ladder.play("Bags vs. Cutters")
    withdraw(ladder.teams["Aces"], by=HOST)
    if played_on:
        ladder.play("Deuces vs. Bags")
    bring_back(ladder.teams["Aces"])
    assert to_play(ladder) == {"Deuces vs. Bags" if played_on else "Aces vs. Deuces"}


@pytest.mark.parametrize(
    ("answer", "left"),
    [("reseed", {"Aces vs. Eights", "Cutters vs. Deuces"}), ("forfeit", {"Aces vs. Deuces"})],
)
def test_the_organizer_is_asked_what_becomes_of_a_withdrawn_seed(answer, left):
    ladder = Ladder(5).seed(*FOUR)
    organizer, team = kit.organiser_of(ladder.league), [ladder.league.key, ladder.teams["Bags"].pk]
    assert "<bdi>Eights</bdi> comes in" in organizer.get(reverse("team_edit", args=team)).text
    organizer.post(reverse("team_withdraw", args=team), {"playoffs": answer})
    assert to_play(ladder) == left


@pytest.mark.parametrize("pushed", [0, 1])
def test_pushing_a_round_back_moves_the_later_rounds_too(pushed):
    ladder = Ladder(6).seed(*NAMES, days_apart=7)
    dates = []
    for number in range(3):
        if number == pushed:
            push_back(ladder.season, ladder.league.night_of(FIRST_ROUND + number * WEEK))
        waiting = [ladder.fixtures()[match] for match in sorted(to_play(ladder))]
        dates += {ladder.league.night_of(one.starts_at) for one in waiting}
        for one in waiting:
            ladder.play(one.title)
    first = ladder.league.night_of(FIRST_ROUND)
    assert dates == [first + (number + (number >= pushed)) * WEEK for number in range(3)]


def test_no_match_comes_before_one_that_feeds_it():
    ladder = Ladder().seed(*FOUR, days_apart=7)
    late = FIRST_ROUND + timedelta(days=9)
    change_fixture(ladder.fixtures()["Aces vs. Deuces"], starts_at=late)
    ladder.play("Aces vs. Deuces")
    ladder.play("Bags vs. Cutters")
    final = ladder.fixtures()["Aces vs. Bags"]
    assert final.starts_at > late
    with pytest.raises(ValidationError, match=r"Aces vs\. Deuces comes first"):
        change_fixture(final, starts_at=FIRST_ROUND + WEEK)
    with pytest.raises(ValidationError, match=r"Aces vs\. Bags comes next"):
        change_fixture(ladder.fixtures()["Aces vs. Deuces"], starts_at=late + 2 * WEEK)


def test_a_moved_match_keeps_its_date_and_place_while_its_feeder_is_played_again():
    ladder = Ladder().seed(*FOUR)
    semifinal = ladder.play("Aces vs. Deuces", Result.forfeit(0))
    ladder.play("Bags vs. Cutters")
    final, when = ladder.fixtures()["Aces vs. Bags"], FIRST_ROUND + 3 * WEEK
    change_fixture(final, starts_at=when, table="Back porch")
    organizer = kit.organiser_of(ladder.league)
    organizer.post(
        reverse("forfeit_reverse", args=[ladder.league.key, semifinal.in_season.fixture_id])
    )
    assert to_play(ladder) == {"Aces vs. Deuces"}

    start = reverse("fixture_start", args=[ladder.league.key, final.pk])
    page = organizer.post(start, follow=True)
    assert (page.status_code, "That match has changed" in page.text) == (200, True)

    play_next(ladder, AWAY_WINS)
    final = ladder.fixtures()["Deuces vs. Bags"]
    assert (final.starts_at, final.table) == (when, "Back porch")


@pytest.mark.parametrize("first_game", [None, (500, 300)])
def test_a_match_that_began_is_not_offered_while_a_ruling_is_pending(first_game):
    ladder = Ladder().seed(*FOUR, best_of=[1, 3], third_place=True)
    for name, team in ladder.teams.items():
        team.first, team.second = add_players(ladder.league, [f"{name} A", f"{name} B"])
        team.save()
    semifinal = ladder.play("Aces vs. Deuces")
    ladder.play("Bags vs. Cutters")
    ladder.play("Aces vs. Bags", first_game)
    player = Actor(player_id=ladder.teams["Aces"].first_id)
    assert up_next(ladder.season, player).now.stage == "Final"

    correct_score(semifinal, *AWAY_WINS)
    offered = up_next(ladder.season, player)
    assert (offered.now, offered.game, to_play(ladder)) == (None, None, set())

    correct_score(semifinal, 500, 300)
    assert up_next(ladder.season, player).now.stage == "Final"


def test_a_series_waits_while_an_earlier_match_is_played_again():
    ladder = Ladder().seed(*FOUR, best_of=[1, 3])
    semifinal = ladder.play("Aces vs. Deuces", Result.forfeit(0)).in_season.fixture
    ladder.play("Bags vs. Cutters")
    final = ladder.play("Aces vs. Bags").in_season.fixture
    organizer = kit.organiser_of(ladder.league)
    organizer.post(reverse("forfeit_reverse", args=[ladder.league.key, semifinal.pk]))
    assert to_play(ladder) == {"Aces vs. Deuces"}
    page = organizer.post(reverse("fixture_start", args=[ladder.league.key, final.pk]))
    assert (page.status_code, "This match is on hold" in page.text) == (409, True)
    play_next(ladder)
    assert to_play(ladder) == {"Aces vs. Bags"}


def test_once_the_final_is_won_the_pages_say_so_and_mention_third_place():
    ladder = Ladder().seed(*FOUR, third_place=True)
    for match in ("Aces vs. Deuces", "Bags vs. Cutters", "Aces vs. Bags"):
        ladder.play(match)
    organizer = kit.organiser_of(ladder.league)
    standings = kit.words(organizer.get(ladder.season.get_absolute_url()))
    assert "Beat Bags in the final" in standings
    assert "In the playoffs" not in standings
    close = reverse("season_close", args=ladder.address)
    assert "The third-place game, <bdi>Deuces vs. Cutters</bdi>" in organizer.get(close).text
    ladder.play("Deuces vs. Cutters")
    assert "third-place" not in organizer.get(close).text


def test_a_reopened_quarterfinal_holds_the_semifinal_and_every_way_in_says_so():
    season = scheduled([Team((f"A{n}", f"B{n}")) for n in range(5)], nights=1, days_away=-7)
    plan_playoffs(season, 5, starts_at=FIRST_ROUND)
    confirm_seeds(season, [one.pk for one in season.entrants.order_by("pk")], [1, 1, 3])
    earlier = season.fixtures.get(playoff_round=1)
    quarterfinal = win(start_fixture(earlier, by=HOST))
    semifinal = season.fixtures.get(playoff_round=2, away=earlier.home)
    begun = kit.play(start_fixture(semifinal, by=HOST), kit.hand([4, 3, 3, 2], 8))
    player = Actor(player_id=earlier.home.first_id)
    assert up_next(season, player).game == begun.key

    last = quarterfinal.card.entries[-1]
    was_set = changes.correct(last.key, kit.hand([7, 1, 6, 1], 3), replaces=last.revision)
    revise(quarterfinal, was_set, by=HOST)
    assert up_next(season, player).game == quarterfinal.key
    my_team = kit.words(kit.phone_of(earlier.home.first).get(kit.at("my_team", season.league)))
    assert ("On hold" in my_team, "Go to the game" in my_team) == (True, False)
    paper = Result.final_score(500, 300)
    for attempt in (
        lambda: start_fixture(semifinal, by=HOST),
        lambda: record_fixture(semifinal, paper, by=HOST),
        lambda: enter_result(semifinal, 1, paper, sides=semifinal.entrant_ids, by=HOST),
        lambda: forfeit(semifinal, 0, by=HOST),
    ):
        with pytest.raises(ValidationError, match="on hold"):
            attempt()

    kit.play(quarterfinal, *[kit.hand([7, 1, 6, 1], 13)] * 2)
    assert up_next(season, player).game == begun.key
