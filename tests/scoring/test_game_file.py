import io
import json
import sys

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from scoring.engine import OPTIONS, Hand, Refusal, Sheet, gamefile
from scoring.engine.gamefile import score_file

GAME = {
    "format": 1,
    "venue": "Café Noir",
    "rules": {"preset": "standard", "target": 350},
    "hands": [{"bids": [4, 3, 3, 2], "team_books": [8, 5]}],
}
LINE = json.dumps(GAME, ensure_ascii=False)
PRETTY = json.dumps(GAME, indent=2)
FOURTEEN_BOOKS = LINE.replace("[8, 5]", "[8, 6]")


def outcomes(content):
    results = score_file(content.encode() if isinstance(content, str) else content)
    return [str(one) if isinstance(one, Refusal) else one.totals for one in results]


@pytest.fixture
def score(tmp_path, capsys):
    """Runs the command on a file with this text, and gives its exit status and its output."""

    def score(text, *flags):
        (file := tmp_path / "game.json").write_text(text, encoding="utf-8")
        try:
            call_command("score", str(file), *flags)
        except SystemExit as stop:
            return stop.code, capsys.readouterr().out
        return 0, capsys.readouterr().out

    return score


def test_json_is_one_line_of_exactly_the_published_shape(score):
    made, over = {"label": "Bid 7, made it", "points": 70}, {"label": "1 over", "points": 1}
    hand = {"points": [71, 50], "totals": [71, 50], "bags": [1, 0], "counted": True}
    hand["lines"] = [[made, over], [{"label": "Bid 5, made it", "points": 50}]]
    game = {"hands": [hand], "totals": [71, 50], "winner": None, "ended_by": None, "warnings": []}
    assert score(PRETTY, "--json") == (0, json.dumps(game) + "\n")


def test_a_refused_game_exits_1_and_the_others_are_still_scored(score):
    status, out = score(f"{FOURTEEN_BOOKS}\n{LINE}\n", "--json")
    refused, fine = map(json.loads, out.splitlines())
    assert status == 1
    assert refused == {"error": "Hand 1: The books total 14, not 13. Count them again.", "hand": 1}
    assert fine["totals"] == [71, 50]


def test_the_readable_sheet_shows_each_line_and_the_ending(score):
    hand = GAME["hands"][0] | {"adjust": [0, -10], "note": "talk\x1b[2J"}
    game = {"rules": {"target": 70}, "hands": [{"misdeal": True}, hand, hand]}
    status, out = score(json.dumps(game))
    assert status == 0
    assert "Bid 7, made it +70 Bid 5, made it +50" in " ".join(out.split())
    assert "1  Misdeal" in out
    assert "3  Not counted" in out
    assert "\x1b" not in out
    assert out.endswith("Side 0 wins by reaching the target, 71 to 40.\n")


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINE.encode("utf-16"))))
    call_command("score", "-", "--json")
    assert json.loads(capsys.readouterr().out)["totals"] == [71, 50]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere\.json"):
        call_command("score", str(tmp_path / "nowhere.json"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_it_was_saved_it_just_works(encoding, line_end):
    for text, games in ((PRETTY, 1), (f"\n{LINE}\n\n{LINE}\n", 2)):
        assert outcomes(text.replace("\n", line_end).encode(encoding)) == [(71, 50)] * games


def test_a_whole_number_may_have_a_point_but_no_fraction():
    assert outcomes(LINE.replace("[8, 5]", "[8.0, 5.0]")) == [(71, 50)]
    assert "not [7.5, 5.5]" in outcomes(LINE.replace("[8, 5]", "[7.5, 5.5]"))[0]


def test_two_files_joined_keep_their_byte_order_marks():
    assert outcomes(f"{LINE}\n".encode("utf-8-sig") * 2) == [(71, 50)] * 2


@pytest.mark.parametrize("text", [LINE, PRETTY], ids=["one line", "pretty"])
def test_a_file_cut_short_anywhere_says_so_once(text):
    for length in range(1, len(text)):
        [message] = outcomes(text[:length])
        assert "cut short" in message


def test_each_damaged_line_is_named_and_the_rest_are_scored():
    first, second, third, fourth = outcomes(f"{LINE[:-9]}\nAnn won\n{LINE}\n[]")
    assert first.startswith("Line 1, column")
    assert second == 'Line 2, column 1: this is not JSON. Expecting value at "Ann won".'
    assert third == (71, 50)
    assert "must be an object" in fourth


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "The file is empty"),
        (PRETTY.replace("350", "350,"), "Line 7, column 3: this is not JSON"),
        (LINE + LINE, "on a line of its own"),
        (f"[{LINE}]", "on a line of its own"),
        ("[" * 100_000, "nested too deeply"),
        (LINE.replace("350", "[" * 500 + "]" * 500), '"target" must be a whole number'),
        (LINE.replace("350", "9" * 5000), "too many digits"),
        (LINE.replace("350", "1e999"), "not Infinity"),
        (LINE.replace("350", '350, "target": 500'), 'gives "target" twice'),
        (LINE.replace('"format": 1', '"format": 2'), '"format" must be 1, not 2'),
        (LINE.replace('"hands"', '"hand"'), 'no "hands"'),
        ('{"hands": {}}', '"hands" must be a list'),
        ('{"hands": [7]}', "Hand 1: A hand must be an object"),
        (LINE.replace("[8, 5]", '["8", 5]'), 'Hand 1: "team_books" must be two counts'),
        (LINE.replace("team_books", "teambooks"), 'Did you mean "team_books"?'),
        (json.dumps({"hands": [{"note": "x" * 501}]}), "at most 500 characters"),
        (json.dumps({"hands": [{"misdeal": True}] * 201}), "Hand 201: A game holds at most 200"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_gets_the_place_and_the_cause(text, words):
    [message] = outcomes(text)
    assert words in message


def test_the_first_hand_at_fault_is_the_one_named():
    game = json.loads(FOURTEEN_BOOKS)
    game["hands"].append("not a hand")
    assert outcomes(json.dumps(game))[0].startswith("Hand 1")


def test_a_game_without_rules_is_standard_and_says_so():
    [sheet] = score_file(b'{"hands": []}')
    assert "scored as Standard" in sheet.warnings[0]


def test_past_the_stated_sizes_it_is_refused():
    padded = json.dumps(GAME | {"history": "x" * gamefile.LARGEST_GAME})
    assert outcomes(f"{padded}\n{LINE}") == ["The game on line 1 is larger than 4 MB.", (71, 50)]
    assert "larger than 64 MB" in outcomes(b" " * (gamefile.LARGEST_FILE + 1))[0]


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 14) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=5,
)


@given(st.sampled_from([*OPTIONS, "preset"]), st.sampled_from(list(vars(Hand()))), ANYTHING)
def test_any_value_in_any_place_is_scored_or_refused(option, key, value):
    games = [GAME | {"rules": {option: value}}, GAME | {"hands": [GAME["hands"][0] | {key: value}]}]
    results = score_file("\n".join(map(json.dumps, games)).encode())
    assert [isinstance(result, Sheet | Refusal) for result in results] == [True, True]


@given(st.binary(max_size=30))
def test_any_bytes_are_refused(content):
    assert {type(result) for result in score_file(content)} == {Refusal}
