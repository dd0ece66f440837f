"""A league's finished games, held in this process for as long as the league's version stands.

A new version reads the result rows again, but replays only the cards that changed, and rates only
from the first result that did.
"""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

from players.models import League
from scoring.models import Game, Seat
from scoring.queries.cards import with_cards
from scoring.results import Outcome
from stats.figures import Tally
from stats.games import Outing, Played, Record, Subject, outings_of
from stats.hands import Replayed, replayed
from stats.ratings import Ratings
from stats.roster import Roster

T = TypeVar("T")

MOST_GAMES_HELD = 12_000  # across leagues; the one in use stays whatever its size
MOST_LEAGUES_HELD = 50
_WINNERS = {Outcome.WIN.value: 0, Outcome.LOSS.value: 1, Outcome.DRAW.value: None}  # by side 0's

_held: dict[str, "Ledger"] = {}  # by league key, the longest unused first
_holding = threading.Lock()


class Ledger:
    def __init__(self, league: League, earlier: "Ledger | None" = None) -> None:
        self.league_id, self.version = league.pk, league.version
        self.roster = Roster(league)
        self.games = _finished_games(league, self.roster)
        self._hands: dict[int, Replayed] = {}
        self._remembered: dict[Hashable, Any] = {}
        self._last_ratings: Ratings | None = None
        if earlier:
            was = {game.pk: (game.key, game.version) for game in earlier.games}
            self._last_ratings = earlier._last_ratings
            self._hands = {
                game.pk: earlier._hands[game.pk]
                for game in self.games
                if game.pk in earlier._hands and was[game.pk] == (game.key, game.version)
            }

    @cached_property
    def ratings(self) -> Ratings:
        self._last_ratings = Ratings(self.games, self._last_ratings)
        return self._last_ratings

    def games_in(self, season_id: int | None) -> list[Played]:
        """With no season, all time: every season, and friendlies too."""
        return [game for game in self.games if season_id in (None, game.season_id)]

    def record(
        self, who: Subject, season_id: int | None = None, against: Subject | None = None
    ) -> Record:
        return Record(outings_of(who, self.games_in(season_id), against))

    def hands(self, games: Iterable[Played]) -> dict[int, Replayed]:
        """By game id, for these games at least. A card is replayed when it is first asked for."""
        if missing := {game.pk for game in games if game.pk not in self._hands}:
            for game in with_cards(Game.objects.filter(pk__in=missing).only("snapshot")):
                if game.pk not in self._hands:  # another request may be at the same work
                    self._hands[game.pk] = replayed(game.card)
            for pk in missing:  # one may have been deleted meanwhile
                self._hands.setdefault(pk, Replayed())
        return self._hands

    def tally(self, outings: Sequence[Outing]) -> Tally:
        return Tally(outings, self.hands(outing.game for outing in outings))

    def remember(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(ledger, *arguments)`, done once for this version."""
        if (work, arguments) not in self._remembered:
            self._remembered[work, arguments] = work(self, *arguments)
        result: T = self._remembered[work, arguments]
        return result


def ledger_of(league: League) -> Ledger:
    ledger = _held.get(league.key)
    if ledger and ledger.league_id != league.pk:
        ledger = None
    if not ledger or ledger.version != league.version:
        ledger = Ledger(league, ledger)
    with _holding:
        _held.pop(league.key, None)
        room = MOST_GAMES_HELD - len(ledger.games)
        while _held and (
            len(_held) >= MOST_LEAGUES_HELD or sum(len(one.games) for one in _held.values()) > room
        ):
            del _held[next(iter(_held))]
        _held[league.key] = ledger
    return ledger


def player_ratings(league: League) -> dict[int, float]:
    """By player id."""
    ledger = ledger_of(league)
    return {pk: ledger.ratings.of(who.rated_as).points for pk, who in ledger.roster.players.items()}


def _finished_games(league: League, roster: Roster) -> list[Played]:
    """In the order played, with ties by entry. Forfeits are left out."""
    games = Game.objects.finished().filter(league=league, outcome_0__in=_WINNERS)
    seats: dict[int, list[int]] = {}
    taken = Seat.objects.filter(game__league=league).values_list("game", "number", "player")
    for game_id, number, player_id in taken.iterator():
        seats.setdefault(game_id, [0] * 4)[number] = player_id
    rows = games.order_by("played_at", "pk").values_list(
        *("pk", "key", "version", "played_at", "outcome_0", "points_0", "points_1"),
        *("team_0", "team_1", "in_season__season", "in_season__home", "in_season__away"),
        *("in_season__home_partner", "in_season__away_partner"),
    )
    lineup = cache(roster.lineup)
    found = []
    for pk, key, version, at, outcome, ours, theirs, *rest in rows.iterator():
        team_0, team_1, season_id, home, away, home_partner, away_partner = rest
        seated = tuple(seats.get(pk, ()))
        lineups = (
            lineup(team_0, seated[0::2], home, home_partner),
            lineup(team_1, seated[1::2], away, away_partner),
        )
        points = None if ours is None or theirs is None else (ours, theirs)
        night, winner = league.night_of(at), _WINNERS[outcome]
        found.append(
            Played(pk, key, version, night, season_id, lineups, bool(seated), winner, points)
        )
    return found
