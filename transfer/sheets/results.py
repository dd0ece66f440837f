"""The games of one row, from its scores, its Winner and Forfeit columns, and its notes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from common.words import points as shown
from transfer.sheets.cells import fold, games_in, quoted
from transfer.sheets.limits import BadRow, NotAGame
from transfer.sheets.notes import VERBS, Called, Words, plain, read_note
from transfer.sheets.questions import Questions
from transfer.sheets.scores import NO_SCORE, Score, Style, UnclearNote, read_points, read_score

MOST_QUESTIONS = 50
_WINNER_MARKS = {"h": 0, "w": 0, "win": 0, "won": 0, "a": 1, "l": 1, "loss": 1, "lost": 1} | VERBS


@dataclass(frozen=True)
class ResultCells:
    number: int  # the row's
    names: tuple[str, str]
    called: Called
    games: list[Sequence[str]]  # for each, a cell for each side or one cell with both
    notes: list[str]
    winner: str
    forfeit: str


def read_results(row: ResultCells, style: Style, questions: Questions) -> list[Score | None]:
    """One score for each game, or a single None for a match still to play."""
    games = [game for cells in row.games for game in _split(cells)]
    filled = [cells for cells in games if not all(NO_SCORE.fullmatch(fold(c)) for c in cells)]
    if filled[1:]:
        # Beside other games, 0–0 is a game that was not needed.
        zeros = [cells for cells in filled if re.fullmatch(r"0\W+0", " ".join(cells))]
        filled = [cells for cells in filled if cells not in zeros] or filled[:1]
    words, notes = Words(), list(row.notes)
    understood = _read_winner(row, words)
    notes += _forfeit_notes(row, words, bool(filled))
    try:
        if filled[1:]:
            return [*_several(row, filled, notes, style, words)]
        score = read_score((filled or games or [()])[0], notes, row.called, style, words)
    except UnclearNote as unclear:
        return _ask(row, unclear, questions, filled, style)
    if not (score or understood):
        raise BadRow(f"The winner, {quoted(row.winner)}, is neither side. Write its name.")
    return [score]


def _split(cells: Sequence[str]) -> list[Sequence[str]]:
    if len(cells) == 1 and (games := games_in(cells[0]))[1:]:
        return [[f"{first} to {second}"] for first, second in games]
    return [cells]


def _several(
    row: ResultCells, games: list[Sequence[str]], notes: list[str], style: Style, words: Words
) -> list[Score]:
    """Each game goes by its own points. Whoever is named as the winner must have won most."""
    each = replace(style, winner_first=False, winners_score_first=False)
    scores = [
        score for cells in games if (score := read_score(cells, [], row.called, each, Words()))
    ]
    if any(notes):
        # A note is about the whole match, so it is checked against a game that its winner won.
        last = read_score(games[-1], notes, row.called, each, replace(words, winner=None))
        if not last or (last.points is None) != (scores[-1].points is None):
            raise UnclearNote(next(filter(None, notes)), scores[0].points)
    winner, wins = 0 if style.winner_first else words.winner, Counter(s.winner for s in scores)
    if winner is not None and wins[winner] < wins[1 - winner]:
        if not style.winners_score_first:
            raise BadRow(f"{row.names[winner]} is named the winner, but lost most of the games.")
        scores = [score.flipped() for score in scores]
    return scores


def _read_winner(row: ResultCells, words: Words) -> bool:
    """False if the Winner column has something in it that was not understood."""
    if NO_SCORE.fullmatch(fold(row.winner)):
        return True
    text = plain(row.winner)
    sides = [side for name, side in row.called if name in (text, f"team {text}")]
    if sides or text in _WINNER_MARKS:
        words.winner = sides[0] if sides else _WINNER_MARKS[text]
        return True
    phrases = ["tie"] if text in ("d", "t") else [text, f"{text} won"]
    return any(read_note(phrase, row.called, words) for phrase in phrases)


def _forfeit_notes(row: ResultCells, words: Words, scored: bool) -> list[str]:
    text = fold(row.forfeit)
    if text in ("y", "yes", "x", "true", "1", "✓"):
        return ["forfeit"]
    if text in ("n", "no", "false", "0"):
        return ["played"] if scored else []
    if not text.strip("-") or read_note(text, row.called, words):
        return []
    return [f"{row.forfeit} forfeited"]


def _ask(
    row: ResultCells,
    unclear: UnclearNote,
    questions: Questions,
    games: list[Sequence[str]],
    style: Style,
) -> list[Score | None]:
    (home, away), points = row.names, unclear.points
    said = f"has {shown(points[0])} to {shown(points[1])}" if points else "has no scores"
    text = f"{home} vs. {away} {said}, and the note {quoted(unclear.note)}."
    if len(questions.asked) >= MOST_QUESTIONS:
        raise BadRow(f"{text} Make them agree.")
    options: dict[str, tuple[str, list[Score | None]]] = {}
    if points:
        every = [read_points(cells, row.called, style, Words()) for cells in games]
        scores = [Score.on_points(one) for one in (every if games[1:] else [points]) if one]
        options["score"] = "It was played, and the score is right", [*scores]
    else:
        for side, key in enumerate(("home-won", "away-won")):
            options[key] = f"{row.names[side]} won", [Score(side, None, winner_only=True)]
    options |= {
        "home-forfeit": (f"{home} forfeited", [Score(1, None)]),
        "away-forfeit": (f"{away} forfeited", [Score(0, None)]),
        "double-forfeit": ("Both forfeited", [Score(None, None)]),
        "unplayed": ("It is still to be played", [None]),
        "skip": ("Leave this row out", []),
    }
    labels = {key: label for key, (label, _) in options.items()}
    answer = questions.ask(
        f"row-{row.number}", f"In row {row.number}, {text} What happened?", labels
    )
    if answer in (None, "skip"):
        raise NotAGame("Left out, as you chose" if answer else "Waiting for your answer")
    return options[str(answer)][1]
