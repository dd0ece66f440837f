"""Reading disputes."""

from scoring.models import Game


def disputed_hands(game: Game) -> set[str]:
    """The keys of the hands that have an open dispute."""
    if not game.disputed:
        return set()
    return set(game.disputes.filter(closed_at=None).exclude(hand="").values_list("hand", flat=True))
