import pytest

from common.words import agree, listed


@pytest.mark.parametrize(
    ("names", "most", "said"),
    [
        ([], None, ""),
        (["Ann"], None, "Ann"),
        (["Ann", "Bea"], 2, "Ann and Bea"),
        (["Ann", "Bea", "Cal"], None, "Ann, Bea and Cal"),
        (["Ann", "Bea", "Cal", "Dee"], 2, "Ann, Bea and 2 more"),
    ],
)
def test_names_are_listed_as_they_would_be_said(names, most, said):
    assert listed(names, most) == said


def test_a_named_team_wins_and_a_pair_win():
    assert [agree(side, "wins", "win") for side in ("Book Club", "Ann & Cal")] == ["wins", "win"]
