"""What a proposed change to a game would do to its season."""

from django.contrib.humanize.templatetags.humanize import ordinal

from players.models import Player
from scoring.card import Card
from scoring.models import Game
from seasons.models import SeasonGame
from seasons.queries.seats import sides_for
from seasons.queries.standings import Row, standings, standings_if


def standings_effect(game: Game, proposed: Card) -> list[str]:
    """Sentences on how the standings would move. `proposed` is the card after the change."""
    if not game.league_id:
        return []
    links = SeasonGame.objects.select_related("season__league", "fixture")
    link = links.filter(game=game).first()
    if not link:
        return ["This game is an exhibition, so the standings stay the same."]
    was, result = game.card.result, proposed.result
    if link.fixture and link.fixture.playoff_round:
        if (was and was.winner) == (result and result.winner):
            return ["The standings and the playoff bracket stay the same."]
        return [
            "Playoff games never count in the standings. The bracket follows the new result, "
            "or an organizer rules if the games after it have begun."
        ]
    sides = link.sides
    if proposed.seats != game.card.seats:
        seated = Player.objects.in_bulk(proposed.seats)
        sides = sides_for(link, [seated[pk].merged_into or seated[pk] for pk in proposed.seats])
    if result == was and (not result or sides == link.sides):
        return ["The standings stay the same."]
    if was and not result and not proposed.abandoned:
        return ["It leaves the standings until it is played out. The places depend on how it ends."]

    before, after = standings(link.season), standings_if(link, result, sides)
    sentences = _moves(before.rows, after.rows, "the standings")
    for division, rows in before.divisions.items():
        sentences += _moves(rows, after.divisions.get(division, []), division or "their division")
    return sentences or ["The places in the standings stay the same."]


def _moves(before: list[Row], after: list[Row], table: str) -> list[str]:
    was = {row.id: row.rank for row in before}
    return [
        f"{row.name} would go from {_place(was[row.id])} to {_place(row.rank)} in {table}."
        if row.id in was
        else f"{row.name} would get a row in {table}, {_place(row.rank)}."
        for row in after
        if row.id not in was or was[row.id] != row.rank
    ]


def _place(rank: int | None) -> str:
    return ordinal(rank) or "unranked"
