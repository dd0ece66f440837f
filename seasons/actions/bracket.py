"""Making, replacing and removing playoff matches, so that they agree with the bracket."""

from datetime import datetime, timedelta

from seasons.engine.bracket import Match
from seasons.models import Fixture, Playoff, Seed
from seasons.models.seasons import GAME_LENGTH
from seasons.queries.playoffs import Bracket


def update_bracket(bracket: Bracket) -> None:
    """Moves the seeds that may still move, then replaces each match that has the wrong teams."""
    if bracket.seeds_to_follow:
        for seed, entrant in zip(bracket.seeds, bracket.earned, strict=True):
            seed.entrant_id, seed.declined_id = entrant, None
        Seed.objects.bulk_update(bracket.seeds, ["entrant", "declined"])
        bracket = Bracket(bracket.playoff)
    for match in bracket.unsettled:
        old = bracket.fixtures.get(match.spot)
        if old:
            remove_from_bracket(old)
        if match.sound:
            _schedule(bracket.playoff, match, old)


def remove_from_bracket(fixture: Fixture) -> None:
    """Deletes a playoff match. One that has games is kept, but loses its place."""
    if fixture.played.exists():
        fixture.playoff_slot = None
        fixture.save(update_fields=["playoff_slot"])
    else:
        fixture.delete()


def start_of_round(playoff: Playoff, number: int) -> datetime:
    first = playoff.starts_at.astimezone(playoff.season.league.zone)
    if playoff.days_apart:
        return first + timedelta(days=playoff.days_apart * (number - 1))
    return first + GAME_LENGTH * sum(playoff.best_of[: number - 1])


def _schedule(playoff: Playoff, match: Match, old: Fixture | None) -> None:
    """Makes a new row, so that a page or a claim made for the old teams cannot act on the new."""
    home, away = filter(None, match.due)
    Fixture.objects.create(
        season=playoff.season,
        home_id=home,
        away_id=away,
        playoff_round=match.spot[0],
        playoff_slot=match.spot[1],
        games=playoff.games_at(match.spot),
        starts_at=old.starts_at if old else start_of_round(playoff, match.spot[0]),
        table=old.table if old else "",
        options=old.options if old else None,
    )
