"""Playoff chances: the season's race, played out on the league's ratings."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from common.version_cache import cached_for_version
from seasons.engine.chances import playoff_chances
from seasons.engine.clinching import Marks, marks
from seasons.engine.race import Race, Side
from seasons.models import Season
from seasons.queries.playoff_race import race_for
from seasons.queries.playoffs import bracket_of, playoff_of
from stats.ledger import ledger_of


class Outlook(NamedTuple):
    mark: str = ""  # "in", "out" or neither
    chance: float | None = None


def outlooks(
    season: Season, spots: int | None = None, week: int | None = None
) -> dict[int, Outlook]:
    """By entrant, for `spots` or else the planned playoffs. Empty where nothing can be said."""
    playoff = playoff_of(season)
    planned = playoff.size if playoff else None
    if not (spots := spots or planned):
        return {}
    race = race_for(season, spots, week)
    bracket = bracket_of(season) if spots == planned and not week else None
    # A make-up game can still move confirmed seeds, unless they are fixed.
    if bracket and (bracket.playoff.fixed_seeds or not (race and race.games)):
        seeded = bracket.seeded
        return {pk: Outlook("in", 1) if pk in seeded else Outlook("out", 0) for pk in bracket.names}
    if race and bracket:
        race = replace(race, withdrawn=race.withdrawn.union(bracket.passed_over))
    if not race:
        return {}
    marked = marks(race)
    words = dict.fromkeys(marked.clinched, "in") | dict.fromkeys(marked.out, "out")
    chances = chances_in(season, race, marked)
    return {pk: Outlook(words.get(pk, ""), round(chance, 3)) for pk, chance in chances.items()}


def chances_in(season: Season, race: Race, marked: Marks) -> dict[int, float]:
    ledger, target = ledger_of(season.league), season.rules.target

    @cache
    def home_chance(*sides: Side) -> float:
        rated_as = ledger.roster.rated_as
        home, away = (tuple(unit for pk in side for unit in rated_as(pk)) for side in sides)
        return ledger.ratings.chance(home, away)

    odds = [home_chance(*game) for game in race.games]
    return cached_for_version(
        ("chances", season.league.key, season.pk),
        (race, odds, target),
        lambda: playoff_chances(race, marked, odds, target),
    )
