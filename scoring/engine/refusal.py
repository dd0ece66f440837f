"""The one error that the scorer raises."""


class Refusal(ValueError):
    """Something that cannot be scored. `hand` counts from 1, and is None for the rules."""

    def __init__(self, cause: str, hand: int | None = None) -> None:
        super().__init__(f"Hand {hand}: {cause}" if hand else cause)
        self.cause = cause
        self.hand = hand
