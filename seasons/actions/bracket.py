"""Making, replacing and removing playoff matches, so that they agree with the bracket."""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import ValidationError

from seasons.actions.timetable import Timetable
from seasons.engine.bracket import Spot, onward
from seasons.models import Booking, Fixture, Playoff, Season, Seed
from seasons.queries.playoffs import Bracket, bracket_of


def update_bracket(bracket: Bracket) -> None:
    """Moves the seeds that may still move, then replaces each match that has the wrong teams."""
    playoff = bracket.playoff
    if bracket.seeds_to_follow:
        forfeiting = bracket.forfeiting
        for seed, entrant in zip(bracket.seeds, bracket.earned, strict=True):
            seed.entrant_id, seed.declined_id, seed.forfeits = entrant, None, entrant in forfeiting
        Seed.objects.bulk_update(bracket.seeds, ["entrant", "declined", "forfeits"])
        bracket = Bracket(playoff)
    # One team's withdrawal can take over another's forfeit, which frees that one to come back.
    while (due := bracket.due_to_forfeit) != bracket.forfeiting:
        playoff.seeds.filter(entrant__in=due).update(forfeits=True)
        playoff.seeds.exclude(entrant__in=due).update(forfeits=False)
        bracket = Bracket(playoff)
    for pk, on_hold in bracket.holds_to_change.items():
        Fixture.objects.filter(pk=pk).update(on_hold=on_hold)

    unsettled = bracket.unsettled
    stale = [bracket.stored[match.spot].pk for match in unsettled if match.spot in bracket.stored]
    for old in Fixture.objects.filter(pk__in=stale):
        _keep_booking(playoff, old)
        remove_from_bracket(old)
    # Each is a new row, so that a page or a claim made for the old teams cannot act on the new.
    ready = [match for match in unsettled if match.playable]
    _schedule(bracket, [_new_fixture(playoff, match.spot, *match.due) for match in ready])


def remove_from_bracket(fixture: Fixture) -> None:
    """Deletes a playoff match. One that has games is kept, but loses its place."""
    if fixture.played.exists():
        fixture.playoff_slot, fixture.on_hold = None, False
        fixture.save(update_fields=["playoff_slot", "on_hold"])
    else:
        fixture.delete()


def start_of_round(playoff: Playoff, number: int) -> datetime:
    season = playoff.season
    start = playoff.starts_at.astimezone(season.league.zone)
    if not playoff.days_apart:
        return start + season.match_length(sum(playoff.best_of[: number - 1]))
    for _ in range(number - 1):
        start = playoff.next_night(start)
    return start


def follow_plan(bracket: Bracket) -> None:
    """Moves each match that has not begun to the time that a changed plan gives its round."""
    playoff = bracket.playoff
    bookings = list(playoff.bookings.all())
    for booking in bookings:
        booking.starts_at = start_of_round(playoff, booking.round)
    Booking.objects.bulk_update(bookings, ["starts_at"])
    for spot in bracket.fixtures.keys() - bracket.played.keys():
        bracket.fixtures[spot].starts_at = start_of_round(playoff, spot[0])
    refit(bracket)


def refit(bracket: Bracket) -> None:
    """Finds tables again for the matches that have not begun, after a change of time or length."""
    waiting = [fixture for spot, fixture in bracket.fixtures.items() if spot not in bracket.played]
    for fixture in waiting:
        fixture.moves += 1
    if bracket.playoff.run_from_a_desk:
        Fixture.objects.bulk_update(waiting, ["starts_at", "moves"])
    else:
        _give_tables(bracket, waiting)


def push_playoffs_back(season: Season, since: datetime) -> None:
    """Moves the playoff matches from `since` on whose teams are not known yet to the next week."""
    if not (playoff := Playoff.objects.filter(season=season).first()):
        return
    bookings = {booking.spot: booking for booking in playoff.bookings.all()}
    if playoff.starts_at >= since:
        playoff.starts_at = season.week_after(playoff.starts_at)
        playoff.save(update_fields=["starts_at"])
    elif playoff.confirmed_at:
        for spot in playoff.blank.pairings.keys() - Bracket(playoff).stored.keys() - {*bookings}:
            bookings[spot] = playoff.bookings.create(
                round=spot[0],
                slot=spot[1],
                starts_at=start_of_round(playoff, spot[0]),
                options=playoff.options_at(spot),
            )
    for booking in bookings.values():
        if booking.starts_at >= since:
            booking.starts_at = season.week_after(booking.starts_at)
    Booking.objects.bulk_update(bookings.values(), ["starts_at"])


def played_past(season: Season) -> set[int]:
    """Ids of the playoff matches that lead to one in which cards have been played."""
    if not (bracket := bracket_of(season)):
        return set()
    dealt = {
        spot
        for spot, fixture in bracket.fixtures.items()
        if any(link.game.points_0 is not None for link in bracket.games.get(fixture.pk, ()))
    }
    return {
        row.pk
        for spot, row in bracket.stored.items()
        if dealt & onward(bracket.matches, [spot]) - {spot}
    }


def check_order(fixture: Fixture, starts_at: datetime) -> None:
    """Refuses a time that would put a playoff match before one that feeds it."""
    if fixture.playoff_slot is None or not (bracket := bracket_of(fixture.season)):
        return
    for spot in bracket.fed_by(fixture.spot):
        if starts_at <= bracket.fixtures[spot].starts_at:
            raise ValidationError(
                f"{bracket.fixtures[spot].title} comes first in the bracket. "
                "Pick a later time, or move that match first."
            )
    for spot, other in bracket.fixtures.items():
        if fixture.spot in bracket.fed_by(spot) and other.starts_at <= starts_at:
            raise ValidationError(
                f"{other.title} comes next in the bracket. "
                "Pick an earlier time, or move that match first."
            )


def _keep_booking(playoff: Playoff, old: Fixture) -> None:
    table = "" if playoff.run_from_a_desk else old.table  # a desk gives it to another match
    kept = {"starts_at": old.starts_at, "table": table, "options": old.options}
    playoff.bookings.update_or_create(round=old.spot[0], slot=old.spot[1], defaults=kept)


def _new_fixture(playoff: Playoff, spot: Spot, home: int | None, away: int | None) -> Fixture:
    return Fixture(
        season=playoff.season,
        home_id=home or 0,
        away_id=away or 0,
        playoff_round=spot[0],
        playoff_slot=spot[1],
        games=playoff.games_at(spot),
        starts_at=start_of_round(playoff, spot[0]),
        options=playoff.options_at(spot),
    )


def _schedule(bracket: Bracket, fixtures: Sequence[Fixture]) -> None:
    if not fixtures:
        return
    bookings = {booking.spot: booking for booking in bracket.playoff.bookings.all()}
    used = []
    for fixture in fixtures:
        if kept := bookings.get(fixture.spot):
            fixture.starts_at, fixture.table = kept.starts_at, kept.table
            fixture.options = kept.options
            used.append(kept.pk)
    if used:
        Booking.objects.filter(pk__in=used).delete()
    if bracket.playoff.run_from_a_desk:
        Fixture.objects.bulk_create(fixtures)
    else:
        _give_tables(bracket, fixtures)


def _give_tables(bracket: Bracket, fixtures: Sequence[Fixture]) -> None:
    """Saves each match at its time, or as soon after as its feeders and the tables allow."""
    playoff, season = bracket.playoff, bracket.playoff.season
    if not fixtures:
        return
    for fixture in fixtures:
        for feeder in (bracket.stored[spot] for spot in bracket.fed_by(fixture.spot)):
            ends_at = feeder.starts_at + season.match_length(feeder.games)
            while fixture.starts_at < ends_at:
                later_night = playoff.days_apart and fixture.starts_at < feeder.starts_at
                fixture.starts_at = (
                    playoff.next_night(fixture.starts_at) if later_night else ends_at
                )
    timetable = Timetable(season, since=min(fixture.starts_at for fixture in fixtures))
    timetable.release(fixtures)
    for fixture in fixtures:
        timetable.fit_soonest(fixture)
