"""Reading disputes: which are open, and what each would do."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from players.models import League
from scoring.arguments.consequences import changes_winner
from scoring.arguments.history_labels import dispute_label
from scoring.fold import after
from scoring.models import Dispute, Game
from scoring.models.disputes import DisputeQuerySet
from scoring.queries.cards import load_cards


def disputed_hands(game: Game) -> set[str]:
    """The keys of the hands that have an open dispute."""
    if not game.disputed:
        return set()
    return set(game.disputes.open().exclude(hand="").values_list("hand", flat=True))


@dataclass(frozen=True)
class DisputeLine:
    """A dispute as one line of a list."""

    dispute: Dispute

    @property
    def text(self) -> str:
        return f"{self.dispute.author} {dispute_label(self.dispute, self.dispute.game.card)}"

    @property
    def changes_winner(self) -> bool:
        card = self.dispute.game.card
        with suppress(ValidationError):
            return changes_winner(card, after(card, self.dispute.change_on(card)))
        return False


def list_disputes(disputes: Iterable[Dispute]) -> list[DisputeLine]:
    """For disputes of many games, selected with `game`. Their cards are read together."""
    lines = [DisputeLine(dispute) for dispute in disputes]
    load_cards(line.dispute.game for line in lines)
    return lines


def league_disputes(league: League) -> DisputeQuerySet:
    disputes = league.disputes.select_related("game", "player", "organiser")
    return disputes.prefetch_related("game__seats__player")


def open_disputes(game: Game) -> list[DisputeLine]:
    disputes = game.disputes.open().select_related("player", "organiser")
    return [DisputeLine(dispute) for dispute in disputes] if game.disputed else []
