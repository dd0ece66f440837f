"""Making a round's matches, and the bracket. Call these inside `changing`."""

from collections import Counter

from django.utils import timezone

from seasons.actions.playoffs import confirm_seeds, plan_playoffs
from seasons.models import Fixture
from seasons.queries.standings import standings
from tournaments.engine.pairing import first_round_order, pair_round
from tournaments.models import DeskMatch, Tournament


def pair_next_round(tournament: Tournament) -> None:
    season, now = tournament.season, timezone.now()
    ranked = _in_order(tournament)
    met = {frozenset(pair) for pair in season.fixtures.values_list("home", "away")}
    byes = Counter(season.byes.values_list("entrant", flat=True))
    paired = pair_round(ranked if tournament.round else first_round_order(ranked), met, byes)
    tournament.round += 1
    tournament.save(update_fields=["round"])
    fixtures = Fixture.objects.bulk_create(
        Fixture(season=season, home_id=home, away_id=away, starts_at=now, drawn=True)
        for home, away in paired.pairs
    )
    DeskMatch.objects.bulk_create(
        DeskMatch(fixture=one, round=tournament.round) for one in fixtures
    )
    if paired.bye:
        season.byes.create(entrant_id=paired.bye, starts_at=now)


def make_bracket(tournament: Tournament) -> None:
    """Seeds that come from rounds follow a correction. Those from the draw stay as drawn."""
    season, plan, teams = tournament.season, tournament.plan, _in_order(tournament)
    seeds = teams[: plan.cut] if plan.rounds else teams
    playoff = plan_playoffs(
        season,
        len(seeds),
        starts_at=timezone.now(),
        third_place=plan.third_place and not plan.double and len(seeds) >= 4,
        double=plan.double,
        reset_final=plan.double and plan.reset_final,
        final_rules=tournament.final_rules,
    )
    best_of = playoff.lengths(plan.best_of, plan.final_best_of)
    confirm_seeds(season, seeds, best_of, fixed=not plan.rounds)


def _in_order(tournament: Tournament) -> list[int]:
    """The teams that are still in, by their standing and then by the draw."""
    seeds = dict(tournament.sign_ups.values_list("entrant", "seed"))
    rows = [row for row in standings(tournament.season).rows if not row.withdrawn]
    return [row.id for row in sorted(rows, key=lambda row: (row.rank, seeds.get(row.id)))]
