"""How far along a match is, and who plays its next game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from players.access import Actor
from players.models import Player
from players.queries import organisers_of
from scoring.models import Game
from scoring.results import FORFEIT, WON, Outcome, Status
from seasons.models import Entrant, Fixture, ForfeitClaim, Season, SeasonGame
from seasons.models.seasons import Meeting

SIDES = ("home", "home_partner", "away", "away_partner")

Line = tuple[str, int | str, bool]  # a side's name, its score, and whether it won


@dataclass
class Progress:
    """A match with its games so far."""

    fixture: Fixture
    games: dict[int, Game]  # by number. An abandoned game is left out, so it can be played again.
    claim: ForfeitClaim | None = None  # an undecided one, set by `load_sides_and_claims`

    @cached_property
    def wins(self) -> tuple[int, int]:
        return (
            sum(game.outcome_0 in WON for game in self.games.values()),
            sum(game.outcome_1 in WON for game in self.games.values()),
        )

    @cached_property
    def in_play(self) -> Game | None:
        """The game being played. One that a correction reopened does not block the next."""
        unfinished = (game for game in self.games.values() if game.status == Status.IN_PLAY)
        return next((game for game in unfinished if not game.reopened), None)

    @cached_property
    def unplayed(self) -> list[int]:
        """The numbers of the games that may yet be started."""
        fixture = self.fixture
        out_of_play = fixture.playoff_slot is None or fixture.on_hold
        if fixture.playoff_round and (out_of_play or self._decided):
            return []
        return [number for number in range(1, fixture.games + 1) if number not in self.games]

    @property
    def _decided(self) -> bool:
        """Whether the side that is behind can no longer win the series."""
        finished = sum(game.status == Status.FINISHED for game in self.games.values())
        return abs(self.wins[0] - self.wins[1]) > self.fixture.games - finished

    @property
    def next_number(self) -> int | None:
        return self.unplayed[0] if self.unplayed and not self.in_play else None

    @property
    def over(self) -> bool:
        return not (self.unplayed or self.in_play)

    @property
    def stage(self) -> str:
        """The name of its playoff round, or an empty string outside the playoffs."""
        number, slot = self.fixture.playoff_round, self.fixture.playoff_slot
        if not number:
            return ""
        if slot is None:
            return "Playoff, set aside"
        return self.fixture.season.playoff.blank.names[number, slot]

    @cached_property
    def nights_away(self) -> int:
        league = self.fixture.season.league
        return (league.night_of(self.fixture.starts_at) - league.tonight()).days

    @property
    def overdue(self) -> bool:
        return bool(self.next_number) and self.nights_away < 0

    @property
    def forfeits(self) -> list[Game]:
        return [game for game in self.games.values() if game.ended_by == FORFEIT]

    @property
    def lines(self) -> list[Line]:
        """A line for each side, with its points in a one-game match, or else its games won."""
        names = self.fixture.side_names
        if len(self.games) == self.fixture.games == 1:
            return lines_of_game(names, *self.games.values())
        decided = self._decided if self.fixture.on_hold else self.over
        return [
            (name, wins if self.games else "", decided and wins > min(self.wins))
            for name, wins in zip(names, self.wins, strict=True)
        ]

    @cached_property
    def seats(self) -> list[Player | None]:
        """The next game's players, clockwise from home. A substitute stays for later games."""
        for game in reversed(self.games.values()):
            if game.ended_by != FORFEIT and game.players:
                return list(game.players)
        return own_seats(self.fixture)

    def has(self, actor: Actor) -> bool:
        """Whether the actor plays in this match, even as a substitute."""
        return any(p and p.pk == actor.player_id for p in (*self.seats, *own_seats(self.fixture)))

    def open_to(self, actor: Actor) -> bool:
        """Whether the actor may start, record or claim it. Any member may if a seat is empty."""
        return actor.organises or self.has(actor) or (actor.is_member and not all(self.seats))

    def ruled_by(self, actor: Actor) -> bool:
        """Whether the actor may decide a forfeit. One who plays may only if all organizers do."""
        if not actor.organises or self.fixture.side_of(actor.player_id) is None:
            return actor.organises
        others = organisers_of(self.fixture.season.league).exclude(pk=actor.organiser_id or 0)
        return all(self.fixture.side_of(other.player_id) is not None for other in others)


def game_lines(link: SeasonGame) -> list[Line]:
    return lines_of_game(link.side_names, link.game)


def own_seats(meeting: Meeting) -> list[Player | None]:
    """The teams' own players, clockwise from home, with None for a team that lists none."""
    home, away = (
        [*(player for entrant in side for player in entrant.players), None, None]
        for side in meeting.sides
    )
    return [home[0], away[0], home[1], away[1]]


def progress(fixture: Fixture) -> Progress:
    name_sides([fixture])
    return Progress(fixture, games_by_fixture([fixture.pk])[fixture.pk])


def progress_of(fixtures: QuerySet[Fixture]) -> list[Progress]:
    """Each match's progress, in two queries. Call `name_sides` on those that will be shown."""
    games = games_by_fixture(fixtures.values("pk"))
    return [Progress(fixture, games[fixture.pk]) for fixture in fixtures]


def sequel_of(game: Game) -> Fixture | Season | None:
    """The match or open season in which a rematch of this game would count, or None."""
    link = SeasonGame.objects.filter(game=game, season__closed_at=None).first()
    if not link:
        return None
    if link.fixture and not progress(link.fixture).over:
        return link.fixture
    in_playoffs = link.fixture and link.fixture.playoff_round
    counts = link.season.is_open or link.season.any_four
    return link.season if counts and not in_playoffs else None


def is_at_event(game: Game) -> bool:
    return SeasonGame.objects.filter(game=game, season__format=Season.Format.EVENT).exists()


def name_sides(meetings: Sequence[Meeting]) -> None:
    """Loads the entrants and players of these matches or games, in one query."""
    ids = {pk for meeting in meetings for pk in meeting.entrant_ids}
    entrants = Entrant.objects.select_related("first", "second").in_bulk(ids)
    for meeting in meetings:
        for side in SIDES:
            if pk := getattr(meeting, f"{side}_id"):
                setattr(meeting, side, entrants[pk])


def involving(entrants: Iterable[object]) -> Q:
    """A filter for the matches, or a season's games, that any of these entrants play in."""
    return Q(*((f"{side}__in", entrants) for side in SIDES), _connector=Q.OR)


def not_begun(season: Season) -> QuerySet[Fixture]:
    """The season's matches that have no game yet, leaving out the playoffs."""
    begun = SeasonGame.objects.filter(fixture=OuterRef("pk")).not_abandoned()
    return season.fixtures.regular_season().filter(~Exists(begun))


def waiting_claims(season: Season) -> QuerySet[ForfeitClaim]:
    return ForfeitClaim.objects.waiting().filter(fixture__season=season)


def lines_of_game(names: list[str], game: Game) -> list[Line]:
    won = [outcome in WON for outcome in (game.outcome_0, game.outcome_1)]
    not_won = "T" if game.outcome_0 == Outcome.DRAW else "L"
    scores = [
        ("W" if wins else not_won) if points is None else points
        for points, wins in zip((game.points_0, game.points_1), won, strict=True)
    ]
    return list(zip(names, scores, won, strict=True))


def games_by_fixture(fixtures: Iterable[object]) -> defaultdict[int | None, dict[int, Game]]:
    links = SeasonGame.objects.filter(fixture__in=fixtures).not_abandoned()
    games: defaultdict[int | None, dict[int, Game]] = defaultdict(dict)
    for link in links.select_related("game").defer("game__snapshot").order_by("number"):
        games[link.fixture_id][link.number] = link.game
    return games
