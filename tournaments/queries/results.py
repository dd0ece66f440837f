"""Each team's final place, record and payout."""

from collections import defaultdict
from dataclasses import dataclass

from seasons.engine.knockout import Place
from seasons.engine.records import LETTERS, Record
from seasons.models import SeasonGame
from seasons.queries.standings import Row
from tournaments.engine.payouts import payouts
from tournaments.queries.day import Day
from tournaments.queries.sign_ups import pot_cents


@dataclass(frozen=True)
class Finish:
    team: Row
    place: Place | None  # None while the team is still in
    record: str  # in the rounds and the bracket together
    cents: int


def finishes(day: Day) -> list[Finish]:
    """The teams that are still in, and then the rest by place."""
    tournament, places = day.tournament, day.places
    in_bracket: dict[int, str] = defaultdict(str)
    links = SeasonGame.objects.filter(season=tournament.season, fixture__playoff_slot__isnull=False)
    for home, away, *outcomes in links.values_list(
        "home", "away", "game__outcome_0", "game__outcome_1"
    ):
        for team, outcome in zip((home, away), outcomes, strict=True):
            in_bracket[team] += LETTERS.get(outcome, "")
    paid = payouts(pot_cents(tournament), tournament.shares, places)
    teams = [*(team for team in day.rows if team not in places), *places]
    return [
        Finish(
            day.rows[team],
            places.get(team),
            Record(day.rows[team].record.form + in_bracket[team]).won_lost,
            paid.get(team, 0),
        )
        for team in teams
    ]
