"""What one cell says: its text, and the number or the scores in it."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from common.csv_escaping import cell_text
from common.names import clean_name
from common.words import listed

_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\xad\u200b\u2060\ufeff]")
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’ʼ", "'"))
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}")
_DECIMAL = re.compile(r"\d{1,12}([.,]\d{1,15})?(e[+-]?\d{1,2})?")
_SCORE = r"(-? ?\d+|\(\d+\))"
_PAIR = re.compile(rf"{_SCORE} ?(?:-|:|/|,|to|vs?\.?) ?{_SCORE}")
_WON_OR_LOST = re.compile(r"(w|won|win|l|lost|loss|t|tie),? ?(?=[-(\d])")
_BETWEEN_GAMES = re.compile(r"(?<=[\d)])(?: ?[,;|/] ?| )(?=[-(]?\d)")


def tidy(text: str) -> str:
    """Strips stray spaces, and the apostrophe that keeps a name from being a formula."""
    return cell_text(clean_name(unicodedata.normalize("NFC", _UNSEEN.sub("", text))))


def fold(text: str) -> str:
    """Normalizes text, so that every way of typing the same words compares equal."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN)


def whole_number(text: str) -> int | None:
    if text.isdecimal() and len(text) <= 12:
        return int(text)
    text, sign = fold(text), 1
    if minus := re.fullmatch(r"- ?(.+)|(.+)-|\((.+)\)", text):
        text, sign = minus[1] or minus[2] or minus[3], -1
    text = text.removeprefix("+")
    if grouped := _THOUSANDS.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not _DECIMAL.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return sign * int(number) if number == int(number) else None


def two_scores(text: str) -> tuple[int, int] | None:
    """Reads two scores from one cell, such as 512-340, 512:-140 or 512 to (140)."""
    if pair := _PAIR.fullmatch(fold(text)):
        first, second = whole_number(pair[1]), whole_number(pair[2])
        if first is not None and second is not None:
            return first, second
    return None


def games_in(text: str) -> list[tuple[int, int]]:
    """Reads one game's scores or several, such as "510-300, 240-505". Empty if it holds other text.

    After a W or an L, the first side has the higher or the lower score, however they are written.
    """
    text = fold(text)
    if mark := _WON_OR_LOST.match(text):
        text = text[mark.end() :]
    if one := two_scores(text):
        if mark and (one[0] < one[1]) != mark[1].startswith("l"):
            return [one[::-1]]
        return [one]
    parts = _BETWEEN_GAMES.split(text) if len(text) < 200 else []
    games = [game for part in parts if (game := two_scores(part))]
    return games if len(games) == len(parts) else []


def quoted(text: str) -> str:
    return f"“{text[:45]}…”" if len(text) > 46 else f"“{text}”"


def numbered(rows: Sequence[int]) -> str:
    """Such as "rows 2, 5 and 9"."""
    rows = list(dict.fromkeys(rows))
    return f"{'rows' if len(rows) > 1 else 'row'} {listed(rows, most=8)}"
