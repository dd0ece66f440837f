"""A season's champion, for its first page and the TV board."""

from dataclasses import dataclass

from seasons.models import Season
from seasons.queries.playoff_questions import playoffs_won
from seasons.queries.playoffs import bracket_of
from seasons.queries.standings import Row, standings


@dataclass(frozen=True)
class Champion:
    row: Row
    beat: str  # the other finalist; empty if no final decided it

    @property
    def players(self) -> str:
        """Empty if the team goes by its players' names."""
        names = " & ".join(self.row.players.values())
        return "" if names == self.row.name else names


def champion_of(season: Season) -> Champion | None:
    """The one named at closing or, until the season closes, the winner of its playoffs."""
    bracket = bracket_of(season) if playoffs_won(season) else None
    winner = bracket.champion if bracket else None
    chosen = season.champion_id if season.closed_at else winner
    table = standings(season)
    if not (row := next((row for row in table.rows if row.id == chosen), None)):
        return None
    finalist = bracket.final.loser if bracket and winner == chosen else None
    return Champion(row, table.names.get(finalist or 0, ""))
