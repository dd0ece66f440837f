"""Drawing a season's matches, and changing them. Times keep to the league's wall clock."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Max, QuerySet
from django.utils import timezone

from players.actions.roster import add_players
from players.locks import current_players
from players.models import Player
from scoring.refusals import Conflict
from seasons.actions.lock import TEAM_GONE, changing, changing_fixture
from seasons.engine.rotation import MOST_ROTATING, draw, rotation
from seasons.engine.round_robin import Round, by_division
from seasons.models import Bye, Entrant, Fixture, Season, SeasonGame
from seasons.models.seasons import GAME_LENGTH
from seasons.queries.fixtures import SIDES, not_begun, progress_of
from seasons.queries.schedule import rounds_so_far

WEEK = timedelta(weeks=1)


def draw_schedule(season: Season, entrants: Sequence[Entrant]) -> None:
    if season.rotates:
        rounds = rotation([entrant.pk for entrant in entrants], season.rounds)
    else:
        divisions = defaultdict(list)
        for entrant in entrants:
            divisions[entrant.division].append(entrant.pk)
        rounds = by_division(divisions.values(), season.meetings)
    store_rounds(season, zip(round_times(season, season.first_night), rounds, strict=False))


def round_times(season: Season, first_night: date) -> Iterator[datetime]:
    for number in count():
        night = first_night + number * season.weeks_apart * WEEK
        start = datetime.combine(night, season.start_time, season.league.zone)
        for turn in range(season.rounds_a_night):
            yield start + turn * season.fixture_games * GAME_LENGTH


def store_rounds(
    season: Season, rounds: Iterable[tuple[datetime, Round]], **fields: Any
) -> list[Fixture]:
    sides = [f"{side}_id" for side in (SIDES if season.rotates else ("home", "away"))]
    fixtures, byes = [], []
    for starts_at, one in rounds:
        common: dict[str, Any] = {"season": season, "starts_at": starts_at}
        for number, table in enumerate(one.tables, start=1):
            seated = dict(zip(sides, table, strict=True)) | common | fields
            fixtures.append(Fixture(table=str(number), games=season.fixture_games, **seated))
        byes += [Bye(entrant_id=pk, **common) for pk in one.byes]
    Bye.objects.bulk_create(byes)
    return Fixture.objects.bulk_create(fixtures)


def draw_tables(
    season: Season,
    players: Sequence[Player],
    *,
    guests: Sequence[str] = (),
    strengths: Mapping[int, float] | None = None,
) -> list[Fixture]:
    """Draws a round that starts now. It replaces the last draw if none of that has begun.

    `strengths` are by player id, and make the sides as even as they can be.
    """
    with changing(season):
        if not season.rotates:
            raise ValidationError("Tables are drawn only in a season where partners rotate.")
        everyone = (*current_players(players), *add_players(season.league, guests))
        came = {player.pk for player in everyone}
        if not 4 <= len(came) <= MOST_ROTATING:
            raise ValidationError(f"Tick 4 to {MOST_ROTATING} players. That makes {len(came)}.")
        if last := season.fixtures.filter(drawn=True).aggregate(at=Max("starts_at"))["at"]:
            fixtures = season.fixtures.filter(drawn=True, starts_at=last)
            if fixtures.count() == not_begun(season).filter(pk__in=fixtures).count():
                delete_fixtures(fixtures)
                season.byes.filter(starts_at=last).delete()
        entered = set(season.entrants.values_list("first", flat=True))
        Entrant.objects.bulk_create(Entrant(season=season, first_id=pk) for pk in came - entered)
        present = season.entrants.filter(first__in=came)
        present.update(withdrawn_at=None)
        entrant_of = dict(present.values_list("first", "pk"))
        rated = {entrant_of[pk]: value for pk, value in (strengths or {}).items() if pk in came}
        drawn = draw(entrant_of.values(), rounds_so_far(season), rated)
        return store_rounds(season, [(timezone.now(), drawn)], drawn=True)


def add_fixture(season: Season, **fields: Any) -> Fixture:
    """Adds a match. With a `key` among the fields, a repeat returns the first one."""
    with changing(season):
        if done := season.fixtures.filter(key=fields.get("key", "")).first():
            return done
        fixture = Fixture(season=season, **fields)
        if season.entrants.filter(pk__in=fixture.entrant_ids).count() < len({*fixture.entrant_ids}):
            raise ValidationError(TEAM_GONE)
        fixture.save()
        season.byes.filter(entrant__in=fixture.entrant_ids, starts_at=fixture.starts_at).delete()
        return fixture


def change_fixture(fixture: Fixture, **fields: Any) -> None:
    """Changes a match's time, table, length or rules. Started games keep their own rules."""
    with changing_fixture(fixture) as now:
        fixture = now.fixture
        if "games" in fields and fields["games"] < (begun := max(now.games, default=0)):
            raise ValidationError(f"Game {begun} has begun, so keep at least {begun} games.")
        if changed := {k: value for k, value in fields.items() if getattr(fixture, k) != value}:
            Fixture.objects.filter(pk=fixture.pk).update(moves=fixture.moves + 1, **changed)


def remove_fixture(fixture: Fixture) -> None:
    with changing_fixture(fixture) as now:
        if fixture.playoff_round:
            raise ValidationError("A playoff match follows the bracket. Change it there.")
        if now.games:
            raise ValidationError("A game of this match has begun, and what was played stays.")
        delete_fixtures(Fixture.objects.filter(pk=fixture.pk))


def delete_fixtures(fixtures: QuerySet[Fixture]) -> None:
    """Deletes matches that have not begun. Their abandoned games stay with the league."""
    ids = list(fixtures.values_list("pk", flat=True))
    SeasonGame.objects.filter(fixture__in=ids).delete()
    Fixture.objects.filter(pk__in=ids).delete()


def push_back(season: Season, night: date) -> int:
    """Moves that night and all after it a week later, and gives how many matches moved.

    Matches that have begun stay where they are.
    """
    zone = season.league.zone
    since = season.league.start_of(night)
    with changing(season):
        later = progress_of(season.fixtures.filter(starts_at__gte=since))
        fixtures = [one.fixture for one in later if not one.games]
        # After a first tap that night is empty, so a second moves nothing.
        if not fixtures or season.league.night_of(fixtures[0].starts_at) != night:
            raise Conflict("That night has no match left to move. Look at the schedule again.")
        byes = list(season.byes.filter(starts_at__in={one.starts_at for one in fixtures}))
        for fixture in fixtures:
            fixture.starts_at = fixture.starts_at.astimezone(zone) + WEEK
            fixture.moves += 1
        for bye in byes:
            bye.starts_at = bye.starts_at.astimezone(zone) + WEEK
        Fixture.objects.bulk_update(fixtures, ["starts_at", "moves"], batch_size=200)
        Bye.objects.bulk_update(byes, ["starts_at"], batch_size=200)
        if night <= season.first_night and not season.games.exists():
            season.first_night += WEEK
            season.save(update_fields=["first_night"])
        return len(fixtures)
