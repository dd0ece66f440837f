"""The rulings that a bracket needs from an organizer, and the answers to choose from."""

from dataclasses import dataclass

from seasons.engine.bracket import Match, Spot, onward, overturned
from seasons.models import Fixture, Ruling, Season
from seasons.queries.playoffs import Bracket, bracket_of
from seasons.queries.standings import cached_for_season

Kind = Ruling.Kind


@dataclass(frozen=True)
class Answer:
    kind: Kind
    label: str
    winner: int | None = None
    sets_aside: frozenset[Spot] = frozenset()  # matches to be played again

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.winner or 0}"


@dataclass(frozen=True)
class Question:
    key: str  # changes with the facts, so that an answer to an old question is refused
    text: str
    answers: list[Answer]
    fixture: Fixture | None = None


def questions(bracket: Bracket) -> list[Question]:
    asked = [_changed_winner_question(bracket, match) for match in overturned(bracket.matches)]
    asked += [
        _tied_match_question(bracket, match) for match in bracket.matches.values() if match.level
    ]
    if bracket.seeds_moved and not bracket.seeds_to_follow:
        asked.insert(0, _changed_seeds_question(bracket))
    return asked


def playoff_news(season: Season) -> str:
    """One line on the state of the playoffs. It is empty until the seeds are confirmed."""
    bracket = bracket_of(season)
    if not bracket:
        return ""

    def compute() -> str:
        if questions(bracket):
            return "The playoffs need an organizer’s ruling"
        winner = _name(bracket, bracket.final.winner)
        return f"{winner} won the playoffs" if winner else "The playoffs are on"

    return cached_for_season(season, "news", compute)


def playoffs_won(season: Season) -> bool:
    bracket = bracket_of(season)
    return bracket is not None and cached_for_season(
        season, "won", lambda: bool(bracket.champion) and not questions(bracket)
    )


def _changed_seeds_question(bracket: Bracket) -> Question:
    moves = "; ".join(
        f"seed {number} would be {_name(bracket, now)}, not {_name(bracket, was)}"
        for number, (was, now) in enumerate(zip(bracket.seeded, bracket.earned, strict=True), 1)
        if was != now
    )
    to_replay = _begun(bracket, onward(bracket.matches, bracket.upset_by(bracket.earned)))
    return Question(
        "seeds-" + "-".join(map(str, bracket.earned)),
        f"The standings changed after the playoffs began: {moves}.",
        [
            Answer(Kind.SEEDS_STAY, "Keep the seeds as they are"),
            Answer(
                Kind.RESEED,
                f"Use the new seeds, and {_set_aside_phrase(bracket, to_replay)}",
                None,
                to_replay,
            ),
        ],
    )


def _changed_winner_question(bracket: Bracket, match: Match) -> Question:
    now, was = _name(bracket, match.winner), _name(bracket, match.loser)
    to_replay = _begun(bracket, onward(bracket.matches, [match.spot]) - {match.spot})
    set_aside = _set_aside_phrase(bracket, to_replay)
    follows = Answer(Kind.FOLLOWS, f"Advance {now}, and {set_aside}", match.winner, to_replay)
    if not (fixture := bracket.fixtures.get(match.spot)):
        return Question(
            f"forfeit-{match.spot[0]}-{match.spot[1]}-{match.winner}",
            f"{bracket.name_of(match.spot)}: {now} won by forfeit over {was}, "
            "but the games that follow have begun.",
            [follows],
        )
    return Question(
        f"winner-{fixture.pk}-{match.winner}",
        f"{bracket.name_of(match.spot)}: a correction makes {now} the winner over {was}, "
        "but the games that follow have begun.",
        [
            Answer(Kind.STANDS, f"Keep the bracket as played, with {was} advancing", match.loser),
            follows,
        ],
        fixture,
    )


def _tied_match_question(bracket: Bracket, match: Match) -> Question:
    fixture = bracket.fixtures[match.spot]
    home, away = (_name(bracket, team) for team in match.teams)
    to_replay = _begun(bracket, onward(bracket.matches, [match.spot]))
    return Question(
        f"level-{fixture.pk}",
        f"{bracket.name_of(match.spot)}: {home} and {away} ended in a tie.",
        [
            Answer(
                Kind.REPLAY,
                f"Play it again, and {_set_aside_phrase(bracket, to_replay)}",
                None,
                to_replay,
            ),
            *(Answer(Kind.THROUGH, f"Advance {_name(bracket, t)}", t) for t in match.teams),
        ],
        fixture,
    )


def _begun(bracket: Bracket, spots: set[Spot]) -> frozenset[Spot]:
    return frozenset(spots & bracket.played.keys())


def _set_aside_phrase(bracket: Bracket, spots: frozenset[Spot]) -> str:
    matches = (bracket.matches[spot] for spot in sorted(spots))
    return "set aside " + ", ".join(
        " vs. ".join(_name(bracket, team) for team in match.teams) for match in matches
    )


def _name(bracket: Bracket, entrant: int | None) -> str:
    return bracket.names[entrant] if entrant else ""
