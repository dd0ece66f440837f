"""A league's finished games, cached in this process until the league's version changes.

A new version reads the result rows again, but replays only the cards that changed, and rates only
from the first result that did.
"""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from typing import Any, TypeVar

from players.models import League
from scoring.models import Game, Seat
from scoring.queries.cards import with_cards
from scoring.results import Outcome
from seasons.queries.fixtures import SIDES
from stats.games import FinishedGame, Outing, Record, Subject, outings_of
from stats.hands import GameHands, game_hands
from stats.measures import Tally
from stats.ratings import Ratings
from stats.roster import Roster

T = TypeVar("T")

MAX_CACHED_GAMES = 12_000  # across leagues; the one in use stays whatever its size
MAX_CACHED_LEAGUES = 50
_WINNERS = {Outcome.WIN.value: 0, Outcome.LOSS.value: 1, Outcome.DRAW.value: None}  # by side 0's

_ledgers: dict[str, "Ledger"] = {}  # by league key, least recently used first
_ledgers_lock = threading.Lock()


class Ledger:
    def __init__(self, league: League, earlier: "Ledger | None" = None) -> None:
        self.league_id, self.version = league.pk, league.version
        self.league = league
        self.roster = Roster(league)
        self.games = _finished_games(league, self.roster)
        self._hands: dict[int, GameHands] = {}
        self._results: dict[Hashable, Any] = {}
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

    @cached_property
    def forfeits(self) -> set[tuple[date, Subject | None]]:
        """Each night on which a team, pair or player won or lost a game by forfeit."""
        games = self.league.games.finished().exclude(outcome_0__in=_WINNERS)
        found: set[tuple[date, Subject | None]] = set()
        for at, *entrants in games.values_list("played_at", *(f"in_season__{s}" for s in SIDES)):
            for side in (entrants[:2], entrants[2:]):
                lineup = self.roster.lineup("", (), *side)
                night = self.league.night_of(at)
                found.update((night, who) for who in (*lineup.players, lineup.pair, lineup.team))
        return found

    def games_in(self, season_id: int | None) -> list[FinishedGame]:
        """A season's games or, with no season, all of the league's, exhibitions included."""
        return [game for game in self.games if season_id in (None, game.season_id)]

    def record(
        self, who: Subject, season_id: int | None = None, against: Subject | None = None
    ) -> Record:
        return Record(outings_of(who, self.games_in(season_id), against))

    def hands(self, games: Iterable[FinishedGame]) -> dict[int, GameHands]:
        """Maps game ids to their hands, loading those of `games` that are not cached yet."""
        if missing := {game.pk for game in games if game.pk not in self._hands}:
            for game in with_cards(Game.objects.filter(pk__in=missing).only("snapshot")):
                if game.pk not in self._hands:  # another request may have loaded it meanwhile
                    self._hands[game.pk] = game_hands(game.card)
            for pk in missing:  # one may have been deleted meanwhile
                self._hands.setdefault(pk, GameHands())
        return self._hands

    def tally(self, outings: Sequence[Outing]) -> Tally:
        return Tally(outings, self.hands(outing.game for outing in outings))

    def cached(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """Calls `work(ledger, *arguments)` once for this version, and caches the result."""
        if (work, arguments) not in self._results:
            self._results[work, arguments] = work(self, *arguments)
        result: T = self._results[work, arguments]
        return result


def ledger_of(league: League) -> Ledger:
    ledger = _ledgers.get(league.key)
    if ledger and ledger.league_id != league.pk:
        ledger = None
    if not ledger or ledger.version != league.version:
        ledger = Ledger(league, ledger)
    with _ledgers_lock:
        _ledgers.pop(league.key, None)
        room = MAX_CACHED_GAMES - len(ledger.games)
        while _ledgers and (
            len(_ledgers) >= MAX_CACHED_LEAGUES
            or sum(len(one.games) for one in _ledgers.values()) > room
        ):
            del _ledgers[next(iter(_ledgers))]
        _ledgers[league.key] = ledger
    return ledger


def player_ratings(league: League) -> dict[int, float]:
    """Each player's rating, by player id."""
    ledger = ledger_of(league)
    return {pk: ledger.ratings.of(who.rated_as).points for pk, who in ledger.roster.players.items()}


def _finished_games(league: League, roster: Roster) -> list[FinishedGame]:
    """The league's finished games in the order played, then entered, without forfeits."""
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
            FinishedGame(pk, key, version, night, season_id, lineups, bool(seated), winner, points)
        )
    return found
