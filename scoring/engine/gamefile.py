"""The game file: JSON, one game or one game per line. docs/game-file.md describes it."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from scoring.engine.hand import MOST_HANDS, Hand
from scoring.engine.refusal import Refusal, quoted
from scoring.engine.replay import Sheet
from scoring.engine.rules import Rules

FORMAT = 1
MEGABYTE = 1024 * 1024
LARGEST_FILE = 64 * MEGABYTE
LARGEST_GAME = 4 * MEGABYTE
_EXAMPLE = '{"format": 1, "rules": {"preset": "standard"}, "hands": []}'


def game_dict(rules: Rules, hands: Iterable[Hand]) -> dict[str, Any]:
    """A game as a file holds it, with every option spelled out."""
    return {"format": FORMAT, "rules": rules.to_dict(), "hands": [one.to_dict() for one in hands]}


def result_dict(result: Sheet | Refusal) -> dict[str, Any]:
    """What `score --json` prints for a game."""
    if isinstance(result, Refusal):
        return {"error": str(result), "hand": result.hand}
    return {
        "hands": [
            {
                "points": row.points,
                "totals": row.totals,
                "bags": row.bags,
                "counted": row.counted,
                "lines": [
                    [{"label": line.label, "points": line.points} for line in side.lines]
                    for side in row.sides
                ],
            }
            for row in result.rows
        ],
        "totals": result.totals,
        "winner": result.winner,
        "ended_by": result.ended_by,
        "warnings": result.warnings,
    }


def score_file(content: bytes) -> Iterator[Sheet | Refusal]:
    """Each game's sheet, or why it has none. One bad game does not stop the rest."""
    if len(content) > LARGEST_FILE:
        yield Refusal(f"The file is larger than {LARGEST_FILE // MEGABYTE} MB. Split it up.")
    elif not (text := _decoded(content)).strip():
        yield Refusal(f"The file is empty. A game looks like {_EXAMPLE}.")
    else:
        for first_line, game in _split_games(text):
            try:
                yield score_game(_parsed(game, first_line))
            except Refusal as refusal:
                yield refusal


def score_game(game: Any) -> Sheet:
    """Scores one game that is already parsed. Raises Refusal at its first error."""
    if not isinstance(game, dict):
        advice = " Put each game on a line of its own." if isinstance(game, list) else ""
        raise Refusal(f"A game must be an object such as {_EXAMPLE}, not {quoted(game)}.{advice}")
    if type(version := game.get("format", FORMAT)) is not int or version != FORMAT:
        raise Refusal(f'"format" must be {FORMAT}, not {quoted(version)}.')
    sheet = Sheet(Rules.from_dict(game.get("rules", {})))
    if "rules" not in game:
        sheet = replace(sheet, warnings=('The game has no "rules", so it is scored as Standard.',))
    if "hands" not in game:
        raise Refusal(f'The game has no "hands". A game looks like {_EXAMPLE}.')
    if not isinstance(game["hands"], list):
        raise Refusal(f'"hands" must be a list, not {quoted(game["hands"])}.')
    for number, hand in enumerate(game["hands"], 1):
        if number > MOST_HANDS:
            raise Refusal(f"A game holds at most {MOST_HANDS} hands.", number)
        try:
            sheet = sheet.after(Hand.from_dict(hand))
        except Refusal as refusal:
            raise Refusal(refusal.cause, number) from None
    return sheet


def _decoded(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        # Only names and notes are not ASCII, so a wrong guess here changes no score.
        old_windows = encoding == "utf-8"
        text = content.decode("cp1252" if old_windows else encoding, errors="replace")
    # Files joined end to end keep each one's byte-order mark.
    return re.sub("\r\n?", "\n", text).replace("\n\ufeff", "\n")


def _split_games(text: str) -> list[tuple[int, str]]:
    """Each game's text, and the line that it starts on."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    one_per_line = all(line.startswith("{") for _, line in lines) or any(
        line.lstrip().startswith("{") and '"hands"' in line and line.rstrip().endswith("}")
        for _, line in lines
    )
    return lines if one_per_line and not _is_one_json_value(text) else [(1, text)]


def _is_one_json_value(text: str) -> bool:
    try:
        _parsed(text, 1)
    except Refusal:
        return False
    return True


def _parsed(text: str, first_line: int) -> Any:
    the_game = f"The game on line {first_line}"
    if len(text) > LARGEST_GAME:
        raise Refusal(f"{the_game} is larger than {LARGEST_GAME // MEGABYTE} MB.")
    try:
        return json.loads(
            text.rstrip(), object_pairs_hook=_refuse_repeated_keys, parse_float=read_number
        )
    except json.JSONDecodeError as error:
        place = f"Line {first_line + error.lineno - 1}, column {error.colno}"
        raise Refusal(f"{place}: {_syntax_fault(error)}") from None
    except Refusal as refusal:
        raise Refusal(f"{the_game} {refusal.cause}") from None
    except RecursionError:
        raise Refusal(f"{the_game} is nested too deeply.") from None
    except ValueError:
        raise Refusal(f"{the_game} holds a number with too many digits.") from None


def read_number(text: str) -> float:
    """Reads "4.0" as the integer 4, because spreadsheets write whole numbers that way."""
    return int(number) if (number := float(text)).is_integer() else number


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"gives {quoted(key)} twice in one object. Keep one.")
    return found


def _syntax_fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    if error.msg == "Extra data":
        return "more follows the end of the game. Put each game on a line of its own."
    in_a_word = error.doc[: error.pos].strip() and any(
        word.startswith(rest) for word in ("true", "false", "null", "-")
    )
    in_an_escape = error.msg.startswith("Invalid \\u") and '"' not in rest
    if in_a_word or in_an_escape or error.msg.startswith("Unterminated"):
        return "the game is cut short. Save or copy the whole file again."
    fault = error.msg.removesuffix(" at")
    return f"this is not JSON. {fault} at {quoted(rest[:20])}."
