"""Who can be a season's champion, and what is still unsettled."""

from dataclasses import dataclass

from scoring.models import Game
from seasons.models import Fixture, Season
from seasons.queries.fixtures import not_begun
from seasons.queries.playoff_questions import questions
from seasons.queries.playoffs import bracket_of
from seasons.queries.scorelines import Scoreline, scorelines
from seasons.queries.standings import Row, cached_for_season, standings


@dataclass(frozen=True)
class LooseEnds:
    disputed: list[Scoreline]
    in_play: list[Scoreline]
    unplayed: int  # matches, without the playoffs
    third_place: Fixture | None  # the game for it, if that is still to be decided


def contenders(season: Season) -> tuple[list[Row], str]:
    """The teams that may be named champion, and a sentence that says why."""
    if bracket := bracket_of(season):
        if bracket.final.winner and not questions(bracket):
            return [bracket.rows[bracket.final.winner]], "Won the playoffs."
        seeded = [bracket.rows[team] for team in bracket.seeded]
        return seeded, "The playoffs are not decided. Finish them first, or name the champion."
    table = standings(season)
    first = [row for row in table.rows if row.rank and row.record.games and not row.withdrawn]
    first = [row for row in first if row.rank == first[0].rank]
    if len(first) > 1:
        return first, "They are tied on everything at the top, so you choose."
    if first:
        return first, "First in the standings."
    return [], "Nobody has a rank, so the season closes without a champion."


def champion_in_doubt(season: Season) -> bool:
    """Whether a correction since the season closed means that its champion did not win."""
    return bool(season.champion_id) and season.champion_id not in cached_for_season(
        season, "contenders", lambda: [row.id for row in contenders(season)[0]]
    )


def loose_ends(season: Season) -> LooseEnds:
    """What an organizer should see before seeding the playoffs or closing the season."""
    league, names = season.league, standings(season).names
    games = Game.objects.filter(in_season__season=season).order_by("played_at", "pk")
    return LooseEnds(
        scorelines(league, games.filter(disputed=True), names),
        scorelines(league, games.in_play(), names),
        not_begun(season).count(),
        _undecided_third_place(season),
    )


def _undecided_third_place(season: Season) -> Fixture | None:
    bracket = bracket_of(season)
    match = bracket.matches.get((bracket.blank.rounds, 1)) if bracket else None
    return bracket.fixtures.get(match.spot) if bracket and match and not match.winner else None
