"""Each team's chance of making the playoffs, by playing out the remaining games many times."""

from collections.abc import Sequence
from random import Random

from seasons.engine.clinching import Marks
from seasons.engine.race import Finish, Race

SEED = 13  # so that the same standings always give the same chances
MAX_TRIALS, MIN_TRIALS = 2000, 200
MAX_GAMES_SIMULATED = 200_000  # over all trials; a long schedule gets fewer trials
LEAST_DOUBT = 0.001  # only a mark is certain


def playoff_chances(
    race: Race, marked: Marks, home_chances: Sequence[float], target: int
) -> dict[int, float]:
    """`home_chances` go with `race.games`. A winner scores `target`, and a loser anything less."""
    certain = dict.fromkeys(marked.clinched, 1.0) | dict.fromkeys(marked.out, 0.0)
    if len(certain) == len(race.records):
        return certain
    trials = MAX_GAMES_SIMULATED // (len(race.games) + len(race.records))
    trials = min(max(trials, MIN_TRIALS), MAX_TRIALS) if race.games else 1
    random = Random(SEED).random
    made = dict.fromkeys(race.records, 0.0)
    for _ in range(trials):
        winners = [int(random() >= chance) for chance in home_chances]
        wins = dict.fromkeys(race.records, 0)
        for game, winner in zip(race.games, winners, strict=True):
            for team in game[winner]:
                wins[team] += 1
        scores = [(target, target * random()) for _ in winners]
        sure, tied = Finish(race, winners, wins, scores).cut()
        for team in sure:
            made[team] += 1
        for team in tied:
            made[team] += (race.spots - len(sure)) / len(tied)
    return {
        team: certain.get(team, min(max(times / trials, LEAST_DOUBT), 1 - LEAST_DOUBT))
        for team, times in made.items()
    }
