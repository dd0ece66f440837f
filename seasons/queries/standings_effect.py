"""What a proposed change to a game would do to its season."""

from django.contrib.humanize.templatetags.humanize import ordinal

from scoring.models import Game
from scoring.results import Result
from seasons.models import SeasonGame
from seasons.queries.standings import Row, standings, standings_if


def standings_effect(game: Game, result: Result | None) -> list[str]:
    """Sentences. `result` is how the game would end, or None if it would have no result."""
    if not game.league_id:
        return []
    links = SeasonGame.objects.select_related("season__league", "fixture")
    link = links.filter(game=game).first()
    if not link:
        return ["This game is a friendly, so the standings stay the same."]
    was = game.card.result
    if link.fixture and link.fixture.playoff_round:
        if (was and was.winner) == (result and result.winner):
            return ["The standings and the playoff bracket stay the same."]
        return [
            "Playoff games never count in the standings. The bracket follows the new result, "
            "or an organiser rules if the games after it have begun."
        ]
    if result == was:
        return ["The standings stay the same."]

    before, after = standings(link.season), standings_if(link, result)
    sentences = _moves(before.rows, after.rows, "the standings")
    for division, rows in before.divisions.items():
        sentences += _moves(rows, after.divisions[division], division or "their division")
    return sentences or ["The places in the standings stay the same."]


def _moves(before: list[Row], after: list[Row], table: str) -> list[str]:
    was = {row.id: row.rank for row in before}
    return [
        f"{row.name} would go from {_place(was[row.id])} to {_place(row.rank)} in {table}."
        for row in after
        if was.get(row.id, row.rank) != row.rank
    ]


def _place(rank: int | None) -> str:
    return ordinal(rank) or "unranked"
