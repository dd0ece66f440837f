"""What a column can hold, and what its heading says about that."""

import re
from enum import StrEnum

from transfer.sheets.cells import fold


class Holds(StrEnum):
    NOTHING = "skip"
    ID = "id"
    DATE = "date"
    TIME = "time"
    HOME = "home"
    AWAY = "away"
    HOME_PLAYER = "home-player"
    AWAY_PLAYER = "away-player"
    HOME_SCORE = "home-score"
    AWAY_SCORE = "away-score"
    SCORES = "scores"
    SCORES_AWAY_FIRST = "scores-away-first"
    WINNER = "winner"
    FORFEIT = "forfeit"
    NOTE = "note"
    SEASON = "season"
    DIVISION = "division"
    STAGE = "stage"
    FORMAT = "format"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("-", " ").capitalize()


TEAMS = (Holds.HOME, Holds.AWAY)
PLAYERS = (Holds.HOME_PLAYER, Holds.AWAY_PLAYER)
POINTS = (Holds.HOME_SCORE, Holds.AWAY_SCORE)
BOTH_SCORES = (Holds.SCORES, Holds.SCORES_AWAY_FIRST)
_LABELS = {
    Holds.NOTHING: "Not used",
    Holds.ID: "ID",
    Holds.HOME: "Home team",
    Holds.AWAY: "Away team",
    Holds.SCORES: "Both scores, home first",
    Holds.SCORES_AWAY_FIRST: "Both scores, away first",
    Holds.NOTE: "Result or note",
}
_NAMES = {
    Holds.ID: r"((game|match|fixture|row) )?(id|no|nr|num|number|#)|game|match|ref",
    Holds.DATE: r"((game|match) )?(date|night|day)( played| (and )?time)?|played( on| at)?|when"
    r"|date of (the )?(game|match|play)",
    Holds.TIME: r"(start )?time|starts?",
    Holds.FORFEIT: r"forfeit(s|ed)?( by)?",
    Holds.NOTE: r"results?( note)?|notes?|comments?|remarks?|status|outcome",
    Holds.SEASON: r"season",
    Holds.DIVISION: r"div|division|group|pool|conference",
    Holds.STAGE: r"stage|phase|(game )?type",
    Holds.FORMAT: r"format",
    Holds.NOTHING: r"(week|wk|round|rd|table|court|board|lane|field|room|session)( no| number| #)?"
    r"|lanes|courts|tables|venue|location|hands|margin|bye|(first )?dealer|dealt( first)?"
    r"|score ?keeper|scorer|referee|(reported|entered|scored) by|(win|won) by \w+s",
}
SCORE_WORD = re.compile(r"\b(final scores?|scores?|goals|runs|points?|pts|totals?|final)\b")
# A number about a game that is not its score.
STATISTIC = re.compile(
    r"\b(diff\w*|margin|spread|avg|average|per|pct|half\w*|ht|running|target|bonus|penalt\w+"
    r"|bags?|nils?|books?|tricks?|bids?|hands?|loners?|euchres|rating|elo|rank|seed|id|year"
    r"|attendance|minutes|duration|fee|paid|dues|phone|record)\b"
)
_SCORE_ABBREVIATIONS = {"hg": 0, "ag": 1, "fthg": 0, "ftag": 1, "pf": 0, "pa": 1, "gf": 0, "ga": 1}
_SIDES = (
    r"home|host|us|we|our|your|my|win(ners?|ning)|w|north|south|n ?s|1|a|one|for|first",
    r"away|visit(ors?|ing)|guests?|road|them|they|their|opp|opponents?|opposing|los(ers?|ing)|l"
    r"|east|west|e ?w|2|b|two|against|second",
)


def words_of(heading: str) -> str:
    """Such as "home team 1", for "HomeTeam_1"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:60])
    return " ".join(re.findall(r"[^\W\d_]+|\d+|#", re.sub(r"\(.*\)|'s", "", fold(spaced))))


def named(words: str) -> tuple[str, int | None] | None:
    """What a heading says: a `Holds`, or else team, player or score with its side if given.

    A "labeled score" has a word of the sheet's own for its side, as `red_score` does.
    """
    for holds, names in _NAMES.items():
        if re.fullmatch(names, words):
            return holds, None
    if words in _SCORE_ABBREVIATIONS:
        return "score", _SCORE_ABBREVIATIONS[words]
    kind, rest = "team", words
    if SCORE_WORD.search(words):
        kind, rest = "score", SCORE_WORD.sub("", words)
    elif found := re.fullmatch(r"(.*?) ?\b(?:player|partner|p)(?: [1-4a-d])?(?: name)?", words):
        kind, rest = "player", found[1]
    elif found := re.fullmatch(
        r"(home|away|winner|loser|opp|opponent|team [12ab]) [12]|(north|south|east|west)", words
    ):
        kind, rest = "player", found[1] or found[2]
    rest = " ".join(re.sub(r"\b(teams?|side|pair|name|t)\b", "", rest).split())
    if not words or (kind == "team" and len(words) == 1):
        return None
    if (side := side_named(rest)) is not None or not rest:
        return kind, side
    return ("labeled score", None) if kind == "score" and not STATISTIC.search(rest) else None


def side_named(words: str) -> int | None:
    return next((side for side, names in enumerate(_SIDES) if re.fullmatch(names, words)), None)


def side_mentioned(words: str) -> int | None:
    """The side that one of a longer heading's words names, as in "visiting club"."""
    sides = {side_named(word) for word in words.split() if len(word) > 2} - {None}
    if says_winner(words) or says_loser(words):
        sides.add(int(says_loser(words)))
    return sides.pop() if len(sides) == 1 else None


def says_winner(words: str) -> bool:
    return bool(re.match(r"win(s?\b|n)|won\b|victor|w\b|w[abp]\b", words))


def says_loser(words: str) -> bool:
    return bool(re.match(r"los[eist]|l\b|l[abp]\b", words))
