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
