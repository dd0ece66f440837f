"""Shares, scores and names, as they go into a figure or a recap."""

from unicodedata import bidirectional

from common.words import points

DASH = "–"  # where there were no attempts


def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return DASH
    whole = int(100 * share + 0.5)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def score(first: int, second: int) -> str:
    return f"{points(first)}{' to ' if min(first, second) < 0 else '–'}{points(second)}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def isolated(name: str) -> str:
    """What <bdi> does, for plain text: a right-to-left name cannot pull a score out of order."""
    backwards = any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if backwards else name
