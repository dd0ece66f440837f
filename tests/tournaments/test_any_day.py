"""Whole days through the desk, in every format, with the director interfering at random."""

from collections import Counter
from random import Random

import pytest

from seasons.engine.waves import waves
from tests.tournaments.hall import Hall
from tournaments.actions import desk
from tournaments.queries.whereabouts import whereabouts

pytestmark = pytest.mark.django_db

FORMATS = {
    "single": {"format": "single"},
    "third": {"format": "single", "third_place": True, "final_best_of": 3},
    "double": {"format": "double", "reset_final": True},
    "no_reset": {"format": "double", "reset_final": False, "best_of": 3},
    "rounds": {"format": "rounds", "rounds": 3},
    "cut": {"format": "rounds", "rounds": 2, "cut": 4, "cut_double": True},
}


def check_the_room(hall):
    day = hall.day
    seated = [team for match in day.at_tables.values() for team in match.teams]
    assert len(seated) == len(set(seated))
    assert len(day.at_tables) == sum(bool(match.table) for match in day.pending)
    idle = set(hall.tournament.open_tables) - set(day.at_tables)
    assert hall.tournament.paused or not (idle and any(not match.held for match in day.queue))
    for team, row in day.rows.items():
        assert (whereabouts(day, team).headline.startswith("Table")) == (team in seated)
        assert not (row.withdrawn and any(team in match.teams for match in day.pending))


def interfere(hall, random):
    tournament, day = hall.tournament, hall.day
    match = random.choice(day.pending)
    match random.choice(["hold", "move", "table", "pause", "no_show", "leave"]):
        case "hold":
            desk.hold(tournament, match.fixture, True)
            check_the_room(hall)
            desk.hold(tournament, match.fixture, False)
        case "move" if match.table:
            desk.move(tournament, match.fixture, random.choice(tournament.open_tables))
        case "table":
            desk.set_table(tournament, tournament.tables + 1, is_open=True)
            desk.set_table(tournament, random.choice(tournament.open_tables), is_open=False)
        case "pause" if match.table:
            desk.pause(tournament, True)
            hall.wins(hall.numbers(match)[0])
            check_the_room(hall)
            desk.pause(tournament, False)
        case "no_show":
            desk.no_show(tournament, match.fixture, random.randrange(2), by=hall.by)
        case "leave":
            desk.leave(tournament, match.fixture.away, by=hall.by)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("teams", [3, 6, 7])
def test_no_table_idles_and_every_team_gets_a_place(format, teams):
    random = Random(f"{format} {teams}")
    hall = Hall(teams, tables=random.randint(1, 3)).draw(**FORMATS[format])
    while (day := hall.day).pending:
        if random.random() < 0.3:
            interfere(hall, random)
        else:
            match = random.choice(list(day.at_tables.values()))
            hall.wins(random.choice(hall.numbers(match)), (random.randint(300, 400), 200))
        check_the_room(hall)
    assert day.over
    covered = Counter(n for first, last in set(day.places.values()) for n in range(first, last + 1))
    assert covered == Counter(range(1, teams + 1))
    assert hall.tournament.season.champion_id == day.champion


def test_the_desk_plays_the_waves_that_the_blank_bracket_promises():
    hall = Hall(11, tables=3).draw(format="double", reset_final=True)
    promised, played, wave = waves(hall.day.bracket.blank, 3), {}, 0
    while (day := hall.day).pending:
        wave += 1
        desk.pause(hall.tournament, True)  # so that a wave's results come in together
        for match in day.at_tables.values():
            played[match.spot] = wave
            hall.wins(hall.numbers(match)[1])  # which takes the final to its reset
        desk.pause(hall.tournament, False)
    assert played == promised
