"""Numbers and names as they go into a sentence, for every app. The engines have their own."""

from collections.abc import Sequence


def points(number: int) -> str:
    """With a real minus sign."""
    return str(number).replace("-", "−")


def signed(number: float) -> str:
    return f"{round(number):+d}".replace("-", "−") if round(number) else "0"


def some(number: int, noun: str) -> str:
    """Such as "1 game", "1,200 games" or "2 matches"."""
    plural = "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def listed(words: Sequence[object], most: int | None = None) -> str:
    """Such as "Ann, Bea and Cal", or with a `most` of 2, "Ann, Bea and 1 more"."""
    shown = [str(word) for word in words[:most]]
    if more := len(words) - len(shown):
        shown.append(f"{more:,} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)
