"""A bracket as pages show it: trees of rounds, each small enough for a screen or a sheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import ceil

from seasons.engine.bracket import Match, Spot, fill
from seasons.engine.knockout import Knockout, Side, Source, rounds_for
from seasons.models import Fixture, Ruling
from seasons.queries.playoffs import Bracket, proposed_seeds

ROUNDS_PER_SHEET = 5

_TITLES = {Side.WINNERS: "Winners’ side", Side.LOSERS: "Losers’ side", Side.FINALS: "Finals"}


@dataclass(frozen=True)
class Line:
    name: str
    seed: int | None = None
    known: bool = False
    score: int | None = None  # points in a single game, otherwise games won
    won: bool = False
    entrant: int | None = None


@dataclass(frozen=True)
class MatchCard:
    number: int
    lines: list[Line]
    fixture: Fixture | None
    state: str  # empty until it begins
    disputed: bool
    url: str
    live: bool  # being played, or ready to be
    fed: bool  # by the winner of a match, so that a line leads to it
    timed: bool  # its match's start time is a plan that players should keep to


@dataclass(frozen=True)
class Round:
    name: str
    best_of: int | None
    cards: Sequence[MatchCard | None]  # with None where a bye leaves a gap
    merges: bool = False  # its winners meet each other in the next round
    third_place: MatchCard | None = None


@dataclass(frozen=True)
class Tree:
    title: str
    rounds: list[Round]
    joined: bool = True  # False for one wide round, set in columns
    byes: str = ""  # who skips the first round, on the first tree only

    @property
    def live(self) -> bool:
        return any(card and card.live for one in self.rounds for card in one.cards)


def trees_of(
    bracket: Bracket, link: Callable[[Fixture], str] | None = None, width: int = ROUNDS_PER_SHEET
) -> list[Tree]:
    """The bracket for `seasons/bracket.html`, in trees of at most `width` rounds.

    `link` gives a match's address. Until the seeds are confirmed they are taken from today's
    standings, and there are no trees if the teams are too few.
    """
    playoff, blank = bracket.playoff, bracket.blank
    seeds = bracket.seeded or proposed_seeds(bracket.rows.values(), playoff.size)
    if len(seeds) < playoff.size:
        return []
    matches = bracket.matches if bracket.seeded else fill(blank, seeds, {})
    seed_of = {team: number for number, team in enumerate(seeds, 1)}
    cards = {spot: _card(bracket, match, seed_of, link) for spot, match in matches.items()}

    def as_round(column: Sequence[Spot], following: Sequence[Spot] = ()) -> Round:
        spot = next(spot for spot in column if spot in cards)
        name = blank.names[spot]
        return Round(
            name + "s" * name.lower().endswith(("semifinal", "quarterfinal")),
            playoff.games_at(spot) if playoff.confirmed_at else None,
            [cards.get(spot) for spot in column],
            merges=len(following) < len(column),
            third_place=cards.get((spot[0], 1)) if spot == blank.final else None,
        )

    trees = []
    for side, title in _TITLES.items():
        parts = list(_parts(blank, side, width))
        for number, (columns, joined) in enumerate(parts, 1):
            words = [title] * blank.double + [f"part {number} of {len(parts)}"] * (len(parts) > 1)
            pairs = zip_longest(columns, columns[1:], fillvalue=list[Spot]())
            rounds = [as_round(column, following) for column, following in pairs]
            trees.append(Tree(", ".join(words).capitalize(), rounds, joined))
    return [replace(trees[0], byes=_byes(bracket, seeds)), *trees[1:]]


def _byes(bracket: Bracket, seeds: list[int]) -> str:
    match 2 ** rounds_for(len(seeds)) - len(seeds):
        case 0:
            return ""
        case 1:
            return f"First-round bye: {bracket.names[seeds[0]]}"
        case 2:
            return "First-round byes: seeds 1 and 2"
        case byes:
            return f"First-round byes: seeds 1 to {byes}"


def _parts(blank: Knockout, side: Side, width: int) -> Iterator[tuple[list[list[Spot]], bool]]:
    """Cuts one side into pieces of at most `width` rounds, counting back from its last."""

    def real(spots: list[Spot]) -> list[Spot]:
        return [spot for spot in spots if spot in blank.pairings]

    columns = [column for column in blank.columns.get(side, []) if real(column)]
    height = 2 ** (width - 1)
    for end in reversed(range(len(columns), 0, -width)):
        group = columns[max(end - width, 0) : end]
        if len(group) == 1 < len(columns):
            spots = real(group[0])
            tall = min(ceil(len(spots) / width), height)
            stacks = [spots[top : top + tall] for top in range(0, len(spots), tall)]
            yield from ((stacks[at : at + width], False) for at in range(0, len(stacks), width))
            continue
        pieces = ceil(len(group[0]) / height)
        for piece in range(pieces):
            cut = [
                one[piece * len(one) // pieces : (piece + 1) * len(one) // pieces] for one in group
            ]
            if cut := [column for column in cut if real(column)]:
                yield cut, True


def _card(
    bracket: Bracket, match: Match, seed_of: dict[int, int], link: Callable[[Fixture], str] | None
) -> MatchCard:
    pairing, fixture = bracket.blank.pairings[match.spot], bracket.fixtures.get(match.spot)
    games = bracket.games.get(fixture.pk, []) if fixture else []
    scores: tuple[int | None, int | None] = (None, None)
    if match.series:
        scores = match.series.wins
        if match.series.best_of == 1 and games:
            scores = games[0].game.points_0, games[0].game.points_1
    lines = [
        Line(bracket.names[team], seed_of.get(team), True, score, team == match.winner, team)
        if team
        else Line(_awaited(bracket.blank, source))
        for team, score, source in zip(match.teams, scores, pairing.sources, strict=True)
    ]
    return MatchCard(
        pairing.number,
        lines,
        fixture,
        state=bracket.state(match.spot) if bracket.seeded else "If needed" * pairing.if_needed,
        disputed=any(one.game.disputed for one in games),
        url=link(fixture) if link and fixture else "",
        live=match.playable,
        fed=any(source.spot and not source.loser for source in pairing.sources),
        timed=not bracket.playoff.run_from_a_desk,
    )


def _awaited(blank: Knockout, source: Source) -> str:
    number = source.spot and blank.pairings[source.spot].number
    return f"{'Loser' if source.loser else 'Winner'} of {number}"


def ruling_sentences(bracket: Bracket) -> list[tuple[Ruling, str]]:
    sentences = {
        Ruling.Kind.STANDS: "{match}: {winner} advanced as played, despite a correction.",
        Ruling.Kind.FOLLOWS: "{match}: {winner} advanced, and what followed was set aside.",
        Ruling.Kind.THROUGH: "{match} ended in a tie, and {winner} advanced.",
        Ruling.Kind.REPLAY: "{match} ended in a tie, and was set aside to be played again.",
        Ruling.Kind.SEEDS_STAY: "The standings changed, and the seeds stayed as they were.",
        Ruling.Kind.RESEED: "The standings changed, and the bracket was seeded again.",
    }
    names, described = bracket.names, []
    for ruling in bracket.rulings:
        fixture = ruling.fixture
        match = f"{names[fixture.home_id]} vs. {names[fixture.away_id]}" if fixture else "Forfeit"
        winner = ruling.winner_id and names[ruling.winner_id]
        described.append(
            (ruling, sentences[Ruling.Kind(ruling.kind)].format(match=match, winner=winner))
        )
    return described
