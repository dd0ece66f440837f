"""What other pages show of corrections and disputes."""

from django import template

from scoring.card import Card
from scoring.consequences import consequences
from scoring.models import Game

register = template.Library()


@register.simple_tag
def consequences_of(game: Game, proposed: Card) -> list[str]:
    return consequences(game.card, proposed, game.side_names)
