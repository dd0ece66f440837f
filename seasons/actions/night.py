"""An organizer's work on a whole night: its paper scores, and those who are absent."""

from dataclasses import dataclass, field
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.access import Actor
from scoring.refusals import Conflict
from scoring.results import Result
from seasons.actions import forfeits, schedule
from seasons.actions.games import record_fixture, refuse_if_on_hold, without_blank_game
from seasons.actions.lock import changing_entrant, changing_fixture
from seasons.models import Entrant, Fixture
from seasons.queries.fixtures import Progress
from seasons.queries.night import night_on

ABSENT = "Absent for the night."  # the note on an absence's forfeits


def enter_result(
    fixture: Fixture, number: int, result: Result, *, sides: tuple[int, ...], by: Actor
) -> None:
    """Records one game from paper, dated as its match was. Sent twice, it counts once.

    `sides` is the match's `entrant_ids` as the organizer saw them.
    """
    with changing_fixture(fixture) as now:
        if _is_new(now, number, result, sides, by):
            due = max([now.fixture.starts_at, *(game.played_at for game in now.games.values())])
            played_at = timezone.now() if now.nights_away >= 0 else due
            record_fixture(now.fixture, result, by=by, number=number, played_at=played_at)


def enter_forfeit(
    fixture: Fixture, number: int, winner: int | None, *, sides: tuple[int, ...], by: Actor
) -> bool:
    """Forfeits that game and the rest of its match. False if it is only a claim so far."""
    with changing_fixture(fixture) as now:
        if now.over and number not in now.games and now.forfeits:
            number = max(now.games)  # an earlier row's forfeit decided the series
        is_new = _is_new(now, number, Result.forfeit(winner), sides, by)
        return not is_new or _forfeit_or_claim(now, winner, by)


@dataclass
class MissedMatches:
    """The titles of an absent entrant's matches, by what became of them."""

    settled: list[str] = field(default_factory=list)
    claimed: list[str] = field(default_factory=list)  # another organizer must confirm these
    begun: list[str] = field(default_factory=list)  # and so left alone


@transaction.atomic
def mark_absent(entrant: Entrant, night: date, *, by: Actor) -> MissedMatches:
    """Forfeits a team's matches of that night. Where partners rotate, the player sits them out."""
    season, missed, seen = entrant.season, MissedMatches(), set()
    # One match at a time, because a playoff forfeit may lead to another match on the same night.
    while True:
        with changing_entrant(entrant):
            listed = night_on(season, night)
            if season.rotates:
                if not season.absences.filter(entrant=entrant, night=night).exists():
                    season.absences.create(entrant=entrant, night=night)
                # With a bye, they could be given another absent player's seat.
                times = [sitting.starts_at for sitting in listed.sittings]
                season.byes.filter(entrant=entrant, starts_at__in=times).delete()
            theirs = (now for now in listed.fixtures if entrant.pk in now.fixture.entrant_ids)
            if not (now := next((now for now in theirs if now.fixture.pk not in seen), None)):
                return missed
            seen.add(now.fixture.pk)
            _miss(now, entrant, by, missed)


def _miss(now: Progress, entrant: Entrant, by: Actor, missed: MissedMatches) -> None:
    fixture, side = now.fixture, int(entrant.pk != now.fixture.home_id)
    now = without_blank_game(now, by, ABSENT)
    if now.over:
        if not fixture.home_partner_id and _won_by_absence(now, side) and now.ruled_by(by):
            forfeits.lift_forfeit(fixture, by=by, reason="Both sides were absent.")
            forfeits.forfeit(fixture, None, by=by, note=ABSENT)
            missed.settled.append(fixture.title)
    elif now.in_play or (now.games and fixture.home_partner_id):
        missed.begun.append(fixture.title)
    elif fixture.home_partner_id:
        schedule.sit_out(fixture, entrant)
        missed.settled.append(fixture.title)
    else:
        counts = _forfeit_or_claim(now, 1 - side, by, ABSENT)
        (missed.settled if counts else missed.claimed).append(fixture.title)


def _won_by_absence(now: Progress, side: int) -> bool:
    """Whether the side won by forfeit from a team that is still in the regular season."""
    fixture = now.fixture
    if fixture.playoff_round or fixture.home.withdrawn_at or fixture.away.withdrawn_at:
        return False
    return {game.card.result for game in now.forfeits} == {Result.forfeit(side)}


def _forfeit_or_claim(now: Progress, winner: int | None, by: Actor, note: str = "") -> bool:
    """An organizer who plays in the match can only claim its forfeit, and then this is False."""
    at_once = now.ruled_by(by)
    (forfeits.forfeit if at_once else forfeits.claim_forfeit)(now.fixture, winner, by=by, note=note)
    return at_once


def _is_new(now: Progress, number: int, result: Result, sides: tuple[int, ...], by: Actor) -> bool:
    """False if the game has this result already. Refuses one that it cannot take."""
    if now.fixture.entrant_ids != sides:
        raise Conflict("Its players have changed. Check the names, and save again.")
    refuse_if_on_hold(now)
    now = without_blank_game(now, by, "A result was entered from paper instead.")
    if game := now.games.get(number):
        if game.card.result == result:
            return False
        raise Conflict("This game already has a score. Open it to correct it.")
    if now.in_play:
        raise Conflict("A phone is scoring this match. Finish or abandon that game first.")
    if now.next_number is None or number not in now.unplayed:
        raise Conflict("This match has no such game left to play. Leave the row empty.")
    if number != now.next_number:
        raise ValidationError(f"Enter game {now.next_number} first.")
    return True
