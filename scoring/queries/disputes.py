"""Reading disputes: what each would do, and who is being waited for."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet, Value
from django.urls import reverse
from django.utils import timezone

from players.access import Actor
from players.models import League
from scoring.arguments.consequences import changes_winner
from scoring.arguments.history_labels import author_label, dispute_label, revision_label
from scoring.changes import Kind
from scoring.fairness import deadline
from scoring.fold import after
from scoring.models import Dispute, Game, Notice, Revision
from scoring.models.disputes import DisputeQuerySet
from scoring.queries.cards import load_cards
from scoring.queries.timeline import scored_again_as

MAX_NOTICES = 20
_DISPUTE_ROUTES = {
    Kind.START: "game_declare",
    Kind.DECLARE: "game_declare",
    Kind.SEATS: "game_seats",
    Kind.ABANDON: "game_resume",
    Kind.RESUME: "game_abandon",
}


def disputed_hands(game: Game) -> set[str]:
    """The keys of the hands that have an open dispute."""
    if not game.disputed:
        return set()
    return set(game.disputes.open().exclude(hand="").values_list("hand", flat=True))


@dataclass(frozen=True)
class DisputeLine:
    """A dispute as one line of a list."""

    dispute: Dispute

    @property
    def text(self) -> str:
        return f"{self.dispute.author} {dispute_label(self.dispute, self.dispute.game.card)}"

    @property
    def changes_winner(self) -> bool:
        card = self.dispute.game.card
        with suppress(ValidationError):
            return changes_winner(card, after(card, self.dispute.change_on(card)))
        return False


def list_disputes(disputes: Iterable[Dispute]) -> list[DisputeLine]:
    """For disputes of many games, selected with `game`. Their cards are read together."""
    lines = [DisputeLine(dispute) for dispute in disputes]
    load_cards(line.dispute.game for line in lines)
    return lines


class NoticeLine(NamedTuple):
    """A notice in words, with the page that shows the change and the page that disputes it."""

    revision: Revision
    text: str
    shown_at: str
    disputed_at: str


class WaitingForPlayer(NamedTuple):
    disputes: list[DisputeLine]  # that this player's side has not answered
    answered: list[Dispute]  # this player's own, with an answer that they have not seen
    notices: list[NoticeLine]
    queue: int  # open disputes, for an organizer


def league_disputes(league: League) -> DisputeQuerySet:
    disputes = league.disputes.select_related("game", "player", "organiser")
    return disputes.prefetch_related("game__seats__player")


def open_disputes(game: Game) -> list[DisputeLine]:
    disputes = game.disputes.open().select_related("player", "organiser")
    return [DisputeLine(dispute) for dispute in disputes] if game.disputed else []


def _waiting_ids(league: int, player: int) -> QuerySet[Any, Any]:
    still_open = Dispute.objects.open().filter(league=league).order_by()
    unanswered = still_open.filter(
        state=Dispute.State.OPEN,
        game__seats__player=player,
        game__seats__number__in=[1 - F("side"), 3 - F("side")],
    )
    answered = Dispute.objects.filter(player=player, unread=True).order_by()
    return still_open.values_list(Value("open"), "pk").union(
        unanswered.values_list(Value("unanswered"), "pk"),
        answered.values_list(Value("answered"), "pk"),
        Notice.objects.filter(player=player).values_list(Value("notice"), "pk"),
        all=True,
    )


def waiting_for(actor: Actor, league: League) -> WaitingForPlayer:
    """What awaits this person. Every league page asks, so finding nothing takes one query."""
    news = defaultdict(list)
    for kind, pk in _waiting_ids(league.pk, actor.player_id or 0):
        news[kind].append(pk)
    waiting = WaitingForPlayer([], [], [], len(news["open"]) if actor.organises else 0)
    if news["unanswered"]:
        disputes = Dispute.objects.filter(pk__in=news["unanswered"])
        disputes = disputes.select_related("game", "player", "organiser")
        waiting.disputes.extend(list_disputes(disputes))
    if news["answered"]:
        waiting.answered.extend(
            Dispute.objects.filter(pk__in=news["answered"]).select_related("game")
        )
    if news["notice"]:
        # One line a game: its scorecard has the rest.
        waiting.notices.extend({one.revision.game_id: one for one in notices_for(actor)}.values())
    return waiting


def notices_for(actor: Actor, game: Game | None = None) -> list[NoticeLine]:
    """This player's notices, latest first, of changes that can still be disputed."""
    if actor.player_id is None or (game and not (game.card.amended_in or game.card.declared)):
        return []
    notices = Notice.objects.filter(player=actor.player_id).order_by("-pk")
    if game:
        notices = notices.filter(revision__game=game)
    related = notices.select_related("revision__game", "revision__player", "revision__organiser")
    now = timezone.now()
    latest = (notice.revision for notice in related[:MAX_NOTICES])
    revisions = [one for one in latest if now <= (deadline(one.game) or now)]
    load_cards(one.game for one in revisions)
    return [_notice_line(one) for one in revisions]


def _notice_line(revision: Revision) -> NoticeLine:
    game, kind = revision.game, Kind(revision.kind)
    author = author_label(revision, revision.data.get("played", False))
    text = f"{author} {revision_label(revision, game.card)}"
    if not revision.hand:
        page = "game_result" if kind in (Kind.START, Kind.DECLARE) else "game_history"
        addresses = (reverse(name, args=[game.key]) for name in (page, _DISPUTE_ROUTES[kind]))
        return NoticeLine(revision, text, *addresses)
    again = scored_again_as(game.card, revision.number) if kind == Kind.UNDO else None
    key = again.key if again else revision.hand
    page = "hand_void" if kind == Kind.INSERT and key in game.card.rows else "hand_correct"
    shown_at, disputed_at = (reverse(name, args=[game.key, key]) for name in ("hand", page))
    return NoticeLine(revision, text, shown_at, f"{disputed_at}?before={revision.number}")
