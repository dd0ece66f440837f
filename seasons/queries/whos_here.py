"""Who is there tonight in a season for any four, and which of them play next."""

from collections import defaultdict
from dataclasses import dataclass

from players.models import Player
from players.roster import by_name
from scoring.models import Game, Seat
from scoring.results import Status
from seasons.engine.next_table import Table, next_table
from seasons.models import Season

EARLIER_GAMES = 100  # how far back the rotation looks to break a tie


@dataclass(frozen=True)
class NextGame:
    seats: list[Player]  # clockwise
    sitting_out: list[Player]

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(map(str, self.seats[side::2])) for side in (0, 1)]


@dataclass(frozen=True)
class Tonight:
    present: list[Player]  # empty until someone says who is there
    in_play: Game | None  # the latest
    after: Game | None  # the finished game that the next one follows
    next_game: NextGame | None


def last_present(season: Season, *, tonight_only: bool = False) -> list[Player]:
    """Those who were there on the latest night that anyone said so."""
    rows = season.attendance.select_related("player__merged_into")
    if tonight_only:
        rows = rows.filter(night=season.league.tonight())
    players = {row.player.merged_into or row.player for row in rows}
    return by_name(player for player in players if not player.retired)


def tonight_in(season: Season, after: Game | None = None) -> Tonight:
    """The next game follows `after`, and is for its four if nobody is marked present."""
    league = season.league
    begins = league.start_of(league.tonight())
    games = league.games.filter(in_season__season=season).exclude(status=Status.ABANDONED)
    games = games.defer("snapshot").order_by("played_at", "pk")
    tonight = list(games.filter(played_at__gte=begins))
    earlier = list(games.filter(played_at__lt=begins).reverse()[:EARLIER_GAMES])
    in_play = [game for game in tonight if game.status == Status.IN_PLAY and not game.reopened]
    keys = {game.key for game in tonight}
    ended = [game for game in tonight if game not in in_play and game.rematch_key not in keys]
    after = after or (ended[-1] if ended else None)
    tonight.sort(key=lambda game: game == after)  # games may end out of order

    present = last_present(season, tonight_only=True)
    busy = {pk for table in _tables(in_play) for pk in table}
    candidates = present or (after.players if after else [])
    free = {player.pk: player for player in candidates if player.pk not in busy}
    next_game = None
    if len(free) >= 4:
        a, b, c, d = next_table(tuple(sorted(free)), _tables(tonight), _tables(earlier))
        next_game = NextGame([free.pop(pk) for pk in (a, c, b, d)], list(free.values()))
    return Tonight(present, in_play[-1] if in_play else None, after, next_game)


def _tables(games: list[Game]) -> tuple[Table, ...]:
    seated = defaultdict(list)
    seats = Seat.objects.filter(game__in=games).order_by("number")
    for game_id, player_id in seats.values_list("game", "player"):
        seated[game_id].append(player_id)
    by_seat = (seated[game.pk] for game in games if game.pk in seated)
    return tuple((*players[::2], *players[1::2]) for players in by_seat)
