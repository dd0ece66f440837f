"""The table of tournaments: a row for each sign-up, with how it finished."""

from collections.abc import Iterable, Iterator

from seasons.models import Season
from tournaments.models import Tournament
from tournaments.queries.day import Day
from tournaments.queries.results import finishes
from tournaments.queries.sign_ups import Sheet


def sign_up_rows(seasons: Iterable[Season]) -> Iterator[list[object]]:
    yield [
        *("Tournament", "Team", "Player 1", "Player 2", "Status", "Paid"),
        *("Seed", "Place", "Shared to", "Record", "Payout"),
    ]
    for tournament in Tournament.objects.filter(season__in=list(seasons)).order_by(
        "starts_at", "pk"
    ):
        sheet = Sheet(tournament)
        finish_of = {finish.team.id: finish for finish in finishes(Day(tournament))}
        for team in sheet.everyone:
            names = [*(person.name for person in team.people), "", ""][:2]
            paid = sum(person.paid for person in team.people) * tournament.fee_cents / 200
            status = "Waitlist" if team in sheet.waitlist else "Here" if team.here else "Signed up"
            result: list[object] = [None] * 4
            if finish := finish_of.get(team.entrant_id or 0):
                status = "Left" if finish.team.withdrawn else "Drawn"
                result = [*(finish.place or (None, None)), finish.record, finish.cents / 100]
            yield [str(tournament), str(team), *names, status, paid, team.seed, *result]
