"""Fixing who sat where, when it puts somebody on the other side."""

from collections.abc import Sequence
from dataclasses import replace

from common.slots import ask_slot
from players.access import Actor
from players.locks import current_ids
from players.models import Player
from scoring.card import Card
from scoring.models import Dispute, Game


def as_seated(game: Game) -> Card:
    """The card's own ids may be of duplicates that have since been merged."""
    return replace(game.card, seats=tuple(player.pk for player in game.players))


def seating_refusal(game: Game, seats: Sequence[int]) -> str | None:
    """Why nobody may seat the game so, or None. Only a competition that counts it objects."""
    refusal: str | None = ask_slot("seating_refusal", game, current_ids(seats))
    return refusal


def left_out(actor: Actor, dispute: Dispute, proposed: Card) -> list[Player]:
    """Whoever would be moved off the side that is ahead, if they neither asked nor agree.

    Or a loser and one of the winners could settle it between them.
    """
    game, card = dispute.game, as_seated(dispute.game)
    totals = card.sheet.totals
    ahead = card.result.winner if card.result else None
    if not card.result and totals[0] != totals[1]:
        ahead = totals.index(max(totals))
    if ahead is None:
        return []
    moved = [one for one in game.players[ahead::2] if one.pk in proposed.sides[1 - ahead]]
    return [] if {one.pk for one in moved} & {actor.player_id, dispute.player_id} else moved
