"""What a league's pages show under "Waiting for you": at most one line for each game."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet, Value

from common.slots import ask_slot
from players.access import Actor
from players.models import League
from scoring.arguments.history_labels import author_label, move_label
from scoring.models import Dispute, DisputeNotice, Game, Move
from scoring.queries.disputes import DisputeLine, league_disputes, list_disputes
from scoring.queries.notices import NoticeLine, notices_for, recent_notices, score_words


@dataclass
class WaitingLine:
    game: Game
    id: str  # of its link
    address: str
    text: str
    score: str
    notice: NoticeLine | None = None
    to_answer: bool = False  # a dispute that this player's side has not answered


@dataclass(frozen=True)
class Prompt:
    """A line that is about no game, from the `waiting_prompts` slot."""

    id: str  # of its link
    address: str
    text: str
    detail: str
    to_answer: bool = False
    dismiss: str = ""  # the address that marks it as read


@dataclass(frozen=True)
class Waiting:
    lines: list[WaitingLine]
    prompts: list[Prompt]
    queue: int  # open disputes, for an organizer

    @property
    def count(self) -> int:
        return len(self.lines) + len(self.prompts) + bool(self.queue)

    @property
    def to_answer(self) -> int:
        return sum(line.to_answer for line in self.lines) + sum(
            one.to_answer for one in self.prompts
        )

    @property
    def to_accept(self) -> list[NoticeLine]:
        return [line.notice for line in self.lines if line.notice and line.notice.can_accept]


def waiting_for(actor: Actor, league: League, among: Container[int] | None = None) -> Waiting:
    """What awaits this person, or only the lines of the games whose ids are `among`.

    Every league page asks, so finding nothing takes one query.
    """
    found = defaultdict(list)
    for kind, pk in _waiting_ids(league, actor):
        found[kind].append(pk)
    lines: dict[int, WaitingLine] = {}

    def add(game: Game, link_id: str, address: str, text: str) -> WaitingLine:
        score = score_words(game, game.side_of(actor.player_id))
        return lines.setdefault(game.pk, WaitingLine(game, link_id, address, text, score))

    for listed in _disputes(league, found["unanswered"]):
        one = listed.dispute
        add(one.game, f"waiting-{one.pk}", one.get_absolute_url(), listed.text).to_answer = True
    told = notices_for(actor, ids=found["notice"]) if found["notice"] else []
    notices = {notice.game.pk: notice for notice in told}
    for move in _moves(found["move"]):
        one = move.dispute
        if not _is_older(move, notices.get(one.game_id)):
            add(one.game, f"answered-{one.pk}", one.get_absolute_url(), _move_words(move, actor))
    for notice in notices.values():
        game = notice.game
        line = add(game, f"told-{notice.revision.pk}", game.get_absolute_url(), notice.text)
        line.notice = None if line.to_answer else notice
    if among is not None:
        return Waiting([line for pk, line in lines.items() if pk in among], [], 0)
    prompts = ask_slot("waiting_prompts", actor, league) or []
    return Waiting(list(lines.values()), prompts, len(found["open"]) if actor.organises else 0)


def _waiting_ids(league: League, actor: Actor) -> QuerySet[Any, Any]:
    player = actor.player_id or 0
    still_open = Dispute.objects.open().filter(league=league).order_by()
    # A held agreement may have come from a second phone, so it answers only for that phone.
    agreed_here = Move.objects.filter(act=Move.Act.AGREE, phone=actor.phone_id or "")
    unanswered = still_open.filter(
        state__in=[Dispute.State.OPEN, Dispute.State.HELD],
        game__seats__player=player,
        game__seats__number__in=[1 - F("side"), 3 - F("side")],
    ).exclude(state=Dispute.State.HELD, pk__in=agreed_here.values("dispute"))
    return still_open.values_list(Value("open"), "pk").union(
        unanswered.values_list(Value("unanswered"), "pk"),
        DisputeNotice.objects.of(actor).values_list(Value("move"), "move"),
        recent_notices(player).values_list(Value("notice"), "pk"),
        all=True,
    )


def _disputes(league: League, ids: list[int]) -> list[DisputeLine]:
    """Nearly always there are none, and even a query that is never sent takes time to build."""
    return list_disputes(league_disputes(league).filter(pk__in=ids)) if ids else []


def _moves(ids: list[int]) -> list[Move]:
    if not ids:
        return []
    moves = Move.objects.filter(pk__in=ids).order_by("-pk")
    moves = moves.select_related("player", "organiser", "dispute__game", "dispute__player")
    return list(moves.prefetch_related("dispute__game__seats__player"))


def _is_older(move: Move, notice: NoticeLine | None) -> bool:
    """Whether the game changed after this move, other than by it."""
    if notice is None or notice.revision.pk == move.revision_id:
        return False
    return move.created_at < notice.revision.created_at


def _move_words(move: Move, actor: Actor) -> str:
    dispute, author = move.dispute, author_label(move, move.played)
    if dispute.raised_by != actor.player_id:
        return f"{author} {move_label(move, dispute)}"
    if move.act == Move.Act.COMMENT:
        return f"{author} commented on your dispute"
    state = "reopened" if move.act == Move.Act.REOPEN else dispute.get_state_display().lower()
    return f"Your dispute was {state}"
