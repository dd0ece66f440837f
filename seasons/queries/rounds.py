"""Where tonight's rounds have got to: the latest draw, and a player's next bye."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from seasons.models import Fixture, Season
from seasons.queries.standings import cached_for_season


def left_behind(season: Season, fixture: Fixture) -> bool:
    """Whether a later round has been drawn, so that this match only awaits its score."""
    return fixture.drawn and fixture.starts_at != _latest_draw(season)


def next_bye(
    season: Season, entrant_ids: Collection[int], before: Fixture | None
) -> datetime | None:
    """When these entrants next sit out a round, if that comes before this match of theirs."""
    tonight = season.league.tonight()

    def from_tonight() -> list[tuple[datetime, int]]:
        byes = season.byes.filter(starts_at__gte=season.league.start_of(tonight))
        byes = byes.filter(entrant__withdrawn_at=None).order_by("starts_at")
        return list(byes.values_list("starts_at", "entrant"))

    over = timezone.now() - season.match_length(season.fixture_games)
    for starts_at, entrant in cached_for_season(season, f"byes:{tonight}", from_tonight):
        if before and starts_at > before.starts_at:
            break
        if entrant not in entrant_ids:
            continue
        # A drawn round lasts until the next is drawn.
        if starts_at == _latest_draw(season) if season.drop_in else starts_at > over:
            return starts_at
    return None


def _latest_draw(season: Season) -> datetime | None:
    drawn = season.fixtures.filter(drawn=True)
    latest = drawn.order_by("-starts_at").values_list("starts_at", flat=True)[:1]
    return next(iter(cached_for_season(season, "draw", lambda: list(latest))), None)
