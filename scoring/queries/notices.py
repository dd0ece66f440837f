"""Notices in words, and the results that an organizer should look at."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import (
    DateTimeField,
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    OuterRef,
    Prefetch,
    QuerySet,
)
from django.db.models.functions import Cast, Coalesce
from django.urls import reverse
from django.utils import timezone

from common.words import listed, points
from players.access import Actor
from players.models import League, Role
from scoring.arguments.history_labels import author_label, hand_name, revision_label
from scoring.changes import Kind
from scoring.fairness import deadline, is_verified_on_side
from scoring.models import Acceptance, Game, Move, Notice, Revision, Seat
from scoring.queries.cards import load_cards
from scoring.queries.timeline import scored_again_as, timeline, undone_for
from scoring.results import FORFEIT, Status
from scoring.unusual import disputable_facts, rare_facts

MAX_NOTICES = 20
DAY = timedelta(days=1)
_CHANGES_NOTHING = (Kind.KEEPER, Kind.DEALER)
_CORRECTIONS = (Kind.CORRECT, Kind.VOID, Kind.INSERT, Kind.DECLARE, Kind.SEATS, Kind.RULES)
_DISPUTE_ROUTES = {
    Kind.SEATS: "game_seats",
    Kind.ABANDON: "game_resume",
    Kind.RESUME: "game_abandon",
}


@dataclass(frozen=True)
class NoticeLine:
    """A notice as one player reads it."""

    revision: Revision
    side: int | None  # None for a player whom the change took out of the game
    unusual: list[str]

    @property
    def game(self) -> Game:
        return self.revision.game

    @property
    def can_accept(self) -> bool:
        return self.game.status == Status.FINISHED and self.side is not None

    @property
    def score(self) -> str:
        return score_words(self.game, self.side)

    @property
    def text(self) -> str:
        revision, card = self.revision, self.game.card
        author = author_label(revision, revision.data.get("played", False))
        if revision.kind == Kind.BID:
            return f"{author} changed the hand in play"
        entry = card.entry(revision.hand)
        again = revision.kind == Kind.SCORE and entry and undone_for(card, entry)
        if again:
            return f"{author} undid {hand_name(card, revision.hand)} and scored it again"
        return f"{author} {revision_label(revision, card)}"

    @property
    def also(self) -> str:
        """The game's unusual things, unless the text has already named the only one."""
        said = {Kind.CORRECT: ["a correction"], Kind.UNDO: ["an undo"]}
        if self.unusual in ([], said.get(Kind(self.revision.kind))):
            return ""
        return f"Includes {listed(self.unusual)}."

    @property
    def shown_at(self) -> str:
        if self.revision.hand:
            return reverse("hand", args=[self.game.key, self._hand])
        declared = self.revision.kind in (Kind.START, Kind.DECLARE)
        return reverse("game_result" if declared else "game_history", args=[self.game.key])

    @property
    def disputed_at(self) -> str:
        revision, card, key = self.revision, self.game.card, self._hand
        kind, before = Kind(revision.kind), revision.number
        if kind in _DISPUTE_ROUTES or not key:
            return reverse(_DISPUTE_ROUTES.get(kind, "game_dispute"), args=[self.game.key])
        page = "hand_void" if kind == Kind.INSERT and key in card.rows else "hand_correct"
        address = reverse(page, args=[self.game.key, key])
        if kind == Kind.SCORE and (entry := card.entry(key)):
            if not undone_for(card, entry):
                return (
                    address if rare_facts(entry) else reverse("game_dispute", args=[self.game.key])
                )
            before = entry.opened
        return f"{address}?before={before}"

    @property
    def _hand(self) -> str:
        revision = self.revision
        again = revision.kind == Kind.UNDO and scored_again_as(self.game.card, revision.number)
        return again.key if again else revision.hand


def score_words(game: Game, side: int | None = None) -> str:
    """Such as "Lost to Ann & Cal, 160–161" for a player on this side. With none, it names both."""
    ours = side or 0
    totals = (game.points_0, game.points_1)
    first, second = totals[ours], totals[1 - ours]
    score = "by forfeit" if game.ended_by == FORFEIT else "with no score"
    if first is not None and second is not None:
        score = f"{points(first)}{' to ' if min(first, second) < 0 else '–'}{points(second)}"
    if side is None:
        return f"{game}, {score}"
    if game.status == Status.ABANDONED and not game.card.entries:
        return f"No result vs. {game.side_names[1 - side]}"
    how = {"win": "Beat", "loss": "Lost to", "draw": "Tied"}.get(
        (game.outcome_0, game.outcome_1)[side].removeprefix("forfeit_"),
        "Reopened vs." if game.reopened else "Playing",
    )
    how = "Abandoned vs." if game.status == Status.ABANDONED else how
    return f"{how} {game.side_names[1 - side]}, {score}"


def recent_notices(player_id: int) -> QuerySet[Notice]:
    """Leaves out those that are too old to show, so that they cost a page nothing."""
    until = _days_after("revision__created_at", "revision__game__dispute_days")
    notices = Notice.objects.filter(player=player_id).alias(until=until)
    return notices.filter(until__gte=timezone.now() - DAY)


def notices_for(
    actor: Actor, game: Game | None = None, *, ids: Sequence[int] = ()
) -> list[NoticeLine]:
    """This player's notices, one a game and latest first.

    A caller that has already read `recent_notices` passes their `ids`.
    """
    if actor.player_id is None:
        return []
    notices = Notice.objects.filter(pk__in=ids) if ids else recent_notices(actor.player_id)
    notices = notices.order_by("-pk")
    if game:
        notices = notices.filter(revision__game=game)
    related = notices.select_related("revision__game", "revision__player", "revision__organiser")
    if not game:
        seats = Seat.objects.select_related("player")
        related = related.prefetch_related(Prefetch("revision__game__seats", seats))
    latest: dict[int, Revision] = {}
    for notice in related[:MAX_NOTICES]:
        notice.revision.game = game or notice.revision.game
        if timezone.now() <= _shown_until(notice.revision):
            latest.setdefault(notice.revision.game_id, notice.revision)
    games = [revision.game for revision in latest.values()]
    load_cards([] if game else games)
    unusual = unusual_in(games)
    return [
        NoticeLine(revision, revision.game.side_of(actor.player_id), unusual[pk])
        for pk, revision in latest.items()
    ]


def unusual_in(games: Sequence[Game]) -> dict[int, list[str]]:
    """By game id, such as ["a renege", "an undo"]. The games' cards should be loaded."""
    found: dict[int, list[str]] = defaultdict(list)
    for game in games:
        for entry in game.card.standing:
            found[game.pk] += rare_facts(entry)
        found[game.pk] += rare_facts(game.card.in_play)
    amended = [game.pk for game in games if game.card.amended_in]
    revisions = Revision.objects.filter(game__in=amended, kind__in=[Kind.UNDO, *_CORRECTIONS])
    for pk, kind in revisions.values_list("game", "kind"):
        found[pk].append("an undo" if kind == Kind.UNDO else "a correction")
    ruled = Revision.objects.filter(game__in=amended, data__played=True).order_by()
    moves = Move.objects.filter(dispute__game__in=games, played=True).order_by()
    for pk in (
        *ruled.values_list("game", flat=True),
        *moves.values_list("dispute__game", flat=True),
    ):
        found[pk].append("a ruling by an organizer who played")
    return {game.pk: list(dict.fromkeys(found[game.pk])) for game in games}


def latest_change(game: Game) -> Revision:
    """The revision that an acceptance must name. Passing the pad or the deal changes nothing."""
    return game.revisions.exclude(kind__in=_CHANGES_NOTHING).latest("number")


def accepted_by(league: League) -> dict[int, list[str]]:
    """By game id, the players whose acceptance speaks for their side and still holds."""
    later = Revision.objects.filter(
        game=OuterRef("revision__game"), number__gt=OuterRef("revision__number")
    ).exclude(kind__in=_CHANGES_NOTHING)
    holding = Acceptance.objects.filter(
        ~Exists(later), revision__game__league=league, verified=True
    )
    name = Coalesce("player__merged_into__name", "player__name")
    names = defaultdict(list)
    for game, player in holding.order_by("pk").values_list("revision__game", name):
        names[game].append(player)
    return names


def unaccepted_results(league: League) -> list[tuple[Game, str]]:
    """Unusual results that can still be disputed, and that the losers have not accepted."""
    games = league.games.finished().alias(until=_days_after("ended_at", "dispute_days"))
    games = games.filter(until__gte=timezone.now(), snapshot__revision__gt=1)
    recent = list(games.order_by("ended_at").prefetch_related("seats__player"))
    load_cards(recent)
    unusual = unusual_in(recent)
    return [
        (game, listed(unusual[game.pk]))
        for game in recent
        if unusual[game.pk] and game.players and not _losers_accepted(game)
    ]


def _losers_accepted(game: Game) -> bool:
    """A side that made the last change itself has accepted it. A tie needs both sides."""
    last = latest_change(game)
    author = Actor(Role.PLAYER, last.phone_id, last.player_id, last.organiser_id)
    accepted = _sides_that_accepted(game, last)
    winner = game.card.result.winner if game.card.result else None
    return all(
        side in accepted or is_verified_on_side(game, side, author) for side in {0, 1} - {winner}
    )


def _sides_that_accepted(game: Game, last: Revision) -> set[int]:
    """Those that accepted the card as it is now, even if it was changed and put back since."""
    verified = Acceptance.objects.filter(revision__game=game, verified=True)
    accepted = list(verified.values_list("side", "revision__number"))
    same = {last.number}
    if any(number != last.number for _, number in accepted):
        now = disputable_facts(game.card)
        same |= {
            one.revision.number for one in timeline(game) if disputable_facts(one.after) == now
        }
    return {side for side, number in accepted if number in same}


def _shown_until(revision: Revision) -> datetime:
    """Until disputes close, but at least a day. A later change gets a window of its own."""
    game, made = revision.game, revision.created_at
    closes = deadline(game)
    if closes is None or made > closes:
        closes = made + game.dispute_days * DAY
    return max(closes, made + DAY)


def _days_after(moment: str, days: str) -> "ExpressionWrapper[Any]":
    length = ExpressionWrapper(Cast(days, IntegerField()) * DAY, DurationField())
    return ExpressionWrapper(F(moment) + length, DateTimeField())
