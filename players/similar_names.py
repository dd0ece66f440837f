"""Whether two names that were typed on different days may be one person."""

import re
from difflib import SequenceMatcher

from players.roster import name_key

_MIN_START = 3  # letters, so that Al is not taken for Alice
_MIN_LIKENESS = 0.75


def may_be_one_person(one: str, other: str) -> bool:
    """True of Mom and Momma, Ray and Uncle Ray, or Jon and John. It is only a reason to ask."""
    words = [re.findall(r"\w+", name_key(name)) for name in (one, other)]
    fewer, more = sorted(map(set, words), key=len)
    short, long = sorted(map("".join, words), key=len)
    return bool(short) and (
        fewer <= more
        or (len(short) >= _MIN_START and long.startswith(short))
        or SequenceMatcher(None, short, long).ratio() >= _MIN_LIKENESS
    )
