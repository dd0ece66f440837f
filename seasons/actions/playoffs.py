"""Setting up the playoffs, keeping their fixtures in step with the results, and rulings."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from players.access import Actor
from seasons.actions.lock import changing
from seasons.actions.pairs import follow_seats
from seasons.engine.bracket import Match, rounds_for
from seasons.models import Fixture, Playoff, Ruling, Season, Seed
from seasons.models.seasons import GAME_LENGTH
from seasons.queries.playoff_questions import questions
from seasons.queries.playoffs import Bracket, bracket_of, in_seeding_order, playoff_of
from seasons.queries.standings import by_version, standings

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
    """A new size takes the seeds back, to be confirmed again."""
    with _changing(season):
        if season.rotates:
            raise ValidationError("Playoffs are for fixed pairs, and partners rotate here.")
        if not 2 <= size <= (teams := season.entrants.count()):
            raise ValidationError(f"Playoffs take at least 2 teams, and this season has {teams}.")
        if third_place and size < 4:
            raise ValidationError("A third-place game needs at least 4 teams in the playoffs.")
        playoff = playoff_of(season) or Playoff(season=season, size=size)
        if playoff.size != size:
            _take_down(playoff, "the number of teams")
        moved = (playoff.starts_at, playoff.days_apart) != (starts_at, days_apart)
        playoff.size, playoff.third_place = size, third_place
        playoff.starts_at, playoff.days_apart = starts_at, days_apart
        playoff.save()

        bracket = Bracket(playoff)
        for spot, fixture in bracket.fixtures.items():
            if spot == (rounds_for(size), 1) and not third_place:
                if spot in bracket.played:
                    raise ValidationError("The third-place game has begun, so it stays.")
                _drop(fixture)
            elif moved and spot not in bracket.played:
                fixture.starts_at = _start_of_round(playoff, spot[0])
                fixture.moves += 1
                fixture.save(update_fields=["starts_at", "moves"])
        _catch_up(season)
    return playoff


def confirm_seeds(
    season: Season, seeds: list[int], best_of: list[int], absent: Collection[int] = ()
) -> None:
    """`seeds` are entrants' ids, best first. `best_of` has a number for each round.

    No correction will seed a team that is `absent`, or one passed over for a team below it.
    """
    with _changing(season):
        playoff, rows = playoff_of(season), standings(season).rows
        if not playoff or (len(seeds), len(best_of)) != (playoff.size, rounds_for(playoff.size)):
            raise ValidationError("The plan for the playoffs has changed. Check the seeds again.")
        if not set(best_of) <= set(BEST_OF):
            raise ValidationError("Each round is best of 1, 3 or 5.")
        if len(set(seeds) & {row.id for row in rows}) < len(seeds):
            raise ValidationError("Each seed needs a different team of this season.")
        bracket = Bracket(playoff)
        if upset := bracket.upset_by(seeds):
            teams = " v ".join(bracket.rows[team].name for team in bracket.played[upset[0]].teams)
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
        _catch_up(season)


def cancel_playoffs(season: Season) -> None:
    with _changing(season):
        if playoff := playoff_of(season):
            _take_down(playoff, "the playoffs")
            playoff.delete()
            season.refresh_from_db()


def advance(season: Season) -> None:
    """Brings the playoffs' seeds and fixtures up to date with the results.

    A game knows nothing of seasons, so pages call this before they read playoff fixtures.
    """
    follow_seats(season)
    bracket = bracket_of(season)
    if not bracket or season.closed_at:
        return
    season.league.refresh_from_db(fields=["version"])
    if by_version(season, "behind", lambda: bracket.seeds_to_follow or bool(bracket.unsettled)):
        with _changing(season):
            _catch_up(season)


def rule_on(season: Season, question_key: str, answer: str, reason: str, *, by: Actor) -> None:
    with _changing(season):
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
            _drop(bracket.fixtures[spot])
        if chosen.kind == Ruling.Kind.SEEDS_STAY:
            for seed, entrant in zip(bracket.seeds, bracket.earned, strict=True):
                seed.declined_id = entrant
            Seed.objects.bulk_update(bracket.seeds, ["declined"])
        _catch_up(season)


@contextmanager
def _changing(season: Season) -> Iterator[None]:
    """Under the season's lock, with its playoff read afresh; after it, its league's version."""
    league = season.league
    with changing(season):
        season.refresh_from_db()
        season.league = league
        yield
    league.refresh_from_db(fields=["version"])


def _catch_up(season: Season) -> None:
    bracket = bracket_of(season)
    if not bracket:
        return
    if bracket.seeds_to_follow:
        for seed, entrant in zip(bracket.seeds, bracket.earned, strict=True):
            seed.entrant_id, seed.declined_id = entrant, None
        Seed.objects.bulk_update(bracket.seeds, ["entrant", "declined"])
        bracket = Bracket(bracket.playoff)
    for match in bracket.unsettled:
        old = bracket.fixtures.get(match.spot)
        if old:
            _drop(old)
        if match.sound:
            _schedule(bracket.playoff, match, old)


def _schedule(playoff: Playoff, match: Match, old: Fixture | None) -> None:
    """A new row, so that a page or a claim made for the old teams cannot act on these."""
    home, away = filter(None, match.due)
    Fixture.objects.create(
        season=playoff.season,
        home_id=home,
        away_id=away,
        playoff_round=match.spot[0],
        playoff_slot=match.spot[1],
        games=playoff.games_at(match.spot),
        starts_at=old.starts_at if old else _start_of_round(playoff, match.spot[0]),
        table=old.table if old else "",
        options=old.options if old else None,
    )


def _start_of_round(playoff: Playoff, number: int) -> datetime:
    first = playoff.starts_at.astimezone(playoff.season.league.zone)
    if playoff.days_apart:
        return first + timedelta(days=playoff.days_apart * (number - 1))
    return first + GAME_LENGTH * sum(playoff.best_of[: number - 1])


def _drop(fixture: Fixture) -> None:
    """Takes a fixture out of the bracket. One that has games is kept, set aside."""
    if fixture.played.exists():
        fixture.playoff_slot = None
        fixture.save(update_fields=["playoff_slot"])
    else:
        fixture.delete()


def _take_down(playoff: Playoff, what: str) -> None:
    bracket = Bracket(playoff)
    if bracket.played or bracket.rulings:
        raise ValidationError(f"Playoff games have begun, so it is too late to change {what}.")
    for fixture in bracket.fixtures.values():
        _drop(fixture)
    playoff.seeds.all().delete()
    playoff.confirmed_at = None
