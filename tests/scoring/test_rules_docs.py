"""The reference in docs/rules.md comes from the options. To write it afresh:

python -m tests.scoring.test_rules_docs
"""

import json
import re
from pathlib import Path

from scoring.engine import OPTIONS, PRESETS, STANDARD
from scoring.engine.gamefile import result_dict, score_file
from scoring.engine.plain_sheet import plain_sheet

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = "## Reference\n"


def code(value):
    return f"`{json.dumps(value)}`"


def meaning(option):
    if option.choices:
        return "<br>".join(
            f"{code(value)}: {words}" for value, (_, words) in option.choices.items()
        )
    said = re.sub(r"\{\w+(?::(\w+))?\}", lambda m: f"*n* {m[1]}s" if m[1] else "*n*", option.says)
    off = f"<br>{code(None if option.optional else 0)}: {option.off}" if option.off else ""
    return f"{said} *n* is {option.allowed}.{off}"


def reference():
    lines = ["", "| Preset | Name | Differs from Standard |", "|---|---|---|"]
    for key, rules in PRESETS.items():
        changed = (f"`{o.name}` {code(o.value(rules))}" for o in rules.differences_from(STANDARD))
        lines.append(f"| `{key}` | {rules.name} | {', '.join(changed)} |")
    lines += ["", "| Option | On the form | Standard | Meaning |", "|---|---|---|---|"]
    for name, one in OPTIONS.items():
        lines.append(f"| `{name}` | {one.label} | {code(one.value(STANDARD))} | {meaning(one)} |")
    return "\n".join(lines) + "\n"


def written():
    return (DOCS / "rules.md").read_text(encoding="utf-8").split(REFERENCE)


def test_the_reference_is_in_step_with_the_options():
    assert written()[1] == reference(), __doc__


def test_the_example_game_file_prints_what_the_docs_show():
    page = (DOCS / "game-file.md").read_text(encoding="utf-8")
    game, sheet_text, result = re.findall(r"```\w*\n(.*?)```", page, re.DOTALL)
    [sheet] = score_file(game.encode())
    assert sheet_text == "Game 1. " + "\n".join(plain_sheet(sheet)) + "\n"
    assert json.loads(result) == json.loads(json.dumps(result_dict(sheet)))


if __name__ == "__main__":
    (DOCS / "rules.md").write_text(written()[0] + REFERENCE + reference(), encoding="utf-8")
