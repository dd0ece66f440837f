"""A game replayed from nothing, one revision at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

from players.models import Player
from scoring.card import Card, Entry
from scoring.fold import after
from scoring.models import Game, Revision


@dataclass(frozen=True)
class ReplayStep:
    revision: Revision
    before: Card
    after: Card


def timeline(game: Game) -> list[ReplayStep]:
    """Each revision with the card before and after it. Revision N is at index N - 1."""
    moments, card = [], Card()
    revisions = game.revisions.filter(number__lte=game.card.revision)
    for revision in revisions.select_related("player", "organiser"):
        moments.append(ReplayStep(revision, card, card := after(card, revision.change)))
    return moments


def seated_names(cards: Iterable[Card]) -> dict[int, str]:
    """Names by id for everyone seated on these cards. A merged player gets the kept name."""
    players = Player.objects.filter(pk__in={seat for card in cards for seat in card.seats})
    return {
        pk: kept or own for pk, own, kept in players.values_list("pk", "name", "merged_into__name")
    }


def scored_again_as(card: Card, undo: int) -> Entry | None:
    """The hand that took the place of the one undone by this revision."""
    return next((entry for entry in card.entries if entry.opened == undo), None)


def undone_for(card: Card, entry: Entry) -> Entry | None:
    """The hand that was undone, and then scored again as this one."""
    return next((one for one in card.entries if one.voided and one.revision == entry.opened), None)
