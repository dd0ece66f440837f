"""A small fundraiser that the league holds today, with its first two waves played."""

from datetime import timedelta

from scoring.engine import STANDARD, replay
from scoring.results import Result
from spadesleague.demo.club import Club
from spadesleague.demo.hands import play_out
from tournaments.actions import desk, draw, setup, sign_ups
from tournaments.models import Tournament
from tournaments.queries.day import Day

MINUTES = 30
RULES = STANDARD.but(target=250, time_limit=MINUTES)
TEAMS = {
    "Deuces Wild": ("Hal", "Yvonne"),  # from the league; the rest are guests
    "Choir Loft": ("Odessa", "Wendell"),
    "Night Shift": ("Priya", "Tomás"),
    "The Cousins": ("Keisha", "Darnell"),
    "Front Porch": ("Miss Ruth", "Earl"),
    "Second Wind": ("Lorna", "Vic"),
    "Late Arrivals": ("Quincy", "Sam"),
}


def start_a_tournament(club: Club) -> Tournament:
    starts_at = club.clock.moment = club.clock.present - timedelta(minutes=2 * MINUTES + 10)
    details = {"place": "The fellowship hall (made up)", "tables": 2, "minutes": MINUTES}
    tournament = setup.start_tournament(
        club.league,
        "Scholarship Fundraiser",
        RULES,
        starts_at,
        closes_at=starts_at + timedelta(hours=5),
        fee_cents=2000,
        **details,
    )
    setup.choose_format(tournament, format=Tournament.Format.DOUBLE)
    teams = [sign_ups.add_walk_in(tournament, names, name) for name, names in TEAMS.items()]
    for team in teams:
        sign_ups.check_in(team, paid=True)
    draw.make_draw(tournament, draw.AS_ORDERED, [team.pk for team in teams])
    for _ in range(2):
        club.clock.wait(minutes=MINUTES)
        for match in Day(tournament).at_tables.values():
            totals = replay(RULES, play_out(club.rng, RULES, [0.7, 0.5])).totals
            result = Result.final_score(*totals)
            desk.enter_result(tournament, match.fixture, result, number=1, by=club.organiser)
    return tournament
