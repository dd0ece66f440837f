"""Planning the playoffs, confirming their seeds, and ruling where the bracket is stuck."""

from collections.abc import Collection
from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils import timezone

from players.access import Actor
from seasons.actions.bracket import remove_from_bracket, start_of_round
from seasons.actions.consequences import advance as advance  # public at this path
from seasons.actions.lock import changing
from seasons.engine.bracket import rounds_for
from seasons.models import Playoff, Ruling, Season, Seed
from seasons.queries.playoff_questions import questions
from seasons.queries.playoffs import Bracket, bracket_of, in_seeding_order, playoff_of
from seasons.queries.standings import standings

BEST_OF = (1, 3, 5)
ALREADY_SETTLED = "That is already settled, or the results have changed. Check the bracket."


def plan_playoffs(
    season: Season,
    size: int,
    *,
    starts_at: datetime,
    third_place: bool = False,
    days_apart: int = 0,
) -> Playoff:
    """Makes or changes the plan. After a change of size, the seeds must be confirmed again."""
    with changing(season):
        if season.rotates:
            raise ValidationError("Playoffs are for fixed pairs, and partners rotate here.")
        if not 2 <= size <= (teams := season.entrants.count()):
            raise ValidationError(f"Playoffs take at least 2 teams, and this season has {teams}.")
        if third_place and size < 4:
            raise ValidationError("A third-place game needs at least 4 teams in the playoffs.")
        playoff = playoff_of(season) or Playoff(season=season, size=size)
        if playoff.size != size:
            _clear_seeds(playoff, "the number of teams")
        moved = (playoff.starts_at, playoff.days_apart) != (starts_at, days_apart)
        playoff.size, playoff.third_place = size, third_place
        playoff.starts_at, playoff.days_apart = starts_at, days_apart
        playoff.save()

        bracket = Bracket(playoff)
        for spot, fixture in bracket.fixtures.items():
            if spot == (rounds_for(size), 1) and not third_place:
                if spot in bracket.played:
                    raise ValidationError("The third-place game has begun, so it stays.")
                remove_from_bracket(fixture)
            elif moved and spot not in bracket.played:
                fixture.starts_at = start_of_round(playoff, spot[0])
                fixture.moves += 1
                fixture.save(update_fields=["starts_at", "moves"])
    return playoff


def confirm_seeds(
    season: Season, seeds: list[int], best_of: list[int], absent: Collection[int] = ()
) -> None:
    """Sets the seeds, as entrants' ids with the best first, and each round's `best_of`.

    A later correction never seeds a team that is `absent`, or that was skipped for a lower one.
    """
    with changing(season):
        playoff, rows = playoff_of(season), standings(season).rows
        if not playoff or (len(seeds), len(best_of)) != (playoff.size, rounds_for(playoff.size)):
            raise ValidationError("The plan for the playoffs has changed. Check the seeds again.")
        if not set(best_of) <= set(BEST_OF):
            raise ValidationError("Each round is best of 1, 3 or 5.")
        if len(set(seeds) & {row.id for row in rows}) < len(seeds):
            raise ValidationError("Each seed needs a different team of this season.")
        bracket = Bracket(playoff)
        if upset := bracket.upset_by(seeds):
            teams = " vs. ".join(bracket.rows[team].name for team in bracket.played[upset[0]].teams)
            raise ValidationError(f"{teams} has begun, so those teams must keep their seeds.")

        order = in_seeding_order(rows, seeds)
        places = [entrant for entrant in order if entrant in seeds]
        above = order[: order.index(places[-1])]
        passed_over = [one for one in order if one not in seeds and one in (*above, *absent)]
        playoff.seeds.all().delete()
        Seed.objects.bulk_create(
            [
                Seed(playoff=playoff, entrant_id=one, number=number, place=places.index(one) + 1)
                for number, one in enumerate(seeds, 1)
            ]
            + [Seed(playoff=playoff, entrant_id=one) for one in passed_over]
        )
        playoff.best_of, playoff.confirmed_at = best_of, timezone.now()
        playoff.save()
        for spot, fixture in bracket.fixtures.items():
            if spot not in bracket.played:
                fixture.games = playoff.games_at(spot)
                fixture.save(update_fields=["games"])


def cancel_playoffs(season: Season) -> None:
    with changing(season):
        if playoff := playoff_of(season):
            _clear_seeds(playoff, "the playoffs")
            playoff.delete()
            season.refresh_from_db()


def rule_on(season: Season, question_key: str, answer: str, reason: str, *, by: Actor) -> None:
    with changing(season):
        bracket = bracket_of(season)
        offered = {
            (question.key, one.key): (question, one)
            for question in (questions(bracket) if bracket else ())
            for one in question.answers
        }
        if not bracket or (question_key, answer) not in offered:
            raise ValidationError(ALREADY_SETTLED)
        question, chosen = offered[question_key, answer]
        bracket.playoff.rulings.create(
            kind=chosen.kind,
            fixture=question.fixture,
            winner_id=chosen.winner,
            reason=reason,
            **by.signature,
        )
        for spot in chosen.sets_aside:
            remove_from_bracket(bracket.fixtures[spot])
        if chosen.kind == Ruling.Kind.SEEDS_STAY:
            for seed, entrant in zip(bracket.seeds, bracket.earned, strict=True):
                seed.declined_id = entrant
            Seed.objects.bulk_update(bracket.seeds, ["declined"])


def _clear_seeds(playoff: Playoff, what: str) -> None:
    bracket = Bracket(playoff)
    if bracket.played or bracket.rulings:
        raise ValidationError(f"Playoff games have begun, so it is too late to change {what}.")
    for fixture in bracket.fixtures.values():
        remove_from_bracket(fixture)
    playoff.seeds.all().delete()
    playoff.confirmed_at = None
