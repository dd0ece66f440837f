from django import template

from players.access import Actor
from scoring.actions.keeping import keep_refusal
from scoring.models import Game
from scoring.queries.started import may_keep_standings
from scoring.queries.tables import Line, with_new_partners

register = template.Library()
register.filter(may_keep_standings)
register.filter(with_new_partners)


@register.filter
def may_keep(actor: Actor, game: Game) -> bool:
    return not actor.keeps and keep_refusal(game, actor) is None


@register.filter
def waiting_line(game: Game) -> Line | None:
    return Line(game.table, game) if game.table else None
