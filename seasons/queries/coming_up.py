"""What one entrant still has to play: its matches, its byes and its place in the bracket."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from seasons.models import Entrant, Season
from seasons.queries.fixtures import Progress
from seasons.queries.playoffs import bracket_of
from seasons.queries.rounds import left_behind
from seasons.queries.schedule import nights


@dataclass(frozen=True)
class Coming:
    title: str  # such as "vs. Book Club", "With Ann vs. Bea & Dee" or "Bye"
    starts_at: datetime | None  # None for a playoff match that has no time yet
    stage: str = ""  # its playoff round
    match: Progress | None = None  # None for a bye, and while the opponent is unknown
    opponents: tuple[int, ...] = ()  # entrant ids
    late: bool = False  # its time has passed, and it has no result
    bye: bool = False

    @property
    def on_hold(self) -> bool:
        return bool(self.match and self.match.fixture.on_hold)

    @property
    def in_play(self) -> bool:
        return bool(self.match and self.match.in_play) and not self.on_hold


def coming_up(season: Season, entrant: Entrant, names: Mapping[int, str]) -> list[Coming]:
    """A match in play first, then the rest by date, then any that are late or on hold."""
    if season.closed_at:
        return []
    found = [*_scheduled(season, entrant, names), *_awaiting_opponent(season, entrant.pk)]
    return sorted(found, key=lambda one: (one.on_hold, not one.in_play, one.late))


def _scheduled(season: Season, entrant: Entrant, names: Mapping[int, str]) -> Iterator[Coming]:
    round_began = timezone.now() - season.match_length(season.fixture_games)
    for sitting in (one for night in nights(season, entrant) for one in night.sittings):
        if sitting.byes and sitting.starts_at > round_began:
            yield Coming("Bye", sitting.starts_at, bye=True)
        for match in (one for one in sitting.fixtures if not one.over):
            home, away = match.fixture.side_ids
            ours, theirs = (home, away) if entrant.pk in home else (away, home)
            partner = "".join(f"With {names[pk]} " for pk in ours if pk != entrant.pk)
            title = f"{partner}vs. {' & '.join(names[pk] for pk in theirs)}"
            late = not match.in_play and (match.overdue or left_behind(season, match.fixture))
            yield Coming(title, sitting.starts_at, match.stage, match, theirs, late)


def _awaiting_opponent(season: Season, team: int) -> Iterator[Coming]:
    """A playoff match that the team has reached ahead of its opponent."""
    if not (bracket := bracket_of(season)):
        return
    for spot, match in bracket.matches.items():
        if team not in match.due or all(match.due) or team in bracket.forfeiting:
            continue
        source = bracket.blank.pairings[spot].sources[match.due.index(None)]
        if source.spot:
            rivals = [bracket.names[one] for one in bracket.matches[source.spot].teams if one]
            number = bracket.blank.pairings[source.spot].number
            earlier = " vs. ".join(rivals) if len(rivals) == 2 else f"match {number}"
            booking = bracket.playoff.bookings.filter(round=spot[0], slot=spot[1]).first()
            yield Coming(
                f"vs. the {'loser' if source.loser else 'winner'} of {earlier}",
                booking.starts_at if booking else None,
                bracket.name_of(spot),
            )
