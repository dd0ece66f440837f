"""Who is in a season: entering, renaming, joining late and withdrawing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils import timezone

from players.access import Actor
from players.actions.roster import add_players
from players.live import announce
from players.models import Player
from players.roster import name_key
from scoring.models import Game
from seasons.actions.forfeits import forfeit
from seasons.actions.lock import changing
from seasons.actions.schedule import (
    change_fixture,
    delete_fixtures,
    round_times,
    rounds_so_far,
    store_rounds,
)
from seasons.engine.rotation import MOST_ROTATING, draw
from seasons.models import Bye, Entrant, Fixture, Season
from seasons.models.seasons import GAME_LENGTH
from seasons.queries.fixtures import involving, not_begun, progress_of

MOST_IN_A_DIVISION = 64


@dataclass(frozen=True)
class Team:
    """As it was typed. Where partners rotate, it is one name."""

    names: tuple[str, ...] = ()
    team_name: str = ""
    division: str = ""


def enter(season: Season, teams: Sequence[Team]) -> list[Entrant]:
    """Makes entrants, and any players who are new. It schedules nothing."""
    with changing(season):
        players = add_players(season.league, [name for team in teams for name in team.names])
        Player.objects.filter(pk__in=[player.pk for player in players]).update(retired=False)
        seated, entrants = iter(players), []
        for team in teams:
            first, second = [*(next(seated) for _ in team.names), None, None][:2]
            fields = {"team_name": team.team_name, "division": team.division}
            entrants.append(Entrant(season=season, first=first, second=second, **fields))
        Entrant.objects.bulk_create(entrants)
        _check(season, entrants)
        return entrants


def join_late(season: Season, team: Team) -> Entrant:
    with changing(season):
        [entrant] = enter(season, [team])
        _fit_in(entrant)
        return entrant


def change_team(entrant: Entrant, team: Team) -> None:
    """Its name, players and division. Games that were played keep their seats."""
    season = entrant.season
    with changing(season):
        was = entrant.team_name
        entrant.first, entrant.second = [*add_players(season.league, team.names), None, None][:2]
        entrant.team_name, entrant.division = team.team_name, team.division
        entrant.save()
        _check(season, [entrant])
        if was != team.team_name:
            relabel_games(entrant)


def relabel_games(entrant: Entrant) -> None:
    for label, side in (("team_0", "home"), ("team_1", "away")):
        games = Game.objects.filter(
            **{f"in_season__{side}": entrant, "in_season__home_partner": None}
        )
        games.update(version=F("version") + 1, **{label: entrant.team_name})
        games.filter(seats=None).update(**{label: entrant.name})
    announce()


def withdraw(entrant: Entrant, *, by: Actor, forfeits: bool = False) -> None:
    """What was played stays. The rest is forfeited, or becomes byes, or is drawn again."""
    season = entrant.season
    with changing(season):
        if not season.entrants.filter(pk=entrant.pk, withdrawn_at=None).update(
            withdrawn_at=timezone.now()
        ):
            return
        theirs = involving([entrant.pk])
        season.byes.filter(entrant=entrant, starts_at__gte=timezone.now()).delete()
        if season.rotates:
            _draw_again(season)
        elif forfeits:
            for one in progress_of(season.fixtures.filter(theirs, playoff_round=None)):
                if one.next_number:
                    winner = int(one.fixture.home_id == entrant.pk)
                    forfeit(one.fixture, winner, by=by, note=f"{entrant} withdrew.")
        else:
            Bye.objects.bulk_create(
                Bye(season=season, entrant_id=other, starts_at=fixture.starts_at)
                for fixture in not_begun(season).filter(theirs)
                for other in fixture.entrant_ids
                if other != entrant.pk
            )
            for one in progress_of(season.fixtures.filter(theirs, playoff_round=None)):
                if one.games:
                    change_fixture(one.fixture, games=max(one.games))
        delete_fixtures(not_begun(season).filter(theirs))


def bring_back(entrant: Entrant) -> None:
    with changing(entrant.season):
        out = Entrant.objects.filter(pk=entrant.pk, withdrawn_at__isnull=False)
        if out.update(withdrawn_at=None):
            _check(entrant.season, [entrant])
            _fit_in(entrant)


def _check(season: Season, changed: Sequence[Entrant]) -> None:
    """Runs after the write, inside its transaction, so it sees the season as it would be."""
    everyone = list(season.entrants.select_related("first", "second"))
    playing = [one for one in everyone if season.rotates or not one.withdrawn_at]
    names = Counter(name_key(one.team_name) for one in everyone)
    pairs = Counter(frozenset(one.players) for one in everyone)
    teams_of = Counter(player for one in playing for player in one.players)
    sizes = Counter(one.division for one in playing)
    if season.rotates and not season.drop_in and len(playing) > MOST_ROTATING:
        raise ValidationError(
            f"A rotation has at most {MOST_ROTATING} players. Try drop-in nights."
        )
    for entrant in changed:
        if entrant.team_name and names[name_key(entrant.team_name)] > 1:
            raise ValidationError(f"Two teams would be called {entrant}. Give one another name.")
        if entrant.second and entrant.first == entrant.second:
            raise ValidationError(f"{entrant.first} is named twice. Name their partner.")
        if entrant.players and pairs[frozenset(entrant.players)] > 1:
            who = " & ".join(player.name for player in entrant.players)
            raise ValidationError(f"{who} would be in this season twice. Enter them once.")
        for player in () if season.is_open else entrant.players:
            if teams_of[player] > 1:
                raise ValidationError(
                    f"{player} would be on two teams. If they are two people, add a last initial."
                )
        if season.format == Season.Format.FIXED and sizes[entrant.division] > MOST_IN_A_DIVISION:
            raise ValidationError(
                f"A round robin has at most {MOST_IN_A_DIVISION} teams. Split them into divisions."
            )


def _fit_in(entrant: Entrant) -> None:
    if entrant.season.rotates:
        _draw_again(entrant.season)
    elif not entrant.season.is_open:
        _add_meetings(entrant)


def _draw_again(season: Season) -> None:
    """The rounds from tonight on of which nothing has begun, among those now in the season."""
    players = list(season.entrants.filter(withdrawn_at=None).values_list("pk", flat=True))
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


def _add_meetings(entrant: Entrant) -> None:
    """Those that it is short of: in the other teams' byes, and then as extra games on a night."""
    season, league = entrant.season, entrant.season.league
    tonight = league.tonight()
    busy: defaultdict[datetime, list[int]] = defaultdict(list)
    met: Counter[int] = Counter()
    for fixture in season.fixtures.filter(playoff_round=None):
        busy[fixture.starts_at] += fixture.entrant_ids
        if entrant.pk in fixture.entrant_ids:
            met.update(fixture.entrant_ids)
    rivals = season.entrants.filter(division=entrant.division, withdrawn_at=None)
    ids = rivals.exclude(pk=entrant.pk).order_by("pk").values_list("pk", flat=True)
    owed = [pk for leg in range(season.meetings) for pk in ids if met[pk] <= leg]
    times = sorted(at for at in busy if league.night_of(at) >= tonight)
    # Each night's last round, or with no night left, one more.
    lasts = list({league.night_of(at): at for at in times}.values())
    if not lasts:
        times = lasts = [next(round_times(season, season.night_from(tonight)))]
    length = season.fixture_games * GAME_LENGTH
    extras = (at + turn * length for turn in count(1) for at in lasts)
    for at in chain(times, extras):
        if not owed:
            break
        free = [pk for pk in owed if pk not in busy[at] and entrant.pk not in busy[at]]
        if free:
            owed.remove(free[0])
            home, away = (entrant.pk, free[0])[:: (-1) ** len(owed)]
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
