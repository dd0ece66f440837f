"""A bracket as pages show it: rounds of cards, a line for each team."""

from dataclasses import dataclass
from itertools import groupby

from scoring.results import Status
from seasons.engine.bracket import Match
from seasons.models import Fixture, Ruling, SeasonGame
from seasons.queries.playoffs import Bracket, proposed_seeds


@dataclass(frozen=True)
class Line:
    name: str
    seed: int | None = None
    known: bool = False
    score: int | None = None  # points in a single game, otherwise games won
    won: bool = False


@dataclass(frozen=True)
class MatchCard:
    lines: list[Line]
    bye: bool
    fixture: Fixture | None
    state: str  # empty until it begins
    disputed: bool


@dataclass(frozen=True)
class Round:
    name: str
    best_of: int | None
    cards: list[MatchCard]
    third_place: MatchCard | None = None


def rounds_of(bracket: Bracket) -> list[Round]:
    """The bracket's rounds, or none if there are too few teams.

    Until the seeds are confirmed, they are taken from today's standings.
    """
    playoff = bracket.playoff
    seeds = bracket.seeded or proposed_seeds(bracket.rows.values(), playoff.size)
    if len(seeds) < playoff.size:
        return []
    rounds = []
    matches = bracket.drawn_with(seeds).values()
    for number, in_round in groupby(matches, lambda match: match.spot[0]):
        cards = [_card(bracket, match, seeds) for match in in_round]
        name = bracket.name_of((number, 0))
        best_of = playoff.best_of[number - 1] if playoff.confirmed_at else None
        if name == "Final":
            rounds.append(Round(name, best_of, cards[:1], *cards[1:]))
        else:
            rounds.append(Round(name.replace("-final", "-finals"), best_of, cards))
    return rounds


def _card(bracket: Bracket, match: Match, seeds: list[int]) -> MatchCard:
    fixture = bracket.fixtures.get(match.spot)
    games = bracket.games.get(fixture.pk, []) if fixture else []
    scores: tuple[int | None, int | None] = (None, None)
    if match.series:
        scores = match.series.wins
        if match.series.best_of == 1:
            scores = games[0].game.points_0, games[0].game.points_1
    lines = [
        Line(
            bracket.rows[team].name,
            seeds.index(team) + 1 if team in seeds else None,
            known=True,
            score=score,
            won=team == match.winner and not match.bye,
        )
        if team
        else Line("Bye" if match.bye else "To be decided")
        for team, score in zip(match.teams, scores, strict=True)
    ]
    disputed = any(link.game.disputed for link in games)
    return MatchCard(lines, match.bye, fixture, _state(bracket, match, games), disputed)


def _state(bracket: Bracket, match: Match, games: list[SeasonGame]) -> str:
    if not match.series:
        return ""
    if match.in_conflict or match.level:
        return "Waiting for a ruling"
    if any(link.game.reopened for link in games):
        return "Reopened"
    if not match.sound:
        return "Waiting for an earlier round"
    if not match.winner:
        in_play = any(link.game.status == Status.IN_PLAY for link in games)
        return "In play" if in_play else f"Game {len(games) + 1} next"
    by_ruling = match.series.overruled_for or match.series.wins[0] == match.series.wins[1]
    if by_ruling:
        return "By ruling"
    return "By forfeit" if games[-1].game.points_0 is None else "Finished"


def ruling_sentences(bracket: Bracket) -> list[tuple[Ruling, str]]:
    sentences = {
        Ruling.Kind.STANDS: "{match}: {winner} went through as played, despite a correction.",
        Ruling.Kind.FOLLOWS: "{match}: {winner} went through, and what followed was set aside.",
        Ruling.Kind.THROUGH: "{match} ended level, and {winner} went through.",
        Ruling.Kind.REPLAY: "{match} ended level, and was set aside to be played again.",
        Ruling.Kind.SEEDS_STAY: "The standings changed, and the seeds stayed as they were.",
        Ruling.Kind.RESEED: "The standings changed, and the bracket was seeded again.",
    }
    names = {pk: row.name for pk, row in bracket.rows.items()}
    described = []
    for ruling in bracket.rulings:
        fixture = ruling.fixture
        match = fixture and f"{names[fixture.home_id]} vs. {names[fixture.away_id]}"
        winner = ruling.winner_id and names[ruling.winner_id]
        described.append(
            (ruling, sentences[Ruling.Kind(ruling.kind)].format(match=match, winner=winner))
        )
    return described
