import pytest
from django.urls import reverse

from scoring.engine import PRESETS
from tests import kit

OURS = {"name": "Friday rules", "preset": "black", "target": "300"}


@pytest.fixture
def league(db):
    return kit.make_league()


@pytest.fixture
def olga(league):
    olga = kit.organiser_of(league)
    olga.post(reverse("rule_set_new", args=[league.key]), OURS)
    return olga


def test_saved_rules_are_listed_and_a_double_tap_saves_them_once(league, olga):
    page = olga.post(reverse("rule_set_new", args=[league.key]), OURS, follow=True)
    assert league.rule_sets.get().rules == PRESETS["black"].but(target=300)
    assert "Team bids, board 4, to 300" in page.text


def test_other_rules_cannot_take_the_name(league, olga):
    other = OURS | {"name": "FRIDAY  rules", "target": "250"}
    page = olga.post(reverse("rule_set_new", args=[league.key]), other)
    assert page.status_code == 422
    assert "is already saved" in page.text
    assert 'value="250"' in page.text


def test_editing_or_deleting_them_rescores_no_game_and_changes_no_season(league, olga):
    saved = league.rule_sets.get()
    season = kit.make_season(league, rules=saved.rules)
    game = kit.play(kit.league_game(league, saved.rules), kit.hand([6, 6], 7))
    olga.post(reverse("rule_set", args=[league.key, saved.pk]), OURS | {"over_points": "0"})
    assert league.rule_sets.get().rules.over_points == 0
    for _ in range(2):
        assert olga.post(reverse("rule_set_delete", args=[league.key, saved.pk])).status_code == 302
    assert not league.rule_sets.exists()
    assert league.games.get(pk=game.pk).card.sheet.totals == (61, 60)
    assert league.seasons.get(pk=season.pk).rules.over_points == 1


def test_another_leagues_organiser_cannot_reach_them_through_their_own_league(league, olga):
    other = kit.make_league("Other")
    zed, address = kit.organiser_of(other), [other.key, league.rule_sets.get().pk]
    assert zed.post(reverse("rule_set", args=address), OURS).status_code == 404
    zed.post(reverse("rule_set_delete", args=address))
    assert league.rule_sets.exists()
