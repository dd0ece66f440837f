"""The parts of a scorecard that other pages show too."""

from typing import Any

from django import template

from scoring.engine import Row
from scoring.models import Game
from scoring.scorecard.hand_list import hand_lines

register = template.Library()
register.simple_tag(hand_lines)


@register.filter
def side_arithmetic(row: Row, game: Game) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "lines": [
                (line.label if line.seat is None else _whose(game, line.seat, line.label), line)
                for line in side.lines
            ],
            "before": total - side.points,
            "total": total,
        }
        for name, side, total in zip(game.side_names, row.sides, row.totals, strict=True)
    ]


def _whose(game: Game, seat: int, label: str) -> str:
    return f"{game.names[seat]}: {label}" if game.names else label
