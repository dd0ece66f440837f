"""What the words beside a score say: who won, who forfeited, or that nobody played."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from transfer.sheets.cells import fold

Called = Sequence[tuple[str, int]]  # each plain name that a side goes by, with that side

_FORFEIT = (
    r"(?:forfeit(?:s|ed)?|forfiet|ff?t?|default(?:ed)?|no[ -]?show(?:ed)?|dns"
    r"|did(?:n't| not) show(?: up)?)"
)
WON = r"(?:w|wins?|won)"
WON_BY_FORFEIT = rf"(?:{WON},? (?:by |on )?{_FORFEIT}|{_FORFEIT} {WON}|walkover|w/o)"
LOST_BY_FORFEIT = rf"(?:(?:l|lost|loss),? (?:by |on )?)?{_FORFEIT}(?: loss)?"
_DOUBLE = (
    rf"(?:double|both|mutual)(?: teams| sides)?[ -]{_FORFEIT}|dff?|{_FORFEIT} ?- ?{_FORFEIT}"
    r"|(?:neither(?: team| side)?|nobody|no one) (?:showed(?: up)?|came)"
)
# A word between two names, as in "Aces, beat, Cuts", and the side that it makes the winner.
VERBS = {**dict.fromkeys(["beat", "beats", "def", "defeated", "over"], 0), "lost to": 1}
_TIED = ("draw", "drawn", "tie", "tied")
_BETWEEN_CLAUSES = re.compile(r"[(),;:!]|\. | -+ |\b(?:because|due to|after|so|but)\b")
FORFEIT_WORD = re.compile(
    r"forfeit|forfiet|no[ -]?show|(?:n't|not|never) (?:show|come|make it)|walkover|conceded?"
    r"|\bdefault|disqualif|\bdq\b"
)
POSTPONED_WORD = re.compile(
    r"postpon|\bppd\b|(?:rain|snow)(?:ed)? ?out|not (?:yet )?played|unplayed|to be played"
    r"|did(?:n't| not) play|\bdnp\b"
)
UPCOMING_WORD = re.compile(r"scheduled?|upcoming|\btb[adc]\b|to play|moved to")
CALLED_OFF_WORD = re.compile(
    r"cancell?ed|abandoned|called off|\bvoid|(?:n't|not) count\b|no contest"
)
# These say that the score beside them is not how the game ended.
UNSETTLED_WORD = re.compile(
    r"\b(suspended|unfinished|incomplete|not finished|to be (finished|completed|replayed)"
    r"|retired|withdrew|reversed|swapped|backwards?|overturned)\b"
)
# A note with one of these tells a story about the game, and makes no claim about its result.
HEDGE = re.compile(r"\b(nearly|almost|from|originally|make-?up|made up|avoided|no forfeit)\b")


@dataclass
class Words:
    forfeit: bool = False
    played: bool = False
    tied: bool = False
    winner: int | None = None
    losers: frozenset[int] = frozenset()  # by forfeit


def plain(text: str) -> str:
    return " ".join(re.sub(r"[().!*]", " ", fold(text)).split())


def changes_a_result(cell: str) -> bool:
    text = fold(cell)
    return any(word.search(text) for word in (FORFEIT_WORD, POSTPONED_WORD, CALLED_OFF_WORD))


def read_clauses(note: str, called: Called, words: Words) -> bool:
    """Reads the known phrases of a longer note, such as "Cuts forfeited (car trouble)"."""
    clauses = filter(str.strip, _BETWEEN_CLAUSES.split(fold(note[:500])))
    return sum(read_note(clause, called, words) for clause in clauses) > 0


def read_note(note: str, called: Called, words: Words) -> bool:
    """Adds what a note says to `words`. False if it is not one of the phrases that are known."""
    text = plain(note)
    if text == "played" or text in _TIED:
        words.played, words.tied = True, words.tied or text in _TIED
    elif re.fullmatch(_DOUBLE, text):
        words.forfeit, words.losers = True, frozenset([0, 1])
    elif re.fullmatch(rf"{LOST_BY_FORFEIT}|{WON_BY_FORFEIT}|by {_FORFEIT}", text):
        words.forfeit = True
    else:
        return any(
            _read_note_about_side(side, _with_placeholders(text, name, called[1 - side][0]), words)
            for name, side in called
            if name in text
        )
    return True


def _with_placeholders(text: str, name: str, opponent: str) -> str:
    """Such as "@ beat %", for "aces beat bags"."""
    text = text.replace(name, "@", 1)
    return f"{text.removesuffix(opponent)}%" if text.endswith(f" {opponent}") else text


def _read_note_about_side(side: int, text: str, words: Words) -> bool:
    if re.fullmatch(rf"@:? {LOST_BY_FORFEIT}( to %)?|{_FORFEIT}(?: by|:|,| -)? @", text):
        words.forfeit, words.losers = True, words.losers | {side}
    elif re.fullmatch(rf"@:? {WON_BY_FORFEIT}|@ by {_FORFEIT}|{WON_BY_FORFEIT} (for|to) @", text):
        words.forfeit, words.winner = True, side
    elif re.fullmatch(rf"(played[,:;] )?@ ({WON}|(beats?|def|defeated) %)", text):
        words.winner, words.played = side, words.played or text.startswith("played")
    elif text in ("@ lost", "@ lost to %"):
        words.winner = 1 - side
    else:
        return False
    return True
