"""What other pages show of corrections and disputes."""

from typing import Any

from django import template

from players.access import Actor
from scoring.access import may_correct_or_dispute
from scoring.arguments.consequences import later_game_warning, what_changes
from scoring.card import Card
from scoring.models import Dispute, Game
from scoring.queries import disputes
from scoring.queries.notices import notices_for, score_words
from scoring.queries.waiting import waiting_for

register = template.Library()
register.filter("may_correct_or_dispute", may_correct_or_dispute)
register.filter(score_words)
register.simple_tag(waiting_for)


@register.simple_tag
def consequences_of(game: Game, proposed: Card) -> list[str]:
    return later_game_warning(game, proposed) + what_changes(game, game.card, proposed)


@register.simple_tag
def scorecard_notices(game: Game, actor: Actor) -> dict[str, Any]:
    """Picks the one dispute or notice that fits on the scorecard, and counts the rest.

    A dispute that this viewer must answer comes first, then a notice, then any other dispute.
    """
    side = game.side_of(actor.player_id) if game.disputed and game.league_id else None
    theirs: list[disputes.DisputeLine] = []
    others: list[disputes.DisputeLine] = []
    for listed in disputes.open_disputes(game):
        answers = (
            side == 1 - listed.dispute.side and listed.dispute.state != Dispute.State.CONTESTED
        )
        (theirs if answers or (actor.keeps and not game.league_id) else others).append(listed)
    notices = notices_for(actor, game) if game.league_id else []
    return {
        "theirs": theirs[:1],
        "notices": [] if theirs else notices[:1],
        "others": [] if theirs or notices else others[:1],
        "more": max(len(theirs) + len(notices) + len(others) - 1, 0),
    }
