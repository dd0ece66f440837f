"""Numbers and names as they go into a sentence, for every app."""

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


def agree(side: object, singular: str, plural: str) -> str:
    """The verb for a side: "Book Club wins", but "Ann & Cal win"."""
    return plural if " & " in str(side) else singular


def t_for_tie(letters: str) -> str:
    """Records and exports spell a tie D, as in "WWDL". People read it as T."""
    return letters.replace("D", "T")


def listed(words: Sequence[object], most: int | None = None) -> str:
    """Such as "Ann, Bea and Cal", or with a `most` of 2, "Ann, Bea and 1 more"."""
    shown = [str(word) for word in words[:most]]
    if more := len(words) - len(shown):
        shown.append(f"{more:,} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)
