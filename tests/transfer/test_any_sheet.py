"""Made-up seasons, written in every shape with stray columns and unknown headings.

Whatever the sheet looks like, it is read rightly or asked about.
"""

import csv
import io
import random
from datetime import date, timedelta

import pytest

from transfer.sheets.headings import Holds
from transfer.sheets.reading import Choices, read

TEAMS = ["Aces", "Bags", "Cuts", "Deuces", "Kings", "Nils", "Jokers", "Big Slam"]
PLAYERS = ["Ann", "Bea", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal"]
TEAM_HEADINGS = [("Home", "Away"), ("Team 1", "Team 2"), ("red", "blue"), ("Heim", "Gast")]
PLAYER_HEADINGS = [
    ("Player 1", "Player 2", "Player 3", "Player 4"),
    ("red_1", "red_2", "blue_1", "blue_2"),
    ("A1", "A2", "B1", "B2"),
]
SCORE_HEADINGS = [("Home score", "Away score"), ("red_score", "blue_score"), ("X", "Y")]
SHAPES = ["two scores", "one cell", "best of three", "three in a cell", "winner only"]


class Season:
    """Matches, each with its night, its two sides and its games' scores."""

    def __init__(self, chance, games_to_win=1):
        self.chance, self.by_player = chance, chance.random() < 0.4
        target = chance.choice([10, 21, 500, 500])
        self.matches = []
        for number in range(chance.choice([3, 5, 12, 30])):
            four = chance.sample(PLAYERS, 4)
            sides = (
                (four[:2], four[2:]) if self.by_player else [[n] for n in chance.sample(TEAMS, 2)]
            )
            games = []
            while games_to_win not in (wins := sum(a > b for a, b in games), len(games) - wins):
                won = target + chance.randrange(target // 5) * (target > 100)
                games.append(tuple(chance.sample([won, chance.randrange(2, target)], 2)))
            self.matches.append((date(2025, 3, 7) + timedelta(weeks=number // 3), sides, games))

    def name_columns(self, headings=None):
        kinds = [Holds.HOME_PLAYER] * 2 + [Holds.AWAY_PLAYER] * 2
        kinds = kinds if self.by_player else [Holds.HOME, Holds.AWAY]
        headings = headings or self.chance.choice(
            PLAYER_HEADINGS if self.by_player else TEAM_HEADINGS
        )
        cells = zip(*([*home, *away] for _, (home, away), _ in self.matches), strict=True)
        return list(zip(headings, kinds, cells, strict=True))

    def score_columns(self, shape):
        chance, games = self.chance, [games for *_, games in self.matches]
        if shape == "winner only":
            winners = [" & ".join(sides[one[0][1] > one[0][0]]) for _, sides, one in self.matches]
            return [(chance.choice(["Winner", "Won by", "Sieger"]), Holds.WINNER, winners)]
        if shape in ("one cell", "three in a cell"):
            cells = [", ".join(f"{a}-{b}" for a, b in one) for one in games]
            return [(chance.choice(["Score", "Result", "Ergebnis"]), Holds.SCORES, cells)]
        numbers = range(3 if shape == "best of three" else 1)
        headings, pattern = chance.choice(SCORE_HEADINGS), chance.choice(["{} {}", "G{1} {0}"])
        return [
            (
                pattern.format(headings[side], n + 1) if numbers[1:] else headings[side],
                (Holds.HOME_SCORE, Holds.AWAY_SCORE)[side],
                [one[n][side] if one[n:] else "" for one in games],
            )
            for n in numbers
            for side in (0, 1)
        ]

    def stray_columns(self):
        chance, rows = self.chance, range(len(self.matches))
        strays = {
            "Row": [49 + n for n in rows],
            "Ticket": [chance.randrange(100, 900) for _ in rows],
            "Table": [chance.randint(1, 4) for _ in rows],
            "Spread": [games[0][0] - games[0][1] for *_, games in self.matches],
            "Deck": [chance.choice(["gold", "green", "black"]) for _ in rows],
            "Where": [chance.choice(["Elks Lodge", "Library"]) for _ in rows],
            "Dealt first": [chance.choice(sides)[0] for _, sides, _ in self.matches],
        }
        picked = chance.sample(sorted(strays), chance.randint(0, 3))
        return [(chance.choice([name, name, "zz"]), Holds.NOTHING, strays[name]) for name in picked]

    def sheet(self, shape):
        """Returns the file, and what each of its columns really holds."""
        chance = self.chance
        nights = [night for night, *_ in self.matches]
        groups = [self.name_columns(), self.score_columns(shape)]
        groups.insert(chance.randint(0, 2), [(chance.choice(["Date", "Tag"]), Holds.DATE, nights)])
        for stray in self.stray_columns():
            groups.insert(chance.randint(0, len(groups)), [stray])
        headings, holds, cells = zip(*(column for group in groups for column in group), strict=True)
        rows = list(zip(*cells, strict=True))
        return as_csv(rows if chance.random() < 0.25 else [headings, *rows]), holds

    def games(self, shape):
        return [
            (night, *map(" & ".join, sides), int(b > a), None if shape == "winner only" else (a, b))
            for night, sides, games in self.matches
            for a, b in games
        ]


def as_csv(rows):
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue().encode()


def games_of(reading):
    return [
        (
            row.night,
            *(side.name for side in row.sides),
            row.score and row.score.winner,
            row.score and row.score.points,
        )
        for row in reading.rows
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_sheet_is_read_rightly_or_asked_about(shape):
    unasked = 0
    for seed in range(150):
        season = Season(random.Random(seed), games_to_win=2 if "three" in shape else 1)
        data, holds = season.sheet(shape)
        reading = read(data)
        if reading.stopped:
            reading = read(data, choices=Choices(columns=holds))
        else:
            unasked += 1
        assert games_of(reading) == season.games(shape), data.decode()
    assert unasked > 20, "Asking about every sheet would be no help."


def standings_table(season):
    names = sorted({" & ".join(side) for _, sides, _ in season.matches for side in sides})
    headings = season.chance.choice([("Team", "W", "L", "PF", "PA"), ("Wer", "S", "N", "X", "Y")])
    numbers = season.chance.randrange
    return [headings, *([n, numbers(9), numbers(9), numbers(3000), numbers(3000)] for n in names)]


def row_for_each_side(season):
    headings = season.chance.choice([("Team", "Opponent", "For", "Against"), ("P", "Q", "X", "Y")])
    return [("Date", *headings)] + [
        [night, *map(" & ".join, sides[::way]), *games[0][::way]]
        for night, sides, games in season.matches
        for way in (1, -1)
    ]


def tables_across(season):
    word, joiner = season.chance.choice(["Table", "Tisch"]), season.chance.choice([" vs ", ","])
    rounds = (season.chance.sample(TEAMS[:4], 4) for _ in season.matches)
    return [["Round", f"{word} 1", f"{word} 2"]] + [
        [n, joiner.join(teams[:2]), joiner.join(teams[2:])] for n, teams in enumerate(rounds, 1)
    ]


@pytest.mark.parametrize("write", [standings_table, row_for_each_side, tables_across])
def test_no_other_kind_of_table_is_taken_for_games(write):
    for seed in range(60):
        data = as_csv(write(Season(random.Random(seed))))
        assert read(data).stopped, data.decode()
