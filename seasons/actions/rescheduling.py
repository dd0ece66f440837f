"""Adjusting a schedule when someone joins late, withdraws or comes back."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import chain, count

from seasons.actions.schedule import delete_fixtures, round_times, store_rounds
from seasons.engine.rotation import draw
from seasons.models import Entrant, Fixture, Season
from seasons.models.seasons import GAME_LENGTH
from seasons.queries.fixtures import not_begun
from seasons.queries.schedule import rounds_so_far


def fit_in(entrant: Entrant) -> None:
    if entrant.season.rotates:
        draw_again(entrant.season)
    elif not entrant.season.is_open:
        _add_missing_matches(entrant)


def draw_again(season: Season) -> None:
    """Redraws each unstarted round from tonight on, for the players now in the season."""
    players = list(season.entrants.active().values_list("pk", flat=True))
    if season.drop_in or len(players) < 4:
        return
    night_of, tonight = season.league.night_of, season.league.tonight()
    tables = Counter(season.fixtures.filter(drawn=False).values_list("starts_at", flat=True))
    waiting = Counter(not_begun(season).filter(drawn=False).values_list("starts_at", flat=True))
    to_come = Counter(
        {at: n for at, n in waiting.items() if n == tables[at] and night_of(at) >= tonight}
    )
    delete_fixtures(not_begun(season).filter(starts_at__in=to_come))
    season.byes.filter(starts_at__in=to_come).delete()
    # A table that was moved by itself makes no round of its own.
    how_many = round(to_come.total() / max(to_come.values(), default=1))
    times = sorted(at for at, _ in to_come.most_common(how_many))
    rounds = rounds_so_far(season)
    for starts_at in times:
        rounds.append(draw(players, rounds))
        store_rounds(season, [(starts_at, rounds[-1])])


def _add_missing_matches(entrant: Entrant) -> None:
    """Schedules the entrant's missing matches: in other teams' byes, then as extra rounds."""
    season, league = entrant.season, entrant.season.league
    tonight = league.tonight()
    busy: defaultdict[datetime, list[int]] = defaultdict(list)
    met: Counter[int] = Counter()
    for fixture in season.fixtures.regular_season():
        busy[fixture.starts_at] += fixture.entrant_ids
        if entrant.pk in fixture.entrant_ids:
            met.update(fixture.entrant_ids)
    rivals = season.entrants.active().filter(division=entrant.division)
    ids = rivals.exclude(pk=entrant.pk).order_by("pk").values_list("pk", flat=True)
    owed = [pk for leg in range(season.meetings) for pk in ids if met[pk] <= leg]
    times = sorted(at for at in busy if league.night_of(at) >= tonight)
    # Extra games follow each night's last round. With no night left, there is one more.
    last_rounds = list({league.night_of(at): at for at in times}.values())
    if not last_rounds:
        times = last_rounds = [next(round_times(season, season.night_from(tonight)))]
    length = season.fixture_games * GAME_LENGTH
    extras = (at + turn * length for turn in count(1) for at in last_rounds)
    for at in chain(times, extras):
        if not owed:
            break
        free = [pk for pk in owed if pk not in busy[at] and entrant.pk not in busy[at]]
        if free:
            owed.remove(free[0])
            home, away = (free[0], entrant.pk) if len(owed) % 2 else (entrant.pk, free[0])
            table = str(len(busy[at]) // 2 + 1)
            busy[at] += home, away
            season.byes.filter(entrant__in=(home, away), starts_at=at).delete()
            Fixture.objects.create(
                season=season,
                home_id=home,
                away_id=away,
                starts_at=at,
                table=table,
                games=season.fixture_games,
            )
