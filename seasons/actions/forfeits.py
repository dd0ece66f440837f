"""A forfeit is claimed, then confirmed by an organizer, who can also reverse it."""

from django.utils import timezone

from players.access import Actor
from players.models import Role
from scoring.actions.corrections import apply_change
from scoring.actions.games import revise
from scoring.changes import Change, Kind
from scoring.models import Game
from scoring.refusals import Conflict
from scoring.results import Result
from seasons.actions.games import add_game, refuse_if_on_hold, without_blank_game
from seasons.actions.lock import changing_fixture
from seasons.models import Fixture, ForfeitClaim
from seasons.queries.fixtures import Progress, own_seats, progress

State = ForfeitClaim.State


def claim_forfeit(
    fixture: Fixture, winner: int | None, *, by: Actor, note: str = ""
) -> ForfeitClaim:
    """Files a claim. `winner` is the side that came, or None for a double forfeit."""
    with changing_fixture(fixture) as now:
        if waiting := _waiting_claim(now):
            if waiting.winner == winner:
                return waiting
            raise Conflict("Another forfeit is already claimed here. An organizer will decide it.")
        _check_unplayed(now)
        if by.player_id and now.fixture.side_of(by.player_id) is not None:
            by = by.but(role=Role.PLAYER)
        return now.fixture.forfeit_claims.create(winner=winner, note=note, **by.signature)


def confirm_forfeit(claim: ForfeitClaim, *, by: Actor) -> None:
    """Forfeits each unplayed game, or in the playoffs as many as decide the series."""
    with changing_fixture(claim.fixture) as now:
        if not _settle_claim(claim, State.CONFIRMED, by):
            return
        _check_unplayed(now)
        now = without_blank_game(now, by, "The game was forfeited instead.")
        # The first unplayed game was due when the match was, or right after the last one.
        due = [now.fixture.starts_at, *(game.played_at for game in now.games.values())]
        played_at = min(max(due), timezone.now())
        facts = {
            "result": Result.forfeit(claim.winner),
            "reason": claim.note,
            "played_at": played_at,
        }
        while now.next_number:
            add_game(now, own_seats(now.fixture), by=by, **facts)
            now = progress(now.fixture)


def forfeit(fixture: Fixture, winner: int | None, *, by: Actor, note: str = "") -> None:
    """Records an organizer's forfeit at once, and refuses any waiting claim that disagrees."""
    with changing_fixture(fixture) as now:
        if now.over and any(game.card.result == Result.forfeit(winner) for game in now.forfeits):
            return
        if (waiting := _waiting_claim(now)) and waiting.winner != winner:
            _settle_claim(waiting, State.REFUSED, by)
        confirm_forfeit(claim_forfeit(fixture, winner, by=by, note=note), by=by)


def drop_claim(claim: ForfeitClaim, *, by: Actor) -> None:
    """Marks the claim withdrawn if `by` made it, and refused otherwise."""
    own = by.player_id is not None and by.player_id == claim.player_id
    with changing_fixture(claim.fixture):
        _settle_claim(claim, State.WITHDRAWN if own else State.REFUSED, by)


def reverse_forfeit(fixture: Fixture, *, by: Actor) -> None:
    """Abandons the match's forfeited games, so that they can be played."""
    with changing_fixture(fixture) as now:
        out = [one for side in now.fixture.sides for one in side if one.withdrawn_at]
        if out and now.forfeits:
            raise Conflict(f"{out[0]} withdrew. Bring them back under Teams to play this match.")
        for game in Game.objects.filter(pk__in=[game.pk for game in now.forfeits]):
            apply_change(game, Change(Kind.ABANDON), by=by, reason="The forfeit was reversed.")
        _mark_reversed(now, by)


def lift_forfeit(fixture: Fixture, *, by: Actor, reason: str = "The team came back.") -> None:
    """Reverses the forfeit of a withdrawal or an absence, which is any organizer's to do."""
    with changing_fixture(fixture) as now:
        for game in Game.objects.filter(pk__in=[game.pk for game in now.forfeits]):
            revise(game, Change(Kind.ABANDON), by=by, reason=reason)
        _mark_reversed(now, by)


def _mark_reversed(now: Progress, by: Actor) -> None:
    now.fixture.forfeit_claims.filter(state=State.CONFIRMED).update(
        state=State.REVERSED, decided_by=by.organiser_id, decided_at=timezone.now()
    )


def _waiting_claim(now: Progress) -> ForfeitClaim | None:
    return now.fixture.forfeit_claims.waiting().first()


def _check_unplayed(now: Progress) -> None:
    refuse_if_on_hold(now)
    if now.over:
        raise Conflict("This match has no game left to forfeit.")
    if now.in_play and now.in_play.card.entries:
        raise Conflict("A game of this match is being played. Finish or abandon it first.")


def _settle_claim(claim: ForfeitClaim, state: ForfeitClaim.State, by: Actor) -> bool:
    """Settles a waiting claim. Gives False if it already has this state, as after a double tap."""
    claim.refresh_from_db(fields=["state"])
    if claim.state == state:
        return False
    if claim.state != State.WAITING:
        raise Conflict("That claim was settled meanwhile. Here is how the match stands.")
    claim.state, claim.decided_by_id, claim.decided_at = state, by.organiser_id, timezone.now()
    claim.save(update_fields=["state", "decided_by", "decided_at"])
    return True
