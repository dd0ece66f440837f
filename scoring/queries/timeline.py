"""A game replayed from nothing, one revision at a time."""

from dataclasses import dataclass

from scoring.card import Card
from scoring.fold import after
from scoring.models import Game, Revision


@dataclass(frozen=True)
class Moment:
    revision: Revision
    before: Card
    after: Card


def timeline(game: Game) -> list[Moment]:
    """Revision N is at index N - 1."""
    moments, card = [], Card()
    revisions = game.revisions.filter(number__lte=game.card.revision)
    for revision in revisions.select_related("player", "organiser"):
        moments.append(Moment(revision, card, card := after(card, revision.change)))
    return moments
