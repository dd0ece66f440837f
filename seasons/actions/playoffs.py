"""Planning the playoffs, confirming their seeds, and ruling where the bracket is stuck."""

from collections.abc import Collection
from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils import timezone

from players.access import Actor
from scoring.engine import Rules
from seasons.actions.bracket import follow_plan, refit, remove_from_bracket
from seasons.actions.consequences import advance as advance  # public at this path
from seasons.actions.lock import changing
from seasons.engine.knockout import MOST_TEAMS
from seasons.models import Entrant, Playoff, Ruling, Season, Seed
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
    double: bool = False,
    reset_final: bool = False,
    final_rules: Rules | None = None,
) -> Playoff:
    """Makes or changes the plan. After a change of size or format, confirm the seeds again.

    `third_place` is for single elimination, and `reset_final` for double.
    """
    third_place, reset_final = third_place and not double, reset_final and double
    with changing(season):
        if season.rotates:
            raise ValidationError("Playoffs are for fixed pairs, and partners rotate here.")
        if not 2 <= size <= (teams := season.entrants.count()):
            raise ValidationError(f"Playoffs take at least 2 teams, and this season has {teams}.")
        if size > MOST_TEAMS:
            raise ValidationError(f"Playoffs take at most {MOST_TEAMS} teams. Pick fewer.")
        if third_place and size < 4:
            raise ValidationError("A third-place game needs at least 4 teams in the playoffs.")
        playoff = playoff_of(season) or Playoff(season=season, size=size, double=double)
        if (playoff.size, playoff.double) != (size, double):
            _clear_seeds(playoff, "the format" if playoff.size == size else "the number of teams")
        moved = (playoff.starts_at, playoff.days_apart) != (starts_at, days_apart)
        before, final_options = playoff.blank, playoff.final_options
        playoff.size, playoff.third_place = size, third_place
        playoff.double, playoff.reset_final = double, reset_final
        playoff.starts_at, playoff.days_apart = starts_at, days_apart
        own_rules = final_rules if final_rules != season.rules else None
        playoff.final_options = own_rules.to_dict() if own_rules else None
        playoff.save()

        bracket = Bracket(playoff)
        for spot in bracket.stored.keys() - bracket.blank.pairings.keys():
            if spot in bracket.played:
                name = "reset final" if spot == before.reset else "third-place game"
                raise ValidationError(f"The {name} has begun, so it stays.")
            remove_from_bracket(bracket.fixtures[spot])
        if playoff.final_options != final_options:
            rounds, options = playoff.blank.rounds, playoff.final_options
            playoff.bookings.filter(round__gte=rounds, slot=0).update(options=options)
            finals = season.fixtures.filter(playoff_round__gte=rounds, playoff_slot=0)
            finals.update(options=options)  # a game that has begun keeps its own rules
        if moved:
            follow_plan(Bracket(playoff))
    return playoff


def confirm_seeds(
    season: Season,
    seeds: list[int],
    best_of: list[int],
    absent: Collection[int] = (),
    *,
    fixed: bool = False,
) -> None:
    """Sets the seeds, as entrants' ids with the best first, and each round's `best_of`.

    Unless they are `fixed`, seeds follow corrections to the standings. That never seeds a team
    that is `absent`, or that was skipped for a lower one.
    """
    with changing(season):
        playoff = playoff_of(season)
        if not playoff or (len(seeds), len(best_of)) != (playoff.size, playoff.blank.rounds):
            raise ValidationError("The plan for the playoffs has changed. Check the seeds again.")
        if not set(best_of) <= set(BEST_OF):
            raise ValidationError("Each round is best of 1, 3 or 5.")
        bracket = Bracket(playoff)
        if len(set(seeds) & bracket.names.keys()) < len(seeds):
            raise ValidationError("Each seed needs a different team of this season.")
        if upset := bracket.upset_by(seeds):
            teams = " vs. ".join(bracket.names[team] for team in bracket.played[upset[0]].teams)
            raise ValidationError(f"{teams} has begun, so those teams must keep their seeds.")

        order = seeds if fixed else in_seeding_order(standings(season).rows, seeds)
        places = [entrant for entrant in order if entrant in seeds]
        above = order[: order.index(places[-1])]
        passed_over = [one for one in order if one not in seeds and one in (*above, *absent)]
        rows = [
            Seed(
                playoff=playoff,
                entrant_id=one,
                number=number,
                place=places.index(one) + 1,
                forfeits=one in bracket.forfeiting,
            )
            for number, one in enumerate(seeds, 1)
        ]
        playoff.seeds.all().delete()
        Seed.objects.bulk_create(rows + [Seed(playoff=playoff, entrant_id=e) for e in passed_over])
        playoff.best_of, playoff.confirmed_at, playoff.fixed_seeds = best_of, timezone.now(), fixed
        playoff.save()
        resized = False
        for spot, fixture in bracket.fixtures.items():
            if spot not in bracket.played and fixture.games != playoff.games_at(spot):
                fixture.games, resized = playoff.games_at(spot), True
                fixture.save(update_fields=["games"])
        if resized:
            refit(Bracket(playoff))


def seed_without(entrant: Entrant) -> None:
    """Takes a team out of the seeds. Those below it move up, and the next best team comes in."""
    with changing(entrant.season):
        bracket = bracket_of(entrant.season)
        if not bracket or entrant.pk not in bracket.seeded:
            return
        if not (seeds := bracket.seeds_without(entrant.pk)):
            raise ValidationError(f"The seeds can no longer change. {entrant} can only forfeit.")
        absent = [*bracket.passed_over, entrant.pk]
        confirm_seeds(entrant.season, seeds, bracket.playoff.best_of, absent)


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
    playoff.bookings.all().delete()
    playoff.confirmed_at = None
