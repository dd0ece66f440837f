from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from players.access import HOST
from scoring.results import Result
from seasons.actions.playoffs import advance, cancel_playoffs, confirm_seeds, plan_playoffs, rule_on
from seasons.models import Ruling, Season
from seasons.queries.playoff_questions import questions
from seasons.queries.playoffs import bracket_of
from seasons.queries.standings import standings
from tests import kit
from tests.kit import correct_score
from tests.seasons.playoff_kit import FIRST_ROUND, NAMES, Ladder

pytestmark = pytest.mark.django_db

FOUR = NAMES[:4]
SEMIS = {"Aces vs. Deuces", "Bags vs. Cutters"}


def asked(ladder):
    advance(ladder.season)
    return questions(bracket_of(ladder.season))


def rule(ladder, label):
    (question,) = asked(ladder)
    (answer,) = (answer for answer in question.answers if answer.label.startswith(label))
    rule_on(ladder.season, question.key, answer.key, "We talked it over.", by=HOST)


def champion(ladder):
    bracket = bracket_of(ladder.season)
    return bracket.final.winner and bracket.rows[bracket.final.winner].name


def test_top_seeds_sit_out_and_winners_advance_by_themselves():
    ladder = Ladder(6).seed(*NAMES, third_place=True, days_apart=7)
    assert set(ladder.fixtures()) == {"Deuces vs. Eights", "Cutters vs. Fives"}
    ladder.play("Deuces vs. Eights", (200, 500))
    ladder.play("Cutters vs. Fives", Result.forfeit(0))
    ladder.play("Aces vs. Eights")
    ladder.play("Bags vs. Cutters", (100, 500))
    assert ladder.fixtures()["Aces vs. Cutters"].starts_at == FIRST_ROUND + timedelta(weeks=2)
    ladder.play("Eights vs. Bags")
    assert champion(ladder) is None
    ladder.play("Aces vs. Cutters", (480, 510))
    assert champion(ladder) == "Cutters"


def test_a_best_of_three_waits_for_the_second_win():
    ladder = Ladder().seed(*FOUR, best_of=[3, 5], third_place=True)
    ladder.play("Bags vs. Cutters")
    ladder.play("Bags vs. Cutters")
    ladder.play("Aces vs. Deuces")
    ladder.play("Aces vs. Deuces", (0, 500))
    assert set(ladder.fixtures()) == SEMIS
    ladder.play("Aces vs. Deuces", (0, 500))
    fixtures = ladder.fixtures()
    assert (fixtures["Deuces vs. Bags"].games, fixtures["Aces vs. Cutters"].games) == (5, 1)


def test_playoff_games_never_count_in_the_standings():
    ladder = Ladder().seed(*FOUR)
    ladder.play("Aces vs. Deuces", (0, 500))
    records = [row.record.won_lost for row in standings(ladder.season).rows]
    assert records == ["3–0", "2–1", "1–2", "0–3"]


def test_advancing_with_nothing_to_do_changes_nothing():
    ladder = Ladder().seed(*FOUR)
    fixtures, version = ladder.fixtures(), ladder.league.version
    assert (ladder.fixtures(), ladder.league.version) == (fixtures, version)


def test_a_corrected_winner_takes_over_a_final_that_has_not_begun():
    ladder = Ladder().seed(*FOUR)
    semi = ladder.play("Aces vs. Deuces")
    ladder.play("Bags vs. Cutters")
    final = ladder.fixtures()["Aces vs. Bags"]
    final.table = "By the window"
    final.save()
    correct_score(semi, 300, 500)
    assert set(ladder.fixtures()) == SEMIS | {"Deuces vs. Bags"}
    assert ladder.fixtures()["Deuces vs. Bags"].table == "By the window"
    assert not asked(ladder)


@pytest.fixture
def overturned():
    """The Aces won the final, and then their semi-final was corrected to a loss."""
    ladder = Ladder().seed(*FOUR, third_place=True)
    semi = ladder.play("Aces vs. Deuces")
    ladder.play("Bags vs. Cutters")
    ladder.final = ladder.play("Aces vs. Bags")
    correct_score(semi, 300, 500)
    return ladder


def test_once_the_final_has_begun_the_organiser_is_asked(overturned):
    (question,) = asked(overturned)
    assert "makes Deuces the winner over Aces" in question.text
    assert "Aces vs. Bags" in overturned.fixtures()
    assert champion(overturned) is None


def test_the_organiser_may_let_the_bracket_stand(overturned):
    rule(overturned, "Keep the bracket")
    assert (champion(overturned), asked(overturned)) == ("Aces", [])
    assert set(overturned.fixtures()) == SEMIS | {"Aces vs. Bags", "Deuces vs. Cutters"}


def test_the_organiser_may_have_the_final_played_again_and_the_old_one_stays(overturned):
    rule(overturned, "Advance Deuces")
    assert set(overturned.fixtures()) == SEMIS | {"Deuces vs. Bags", "Aces vs. Cutters"}
    assert overturned.season.games.filter(game=overturned.final).exists()
    assert standings(overturned.season).rows[0].record.won_lost == "3–0"
    overturned.play("Deuces vs. Bags")
    assert champion(overturned) == "Deuces"


def test_a_ruling_sent_twice_counts_once_and_everyone_can_read_it(overturned, client):
    organiser, (question,) = kit.organiser_of(overturned.league), asked(overturned)
    page = reverse("playoff_ruling", args=[*overturned.address, question.key])
    answer = {"answer": question.answers[1].key}
    assert organiser.post(page, answer).status_code == 422
    for _ in range(2):
        organiser.post(page, answer | {"reason": "The card was misread."})
    assert Ruling.objects.count() == 1
    text = client.get(reverse("season_playoffs", args=overturned.address)).text
    assert all(words in text for words in ("Olga", "The card was misread.", "Set aside"))


@pytest.mark.parametrize("result", [(505, 505), Result.forfeit(None)])
def test_a_level_match_goes_to_the_organiser(result):
    ladder = Ladder().seed("Aces", "Bags")
    ladder.play("Aces vs. Bags", result)
    rule(ladder, "Play it again")
    ladder.play("Aces vs. Bags", result)
    rule(ladder, "Advance Bags")
    assert champion(ladder) == "Bags"


def test_a_correction_reseeds_teams_that_have_not_begun():
    ladder = Ladder(5).seed(*FOUR)
    ladder.play("Bags vs. Cutters")
    correct_score(ladder.games["Deuces", "Eights"], 300, 500)
    assert set(ladder.fixtures()) == {"Aces vs. Eights", "Bags vs. Cutters"}
    assert not asked(ladder)


def test_a_team_that_cannot_come_stays_out_when_the_seeds_move():
    ladder = Ladder(6).seed("Aces", "Eights", "Cutters", "Deuces")
    correct_score(ladder.games["Eights", "Fives"], 300, 500)
    assert set(ladder.fixtures()) == {"Aces vs. Deuces", "Fives vs. Cutters"}


def test_the_order_given_to_level_teams_is_kept():
    ladder = Ladder(3)
    correct_score(ladder.games["Aces", "Cutters"], 300, 500)  # a ring, level on everything
    ladder.seed("Cutters", "Bags")
    assert set(ladder.fixtures()) == {"Cutters vs. Bags"}


def test_seeds_that_move_after_their_games_began_wait_for_a_ruling():
    ladder = Ladder().seed(*FOUR)
    ladder.play("Aces vs. Deuces")
    correct_score(ladder.games["Aces", "Bags"], 300, 500)
    assert "seed 1 would be Bags, not Aces" in asked(ladder)[0].text
    rule(ladder, "Keep the seeds")
    assert (set(ladder.fixtures()), asked(ladder)) == (SEMIS, [])
    correct_score(ladder.games["Aces", "Bags"], 500, 300)
    assert (set(ladder.fixtures()), asked(ladder)) == (SEMIS, [])


def test_reseeding_sets_aside_what_was_played_by_the_wrong_teams():
    ladder = Ladder().seed(*FOUR)
    played = ladder.play("Aces vs. Deuces")
    correct_score(ladder.games["Aces", "Bags"], 300, 500)
    rule(ladder, "Use the new seeds")
    assert set(ladder.fixtures()) == {"Bags vs. Deuces", "Aces vs. Cutters"}
    assert ladder.season.games.get(game=played).fixture.playoff_slot is None


def test_an_open_season_plays_on_without_moving_the_seeds():
    ladder = Ladder(3, Season.Format.OPEN).seed("Aces", "Bags")
    for _ in range(4):
        kit.season_game(ladder.teams["Cutters"], ladder.teams["Bags"], (500, 0))
    assert set(ladder.fixtures()) == {"Aces vs. Bags"}


def test_what_has_begun_cannot_be_planned_away():
    ladder = Ladder().seed(*FOUR)
    ladder.play("Aces vs. Deuces", None)
    swapped = [ladder.teams[name].pk for name in ("Bags", "Aces", "Cutters", "Deuces")]
    with pytest.raises(ValidationError, match=r"Aces vs\. Deuces has begun"):
        confirm_seeds(ladder.season, swapped, [1, 1])
    with pytest.raises(ValidationError, match="too late"):
        plan_playoffs(ladder.season, 2, starts_at=FIRST_ROUND)
    with pytest.raises(ValidationError, match="too late"):
        cancel_playoffs(ladder.season)
    assert set(ladder.fixtures()) == SEMIS


def test_playoffs_called_off_leave_no_fixture():
    ladder = Ladder().seed(*FOUR)
    cancel_playoffs(ladder.season)
    assert not ladder.fixtures()


def test_the_organiser_plans_and_seeds_from_the_pages():
    ladder = Ladder(5)
    disputed = ladder.games["Aces", "Bags"]
    ladder.league.games.filter(pk=disputed.pk).update(disputed=True)
    organiser = kit.organiser_of(ladder.league)
    plan, seeds = (reverse(f"playoff_{step}", args=ladder.address) for step in ("plan", "seeds"))
    facts = {"starts_at": "2026-03-06T19:00", "days_apart": 0}
    assert "this season has 5" in organiser.post(plan, facts | {"size": 6}).text
    assert organiser.post(plan, facts | {"size": 4}).url == seeds
    assert "The top 4 make the playoffs" in organiser.get(ladder.season.get_absolute_url()).text

    page = organiser.get(seeds, {"again": 1, "absent": ladder.teams["Bags"].pk})
    assert disputed.get_absolute_url() in page.text
    proposed = {field.name: field.value() for field in page.context["form"]}
    twice = organiser.post(seeds, proposed | {"seed_2": proposed["seed_1"]})
    assert (twice.status_code, "Aces already has seed 1" in twice.text) == (422, True)
    organiser.post(seeds, proposed)
    assert set(ladder.fixtures()) == {"Aces vs. Eights", "Cutters vs. Deuces"}
