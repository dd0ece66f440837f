import pytest
from django.test import RequestFactory
from django.urls import reverse

from scoring.engine import OPTIONS, PRESETS, STANDARD
from scoring.forms.rules import SWITCHES, RulesChoiceField, RulesForm
from scoring.views.last_rules import RULES_COOKIE, last_rules
from tests import kit

BLACK = PRESETS["black"]


def as_drawn(rules=STANDARD, **typed):
    """What a browser sends for a form that was drawn from these rules."""
    values = {name: "" if value is None else str(value) for name, value in rules.to_dict().items()}
    return values | {"filled_from": rules.preset} | typed


def chosen(data, **options):
    form = RulesForm(data, **options)
    assert form.is_valid(), form.errors
    return form.rules


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_left_alone_is_that_preset(preset):
    assert chosen(as_drawn(preset)) == preset


def test_the_form_draws_every_option_once(client, db):
    page = client.get(reverse("house_rules")).text
    assert [name for name in OPTIONS if page.count(f'name="{name}"') != 1] == []


def test_without_script_untouched_fields_follow_the_new_preset():
    assert chosen(as_drawn(preset="black", target="300")) == BLACK.but(target=300)


def test_black_spades_with_no_board_stays_so():
    assert chosen(as_drawn(BLACK, board="0")) == BLACK.but(board=0)


def switched(*on, **typed):
    """What Standard's page sends with these switches on. Hidden numbers are sent too."""
    usual = {name: str(number) for name, (_, number) in SWITCHES.items()}
    return as_drawn(**usual | typed, switches="True") | {f"{name}_on": "on" for name in on}


STANDARD_ON = ("nil", "blind_nil", "bag_limit", "blind_deficit")


def test_every_option_that_can_be_off_has_a_switch():
    # An over worth 0 is one value among others, between -1 and 1.
    assert {name for name, option in OPTIONS.items() if option.off} == {*SWITCHES, "over_points"}


def test_a_number_counts_only_while_its_switch_is_on():
    assert chosen(switched(*STANDARD_ON, hand_limit="junk")) == STANDARD
    assert chosen(switched("time_limit", "floor", "renege_limit", time_limit="45")) == STANDARD.but(
        **dict.fromkeys(STANDARD_ON, 0), time_limit=45, floor=-200, renege_limit=2
    )


def test_without_script_untouched_switches_follow_the_new_preset():
    assert chosen(switched(*STANDARD_ON, "time_limit", preset="black")) == BLACK.but(time_limit=30)


@pytest.mark.parametrize("name", ["floor", "board"])
def test_a_switch_that_is_on_needs_its_number(name):
    form = RulesForm(switched(*STANDARD_ON, name, **{name: ""}))
    assert list(form.errors) == [name]
    assert form[f"{name}_on"].value() is True


def test_an_emptied_limit_is_off_and_an_emptied_target_is_asked_for():
    assert chosen(as_drawn(BLACK, board="", bag_carry="False")) == BLACK.but(
        board=0, bag_carry=False
    )
    errors = RulesForm(as_drawn(target="")).errors
    assert errors == {"target": ["Type a whole number from 1 to 10,000."]}


@pytest.mark.parametrize(
    ("typed", "beside", "words"),
    [
        ({"nil": "0"}, "blind_nil", "Nil is off"),
        ({"blind_nil": "50"}, "blind_nil", "less than a nil"),
        ({"bag_limit": "0", "bag_penalty": "50"}, "bag_penalty", "no effect"),
        ({"bag_limit": "0", "bag_carry": "False"}, "bag_carry", "no effect"),
        ({"bag_penalty": "0"}, "bag_penalty", "costs nothing"),
        ({"ten_bid_set": "100"}, "ten_bid_set", "no effect"),
        ({"renege": "game", "renege_books": "2"}, "renege_books", "no effect"),
        ({"board": "7"}, "board", "more than 13"),
        ({"board": "5", "blind_bid_min": "4"}, "blind_bid_min", "Board is 5"),
        ({"ten_bid_made": "200", "blind_bid_min": "10"}, "blind_bid_min", "gain nothing"),
        ({"set_limit": "2", "set_streak_limit": "3"}, "set_streak_limit", "already out"),
        ({"floor": "200"}, "floor", "usually minus"),
    ],
)
def test_a_contradiction_is_explained_in_place_and_the_house_may_insist(typed, beside, words):
    form = RulesForm(as_drawn(**typed))
    assert list(form.errors) == [beside]
    assert words in form.errors[beside][0]
    rules = chosen(as_drawn(**typed, meant="on"))
    assert chosen(as_drawn(rules), rules=rules) == rules


def test_a_game_that_is_lost_by_winning_cannot_be_insisted_on():
    assert "would lose" in RulesForm(as_drawn(floor="500", meant="on")).errors["floor"][0]


def test_the_phone_remembers_its_house_rules(client, db):
    response = client.post(reverse("house_rules"), as_drawn(BLACK, floor="-200"))
    assert response.url == reverse("home")
    assert client.get(reverse("house_rules")).context["form"].rules == BLACK.but(floor=-200)


def test_a_refused_form_keeps_what_was_typed_and_unfolds_the_fault(client, db):
    response = client.post(reverse("house_rules"), as_drawn(target="321", hand_limit="-1"))
    assert response.status_code == 422
    assert 'value="321"' in response.text
    assert response.text.count("<details open>") == 1
    assert RULES_COOKIE not in response.cookies


@pytest.mark.parametrize("cookie", ["", "{", "7", '{"target":0}', '{"preset":[]}', "[" * 4000])
def test_a_damaged_cookie_is_ignored(cookie):
    request = RequestFactory().get("/")
    request.COOKIES[RULES_COOKIE] = cookie
    assert last_rules(request) is None


def test_a_season_picks_a_preset_a_saved_set_or_keeps_what_it_has(db):
    league, ours, odd = kit.make_league(), BLACK.but(target=300), STANDARD.but(nil=50)
    saved = league.rule_sets.create(name="<Ours>", options=ours.to_dict())
    field = RulesChoiceField(league, current=ours)
    assert field.initial == f"saved-{saved.pk}"
    assert (field.clean(field.initial), field.clean("black")) == (ours, BLACK)
    assert "&lt;Ours&gt;" in field.widget.render("rules", field.initial)
    field = RulesChoiceField(league, current=odd)
    assert field.clean(field.initial) == odd
