"""What one cell says: its text, and the number or the two scores in it."""

import re
import unicodedata
from decimal import Decimal

from common.csv_escaping import cell_text

_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’ʼ", "'"))
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}")
_DECIMAL = re.compile(r"\d{1,12}([.,]\d{1,15})?(e[+-]?\d{1,2})?")
_SCORE = r"(-? ?\d+|\(\d+\))"
_PAIR = re.compile(rf"{_SCORE} ?(?:-|:|/|,|to|vs?\.?) ?{_SCORE}")


def tidy(text: str) -> str:
    """Strips stray spaces, and the apostrophe that keeps a name from being a formula."""
    text = " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())
    return cell_text(text)


def fold(text: str) -> str:
    """Normalizes text, so that every way of typing the same words compares equal."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN)


def whole_number(text: str) -> int | None:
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


def quoted(text: str) -> str:
    return f"“{text[:45]}…”" if len(text) > 46 else f"“{text}”"
