from random import Random

from django.urls import reverse

from scoring.engine import OPTIONS, PRESETS, STANDARD, Rules
from scoring.engine.options import Topic
from scoring.engine.rulebook import examples, sentences
from tests import kit
from tests.kit import words
from tests.scoring.random_games import random_rules

BLACK = PRESETS["black"]


def rules_page(client, rules, **asked):
    return client.get(reverse("game_rules", args=[kit.quick_game(rules).key]), asked)


def test_a_game_states_its_own_rules_and_marks_what_the_house_changed(client, db):
    page = words(rules_page(client, BLACK.but(target=300, floor=-200)))
    assert "Board is 4: no side may bid fewer than 4 books." in page
    assert "reach 300 points wins. House rule Black Spades has: 500" in page
    assert "at or below −200 points loses. House rule" in page
    assert page.count("House rule") == 2
    assert "they count in this order: the losing score, then the points to win." in page
    assert "Partners may both bid nil" not in page


def test_a_season_states_its_own(client, db):
    season = kit.make_season(kit.make_league(), rules=PRESETS["tournament"])
    page = words(client.get(reverse("season_rules", args=[season.league.key, season.pk])))
    assert "A side loses on reaching 2 sets." in page
    assert "Who won that book?" in page


def test_the_worked_examples_follow_the_house():
    assert [one.row.points for one in examples(STANDARD)] == [(62, -60), (140, 72 - 100)]
    house = BLACK.but(over_points=0, set_penalty="short", bag_limit=0)
    assert [one.row.points for one in examples(house)] == [(60, -10)]


def test_under_any_mix_each_change_that_has_an_effect_is_marked_and_examples_are_legal():
    dice = Random(4)
    for _ in range(100):
        rules = Rules.from_dict(random_rules(dice))
        marked = {one.text for topic in Topic for one in sentences(rules, topic) if one.usually}
        assert marked == {one.sentence(rules) for one in rules.differences if not one.idle(rules)}
        assert all(example.row.counted for example in examples(rules))


def test_one_is_singular():
    assert OPTIONS["hand_limit"].sentence(STANDARD.but(hand_limit=1)).startswith("After 1 hand the")


def test_the_referee_needs_no_script(client, db):
    page = words(rules_page(client, BLACK, played=["AS", "2D", "2S"], card="3H"))
    assert "The 2♦, played second, wins." in page
    assert "The 2♥ and the 2♣ are not in this deck." in page


def test_the_referee_takes_a_card_once_and_only_from_this_deck(client, db):
    def book(*cards, **buttons):
        referee = rules_page(client, BLACK, card=cards, **buttons).context["referee"]
        return [card.code for card in referee["book"]]

    assert book("AS", "AS", "2H", "<b>", "big") == ["AS", "big"]
    assert book("AS", "KS", back="") == ["AS"]
    assert book("AS", "KS", again="") == []
    assert book("AS", "KS", "QS", "JS", "3H") == ["3H"]
