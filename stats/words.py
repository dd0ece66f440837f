"""Formats percentages, scores and names for stats and recaps."""

from unicodedata import bidirectional

from common.words import points

DASH = "–"  # where there were no attempts


def percent(share: float | None) -> str:
    """Rounds to a whole percent, but never to 0% or 100% unless that is exact."""
    if share is None:
        return DASH
    whole = int(100 * share + 0.5)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def playoff_chance(chance: float) -> str:
    """A chance is exactly 0 or 1 only for a team that is out or has clinched."""
    if chance in (0, 1):
        return "Clinched" if chance else "Out"
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else percent(chance)


def score(first: int, second: int) -> str:
    return f"{points(first)}{' to ' if min(first, second) < 0 else '–'}{points(second)}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def bidi_isolated(name: str) -> str:
    """Does for plain text what <bdi> does: stops a right-to-left name reordering a score."""
    backwards = any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if backwards else name
