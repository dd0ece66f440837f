"""Whether what is stored of each game is what its revisions add up to."""

from collections.abc import Iterable, Iterator

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet

from players.models import Player
from scoring.actions.games import RESULT_FIELDS, show_card
from scoring.actions.hands import hand_rows
from scoring.card import Card
from scoring.fold import after
from scoring.models import Dispute, Game, Hand, Revision
from scoring.models.hands import IN_PLAY, stored_card

# What the fold raises at data that no form would have made.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_HAND_COLUMNS = [f.name for f in Hand._meta.concrete_fields if f.name not in ("id", "game")]


def cards_of(revisions: Iterable[Revision]) -> Iterator[Card]:
    """The card after each revision. Raises ValidationError, naming the one at fault."""
    card = Card()
    for number, revision in enumerate(revisions, 1):
        if revision.number != number:
            raise ValidationError(f"revision {number} is missing")
        try:
            card = after(card, revision.change)
        except ValidationError as refusal:
            cause = " ".join(refusal.messages).rstrip(".")
            raise ValidationError(f"revision {number} is refused ({cause})") from None
        except MALFORMED:
            raise ValidationError(f"revision {number} cannot be read") from None
        yield card
    if not card.revision:
        raise ValidationError("it has no revisions")


def differing_games() -> Iterator[tuple[Game, list[str]]]:
    """Yields each game that differs from its replay, with the differences in words."""
    merged = dict(Player.objects.exclude(merged_into=None).values_list("pk", "merged_into"))
    in_dispute = Exists(Dispute.objects.open().filter(game=OuterRef("pk")))
    games: QuerySet[Game] = Game.objects.prefetch_related("revisions", "seats", "hands")
    for game in games.annotate(in_dispute=in_dispute).order_by("pk").iterator(chunk_size=100):
        found = list(_differences(game, merged))
        if game.disputed != game.in_dispute:
            found.append(f"disputed is {game.disputed}, but its disputes say {game.in_dispute}")
        if found:
            yield game, found


def _differences(game: Game, merged: dict[int, int | None]) -> Iterator[str]:
    try:
        *_, card = cards_of(game.revisions.all())
    except ValidationError as fault:
        yield from fault.messages
        return
    show_card(replayed := Game(), card, game.created_at)
    try:
        if stored_card(game.snapshot, []) != stored_card(replayed.snapshot, []):
            yield "the stored scorecard is not the replayed one"
    except MALFORMED:
        yield "the stored scorecard cannot be read"
    yield from _hand_differences(game.hands.all(), hand_rows(replayed))
    for name in RESULT_FIELDS:
        if (stored := getattr(game, name)) != (right := getattr(replayed, name)):
            yield f"{name} is {_shown(stored)}, but replays as {_shown(right)}"
    seated = {seat.number: seat.player_id for seat in game.seats.all()}
    if seated != {number: merged.get(pk, pk) for number, pk in enumerate(card.seats)}:
        yield "the players in its seats are not those that its history names"


def _hand_differences(stored: Iterable[Hand], replayed: list[Hand]) -> Iterator[str]:
    unmatched = {row.key: row for row in stored}
    for right in replayed:
        if not (row := unmatched.pop(right.key, None)):
            yield f"{right} is missing"
            continue
        for name in _HAND_COLUMNS:
            has, should_have = getattr(row, name), getattr(right, name)
            if name == "revision" and row.key == IN_PLAY:
                should_have = min(has, should_have)  # later revisions may have left it alone
            if has != should_have:
                yield f"{name} of {right} is {_shown(has)}, but replays as {_shown(should_have)}"
    for row in unmatched.values():
        yield f"{row} is stored, but its history has no such hand"


def _shown(value: object) -> str:
    return "empty" if value in (None, "") else str(value)
