"""Starting a league's games, and recording those that were scored on paper."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.keys import new_key
from players.access import Actor
from players.actions.roster import add_players
from players.locks import current_players
from players.models import League, Player
from scoring.actions.games import locked, revise, start_game
from scoring.actions.keeping import pass_on_pads
from scoring.changes import Change, Kind
from scoring.models import Game
from scoring.refusals import Conflict
from scoring.results import Result, Status
from scoring.signals import results_changed
from seasons.actions.lock import changing, changing_fixture
from seasons.actions.pairs import count_for_each_player, pair_of
from seasons.actions.timetable import reseat
from seasons.models import Entrant, Fixture, ForfeitClaim, Season, SeasonGame
from seasons.queries.fixtures import SIDES, Progress, is_at_event, progress, sequel_of
from seasons.queries.seats import with_stand_ins

_SAME_GAME_WINDOW = timedelta(hours=6)


def start_fixture(
    fixture: Fixture,
    *,
    by: Actor,
    number: int | None = None,
    players: Sequence[Player] = (),
    **fields: Any,
) -> Game:
    """Starts the match's next game, or gives the one that another phone started first.

    `number` is the game that the author was offered. `fields` go to `start_game`.
    """
    with changing_fixture(fixture) as now:
        refuse_if_on_hold(now)
        players = current_players(players)
        if begun := now.games.get(number or 0) or now.in_play:
            if players and list(players) != begun.players:
                raise Conflict("This game has already started. Change its seats from its menu.")
            return begun
        seats = players or now.seats
        if not all(seats):
            raise ValidationError("Say who is sitting in each of the four seats.")
        _mark_claims_played(now)
        return add_game(now, seats, by=by, **fields)


def record_fixture(
    fixture: Fixture,
    result: Result,
    *,
    by: Actor,
    number: int | None = None,
    players: Sequence[Player] = (),
    **fields: Any,
) -> Game:
    """Records the match's next game as a final score alone. Sent twice, it counts once."""
    with changing_fixture(fixture) as now:
        refuse_if_on_hold(now)
        players = current_players(players)
        if fixture.playoff_round and result.winner is None:
            raise ValidationError("A playoff game needs a winner. Play another hand.")
        now = without_blank_game(now, by, "A final score was entered instead.")
        if begun := now.games.get(number or 0) or now.in_play:
            if _is_same_entry(begun, result, players, fields.get("played_at")):
                return begun
            raise Conflict("This game already has a score. Open it, and dispute it if it is wrong.")
        _mark_claims_played(now)
        return add_game(now, players or now.seats, by=by, result=result, **fields)


def start_open_game(
    season: Season, players: Sequence[Player], *, by: Actor, key: str = "", **fields: Any
) -> Game:
    """Starts a game for any four, seated clockwise.

    It counts in an open season or a season for any four, and is otherwise an exhibition.
    With a `result` among the `fields` it is a final score alone. Asked twice with one `key`, it
    starts one game.
    """
    with changing(season):
        players = current_players(players)
        key = key or new_key()
        if done := Game.objects.filter(key=key).first():
            return done
        if not fields.get("result") and (in_progress := _game_in_progress(season, players)):
            return in_progress
        fields |= {"key": key, "league": season.league, "dispute_days": season.dispute_days}
        if season.is_open:
            home, away = (_active_pair(season, *players[side::2]) for side in (0, 1))
            fields |= {"team_0": home.team_name, "team_1": away.team_name}
        game = start_game(season.rules, players, by=by, **fields)
        if season.is_open:
            SeasonGame.objects.create(game=game, season=season, home=home, away=away)
        elif season.any_four:
            count_for_each_player(season, game)
        if game.card.declared:
            _send_result(game)
        return game


def rematch(game: Game, *, by: Actor) -> Game:
    """Starts the match's next game, or else an open-season game or an exhibition.

    The lock lets a second phone find the first one's game, and shows it to those who watch.
    """
    with locked(game):
        if game.status == Status.IN_PLAY:
            return game
        if again := Game.objects.filter(key=game.rematch_key).first():
            return rematch(again, by=by)
        started = _start_sequel(game, by)
        pass_on_pads(game, started, seated_only=not _is_any_four(game))
        return started


def start_next_game(season: Season, last: Game, players: Sequence[Player], *, by: Actor) -> Game:
    """Starts the game after `last` in a season for any four, with the same scorekeepers.

    If another phone has started it, that game is returned, whoever sits in it.
    """
    with locked(last):
        if started := Game.objects.filter(key=last.rematch_key).first():
            if started.status == Status.ABANDONED:
                return start_next_game(season, started, players, by=by)
            return started
        started = start_open_game(season, players, by=by, **_carried_over(last))
        pass_on_pads(last, started, seated_only=False)
        return started


def _carried_over(game: Game) -> dict[str, Any]:
    """What `start_game` takes from a game for the one that follows it."""
    return {"key": game.rematch_key, "dealer": game.card.dealer, "each_books": game.each_books}


def _is_any_four(game: Game) -> bool:
    return SeasonGame.objects.filter(game=game, season__any_four=True).exists()


def _start_sequel(game: Game, by: Actor) -> Game:
    fields = _carried_over(game)
    sequel = sequel_of(game)
    if isinstance(sequel, Fixture):
        return start_fixture(sequel, by=by, **fields)
    if is_at_event(game):
        raise ValidationError("This match is over. The desk calls the next one.")
    if not game.players:
        raise ValidationError("Nobody was seated in this game, so start the next one from scratch.")
    if sequel:
        return start_open_game(sequel, game.players, by=by, **fields)
    fields |= {n: getattr(game, n) for n in ("league", "dispute_days", "team_0", "team_1")}
    return start_game(game.card.rules, game.players, by=by, **fields)


def with_guests(league: League, seats: Sequence[Player | str]) -> list[Player]:
    """Adds the seats given as names to the roster. Call it in the game's transaction."""
    names = [seat for seat in seats if isinstance(seat, str)]
    guests = iter(add_players(league, names, asked=True))
    return [next(guests) if isinstance(seat, str) else seat for seat in seats]


def add_game(now: Progress, seats: Sequence[Player | None], *, by: Actor, **fields: Any) -> Game:
    """Adds a match's next game, inside `changing_fixture`. It seats all four players, or none."""
    players = [player for player in seats if player] if all(seats) else []
    fixture, season, number = now.fixture, now.fixture.season, now.next_number
    if number is None:
        raise Conflict("This match has no game left to play.")
    for seat, player in enumerate(players):
        if fixture.side_of(player.pk) == 1 - seat % 2:
            raise ValidationError(f"{player} plays for the other side. Pick someone else.")
    reseat(fixture, with_stand_ins(fixture, fixture.sides, players))
    game = start_game(
        fixture.rules,
        players,
        by=by,
        league=season.league,
        dispute_days=season.dispute_days,
        team_0=_side_label(fixture, 0, players),
        team_1=_side_label(fixture, 1, players),
        **fields,
    )
    # An abandoned game gives up its place. If it is ever resumed, it is an exhibition.
    fixture.played.filter(number=number).delete()
    sides = {side: getattr(fixture, side) for side in SIDES}
    SeasonGame.objects.create(game=game, season=season, fixture=fixture, number=number, **sides)
    if game.card.declared:
        _send_result(game)
    return game


def refuse_if_on_hold(now: Progress) -> None:
    if now.fixture.on_hold:
        raise Conflict(
            "This match is on hold: an earlier result is in doubt, or a team withdrew. "
            "See the bracket."
        )


def without_blank_game(now: Progress, by: Actor, reason: str) -> Progress:
    """Abandons a game that was started but has never had a hand."""
    if not now.in_play:
        return now
    game = Game.objects.get(pk=now.in_play.pk)
    with locked(game):
        if game.status == Status.IN_PLAY and not game.card.entries:
            revise(game, Change(Kind.ABANDON), by=by, reason=reason)
    return progress(now.fixture)


def _is_same_entry(
    game: Game, result: Result, players: Sequence[Player], played_at: datetime | None
) -> bool:
    """Whether the game has this result, and the players and the night if they are given."""
    assert game.league
    night_of = game.league.night_of
    return (
        game.card.result == result
        and list(players) in ([], game.players)
        and night_of(played_at or game.played_at) == night_of(game.played_at)
    )


def _send_result(game: Game) -> None:
    """Reports a final score entered alone, once it is linked to its season and match."""
    results_changed.send(Game, games=Game.objects.filter(pk=game.pk))


def _mark_claims_played(now: Progress) -> None:
    now.fixture.forfeit_claims.waiting().update(
        state=ForfeitClaim.State.PLAYED, decided_at=timezone.now()
    )


def _side_label(fixture: Fixture, side: int, players: Sequence[Player]) -> str:
    """The side's team name, or nothing where the seated players' names will do."""
    if players and not (fixture.home, fixture.away)[side].team_name:
        return ""
    return fixture.side_names[side]


def _active_pair(season: Season, one: Player, other: Player) -> Entrant:
    entrant = pair_of(season, one, other)
    if entrant.withdrawn_at:
        raise ValidationError(f"{entrant} withdrew. An organizer can bring them back under Teams.")
    return entrant


def _game_in_progress(season: Season, players: Sequence[Player]) -> Game | None:
    """The game that these two pairs are playing now, whichever phone started it."""
    in_progress = season.league.games.filter(
        status=Status.IN_PLAY,
        ended_at=None,
        seats__player=players[0],
        in_season__season=season if season.is_open or season.any_four else None,
        created_at__gte=timezone.now() - _SAME_GAME_WINDOW,
    )
    sides = [set(players[0::2]), set(players[1::2])]
    return next(
        (game for game in in_progress if all(set(game.players[n::2]) in sides for n in (0, 1))),
        None,
    )
