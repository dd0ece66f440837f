import pytest
from django.core.exceptions import ValidationError

from players.actions.roster import add_players
from players.roster import parse_roster
from tests import kit


@pytest.mark.parametrize(
    ("line", "team_name", "names"),
    [
        ("Sandy  Anderson", "", ("Sandy Anderson",)),
        ("Ann & Cal", "", ("Ann", "Cal")),
        ("Ann and Cal", "", ("Ann", "Cal")),
        ("Ann, Cal", "", ("Ann", "Cal")),
        ("Ann / Cal", "", ("Ann", "Cal")),
        ("Ann\tCal\t", "", ("Ann", "Cal")),
        ("3. Ann & Cal, Jr.", "", ("Ann", "Cal Jr.")),
        ("Cut and Run: Ann & Cal", "Cut and Run", ("Ann", "Cal")),
        ("Cut and Run\tAnn\tCal", "Cut and Run", ("Ann", "Cal")),
        ("Book Club:", "Book Club", ()),
        ("<b>Ann</b> & 李娜 🃏", "", ("<b>Ann</b>", "李娜 🃏")),
    ],
)
def test_a_line_is_read_however_it_was_written(line, team_name, names):
    (read,) = parse_roster(f"\r\n{line}\r\n \r\n")
    assert (read.number, read.team_name, read.names) == (2, team_name, names)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Ann & Cal\n\nBea & ann", "Line 3: ann is also on line 1. If they are two people, add"),
        ("Ann & Ann", "Line 1: Ann is here twice"),
        ("Ann, Bea, Cal", "Line 1: this has 3 names"),
        ("Ann\n" + "b" * 41, "Line 2: .* has 41 characters"),
        ("\n".join(f"P{n}" for n in range(501)), "at most 500 players"),
    ],
    ids=["two lines", "one line", "three names", "long name", "too many"],
)
def test_a_bad_paste_says_what_to_mend(text, says):
    with pytest.raises(ValidationError, match=says):
        parse_roster(text)


def test_a_name_already_there_is_reused_in_any_case(db):
    league = kit.make_league(names=["Émile"])
    emile, zoe = add_players(league, ["ÉMILE", "Zoe"])
    assert (emile.name, zoe.name, league.players.count()) == ("Émile", "Zoe", 2)


def test_a_merged_spelling_leads_to_the_player_it_became(db):
    league = kit.make_league(names=["Ann"])
    ann = league.players.get()
    league.players.create(name="Anne", merged_into=ann)
    assert add_players(league, ["anne"]) == [ann]


def test_a_paste_that_would_pass_500_adds_nobody(db):
    league = kit.make_league(names=[f"P{n}" for n in range(499)])
    with pytest.raises(ValidationError, match="would make 501"):
        add_players(league, ["Ann", "Bea"])
    add_players(league, ["Ann", "P1"])
    assert league.players.count() == 500
