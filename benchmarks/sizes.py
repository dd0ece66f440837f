from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    """The sizes that the targets apply to. Only the benchmark's own test uses smaller ones."""

    games: int = 1_000  # in a season; the long one has ten times as many
    other_games: int = 100_000
    other_leagues: int = 20
    rounds: int = 15  # each gives one figure of each kind, and the median counts
    batch: int = 20  # scorecards in a round
    tables: int = 200
    watchers: int = 5  # at each, besides the scorekeeper
    hands: int = 2  # at each, during the night
    seconds_per_hand: float = 60
    idle_taps: int = 50  # before each heavy request; the median counts
    feed_teams: int = 56  # whose round robin is 1,540 matches
    rotating: int = 100  # players
    rows: int = 10_000  # in a sheet
    league_games: int = 3_000  # in the league that is imported, and the one that is deleted
    teams: int = 128  # in a tournament, on a quarter as many tables
