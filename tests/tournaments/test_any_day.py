"""Whole days through the desk, in every format, with the director interfering at random."""

from collections import Counter
from random import Random

import pytest

from seasons.engine.waves import waves
from tests.tournaments.hall import Hall
from tournaments.actions import desk
from tournaments.models import Attendee, SignUp, Tournament
from tournaments.queries.whereabouts import whereabouts

pytestmark = pytest.mark.django_db

FORMATS = {
    "single": {"format": "single"},
    "third": {"format": "single", "third_place": True, "final_best_of": 3},
    "double": {"format": "double", "reset_final": True},
    "no_reset": {"format": "double", "reset_final": False},
    "rounds": {"format": "rounds", "rounds": 3},
    "cut": {"format": "rounds", "rounds": 2, "cut": 4, "cut_double": True},
}


@pytest.fixture(scope="module")
def new_hall(build_once):
    """`new_hall(teams, tables)` has that many of eleven teams checked in."""
    copy = build_once(lambda: Hall(11))

    def new_hall(teams, tables):
        hall = copy()
        Attendee.objects.filter(sign_up__in=list(SignUp.objects.all()[teams:])).update(here=False)
        Tournament.objects.update(tables=tables)
        return hall

    return new_hall


def checked_day(hall):
    """Reads the day, and checks what must hold after every write."""
    day = hall.day
    seated = [team for match in day.at_tables.values() for team in match.teams]
    assert len(seated) == len(set(seated))
    assert len(day.at_tables) == sum(bool(match.table) for match in day.pending)
    idle = set(hall.tournament.open_tables) - set(day.at_tables)
    assert hall.tournament.paused or not (idle and any(not match.held for match in day.queue))
    for team, row in day.rows.items():
        assert (whereabouts(day, team).headline.startswith("Table")) == (team in seated)
        assert not (row.withdrawn and any(team in match.teams for match in day.pending))
    return day


def interfere(hall, match, random):
    tournament = hall.tournament
    match random.choice(["hold", "move", "table", "pause", "no_show", "leave"]):
        case "hold":
            desk.hold(tournament, match.fixture, True)
            checked_day(hall)
            desk.hold(tournament, match.fixture, False)
        case "move" if match.table:
            desk.move(tournament, match.fixture, random.choice(tournament.open_tables))
        case "table":
            desk.set_table(tournament, tournament.tables + 1, is_open=True)
            desk.set_table(tournament, random.choice(tournament.open_tables), is_open=False)
        case "pause" if match.table:
            desk.pause(tournament, True)
            hall.enter(match, 300, 200)
            checked_day(hall)
            desk.pause(tournament, False)
        case "no_show":
            desk.no_show(tournament, match.fixture, random.randrange(2), by=hall.by)
        case "leave":
            desk.leave(tournament, match.fixture.away, by=hall.by)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("teams", [3, 6, 7])
def test_no_table_idles_and_every_team_gets_a_place(new_hall, format, teams):
    random = Random(f"{format} {teams}")
    best_of = 3 if teams == 3 else 1  # series are slow, so only the smallest field plays them all
    hall = new_hall(teams, random.randint(1, 3)).draw(**FORMATS[format], best_of=best_of)
    while (day := checked_day(hall)).pending:
        if random.random() < 0.3:
            interfere(hall, random.choice(day.pending), random)
        else:
            match = random.choice(list(day.at_tables.values()))
            hall.enter(match, *random.sample(range(200, 400), 2))
    assert day.over
    covered = Counter(n for first, last in set(day.places.values()) for n in range(first, last + 1))
    assert covered == Counter(range(1, teams + 1))
    assert hall.tournament.season.champion_id == day.champion


def test_the_desk_plays_the_waves_that_the_blank_bracket_promises(new_hall):
    hall = new_hall(11, tables=3).draw(format="double", reset_final=True)
    promised, played, wave = waves(hall.day.bracket.blank, 3), {}, 0
    while (day := hall.day).pending:
        wave += 1
        desk.pause(hall.tournament, True)  # so that a wave's results come in together
        for match in day.at_tables.values():
            played[match.spot] = wave
            hall.enter(match, 200, 300)  # which takes the final to its reset
        desk.pause(hall.tournament, False)
    assert played == promised
