"""The parts of a scorecard that other pages show too."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from scoring.card import Card
from scoring.engine import Row
from scoring.models import Game
from scoring.scorecard import drawing

register = template.Library()


@register.filter
def sums(row: Row, game: Game) -> list[dict[str, Any]]:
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


@register.simple_tag
def hand_rows(game: Game, card: Card) -> SafeString:
    return drawing.hand_rows(game, card)


def _whose(game: Game, seat: int, label: str) -> str:
    return f"{game.names[seat]}: {label}" if game.names else label
