from seasons.management.commands import standings
from seasons.models import Season
from seasons.queries.standings_columns import Columns
from stats.ledger import ledger_of


class Command(standings.Command):
    def columns(self, season: Season) -> Columns:
        ledger = ledger_of(season.league)
        return super().columns(season) | {
            "rating": lambda row: ledger.ratings.of(ledger.roster.rated_as(row.id)).points
        }
