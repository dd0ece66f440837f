"""The standings as columns of plain values, for the command and for export."""

from collections.abc import Callable, Mapping
from operator import attrgetter

from players.models import League
from seasons.queries.standings import Row
from stats.ledger import ledger_of
from stats.playoff_chances import Outlook

Columns = dict[str, Callable[[Row], object]]

_COUNTS = "wins", "losses", "draws", "points_for", "points_against"

COLUMNS: Columns = {
    "rank": attrgetter("rank"),
    "name": attrgetter("name"),
    **{name: attrgetter(f"record.{name}") for name in (*_COUNTS, "forfeit_wins", "forfeit_losses")},
    "win_percentage": lambda row: round(row.record.win_percentage, 3),
    "games_behind": attrgetter("games_behind"),
    "average_margin": lambda row: (
        round(row.record.average_margin, 1) if row.record.scored else None
    ),
    "streak": attrgetter("record.streak"),
    "last_five": attrgetter("record.last_five"),
    "division": attrgetter("division"),
    "note": lambda row: " ".join(filter(None, [row.note, *(f"{mark}." for mark in row.marks)])),
}


def columns_of(league: League) -> Columns:
    """`COLUMNS` plus the rating, which needs the league's ledger."""
    ledger = ledger_of(league)
    return COLUMNS | {
        "rating": lambda row: ledger.ratings.of(ledger.roster.rated_as(row.id)).points
    }


def playoff_columns(outlooks: Mapping[int, Outlook]) -> Columns:
    return {
        "playoffs": lambda row: outlooks.get(row.id, Outlook()).mark,
        "playoff_chance": lambda row: outlooks.get(row.id, Outlook()).chance,
    }
