"""Everything that has happened to a game, in words: who, when, why, before and after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from players.models import Player
from scoring.arguments.consequences import changes_winner, headline, what_changes
from scoring.arguments.differences import (
    NOTHING,
    Difference,
    bids_of,
    changed_facts,
    differences,
    facts_of,
)
from scoring.arguments.history_labels import author_label, dispute_label, move_label, revision_label
from scoring.card import Card
from scoring.changes import Kind
from scoring.engine import Hand
from scoring.models import Acceptance, Dispute, Game, Move, Revision
from scoring.queries.notices import latest_change
from scoring.queries.timeline import ReplayStep, seated_names, timeline

# Every other change is previewed first, and the history repeats what its preview said.
_NOT_PREVIEWED = (Kind.SCORE, Kind.DEALER, Kind.KEEPER)


@dataclass
class Event:
    at: datetime
    who: str
    did: str
    hands: set[str]  # the keys of the hands that it concerns
    reason: str = ""
    facts: list[Difference] = field(default_factory=list)  # values entered for the first time
    differences: list[Difference] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    revision: Revision | None = None  # the card can be shown as it stood after this
    dispute: Dispute | None = None


class History:
    def __init__(self, game: Game) -> None:
        self.game, self.moments = game, timeline(game)
        self.names = seated_names(moment.after for moment in self.moments)
        self.disputes = list(game.disputes.select_related("player", "organiser"))
        moves = Move.objects.filter(dispute__game=game).select_related("player", "organiser")
        self.events = self._events(list(moves))

    def card_at(self, revision: int) -> Card:
        return self.moments[revision - 1].after

    def undone_predecessor(self, key: str) -> str:
        """The key of the hand that was undone and then scored again as this one, or ""."""
        entry = self.game.card.entry(key)
        opening = self.moments[entry.opened - 1].revision if entry else None
        return opening.hand if opening and opening.kind == Kind.UNDO else ""

    def of_hand(self, key: str) -> list[Event]:
        keys = {key}
        while key := self.undone_predecessor(key):
            keys.add(key)
        return [event for event in self.events if event.hands & keys]

    def of_dispute(self, dispute: Dispute) -> list[Event]:
        return [event for event in self.events if event.dispute == dispute]

    def of_result(self) -> list[Event]:
        return [event for event in self.events if not event.hands]

    def _events(self, moves: Sequence[Move]) -> list[Event]:
        events = list(self._revision_events())
        applied = {event.revision.pk: event for event in events if event.revision}
        disputes = {dispute.pk: dispute for dispute in self.disputes}
        for dispute in self.disputes:
            # The dispute may have been raised on a revision newer than those read here.
            card = self.card_at(min(dispute.raised_on, len(self.moments)))
            did, hands = dispute_label(dispute, card), {dispute.hand} - {""}
            events.append(
                Event(
                    dispute.created_at,
                    author_label(dispute),
                    did,
                    hands,
                    dispute.reason,
                    dispute=dispute,
                )
            )
        for move in (move for move in moves if move.dispute_id in disputes):
            dispute = disputes[move.dispute_id]
            # A move that changed the card shares its revision's event, so it is listed once.
            if (event := applied.get(move.revision_id or 0)) is None:
                events.append(event := Event(move.created_at, "", "", {dispute.hand} - {""}))
            event.who, event.did = author_label(move, move.played), move_label(move, dispute)
            event.reason, event.dispute = move.note, dispute
            if move.act == Move.Act.AGREE and not move.revision_id:
                event.notes.append("This agreement waits for an organizer.")
        return sorted([*events, *self._acceptance_events()], key=lambda event: event.at)

    def _acceptance_events(self) -> Iterator[Event]:
        if not (self.game.league_id and self.game.ended_at):
            return
        accepted = Acceptance.objects.filter(revision__game=self.game)
        for one in accepted.select_related("player", "organiser"):
            event = Event(one.created_at, one.author, "accepted the result", set())
            if not one.verified:
                event.notes.append(
                    "This phone could not be verified, so it answers for nobody else."
                )
            if one.revision_id != latest_change(self.game).pk:
                event.notes.append("The game has changed since, so this no longer holds.")
            yield event

    def _revision_events(self) -> Iterator[Event]:
        opened = {entry.opened: entry.key for entry in self.game.card.entries}
        bidding: Event | None = None
        for moment in self.moments:
            revision = moment.revision
            if revision.kind != Kind.BID:
                bidding = None
                yield self._revision_event(moment)
                continue
            hands = {opened.get(moment.after.in_play.opened, "in play")}
            hand = moment.after.in_play.hand
            changed = self._hand_differences(moment.before.in_play.hand, hand)
            bids = bids_of(hand, self.game)
            if first := [one for one in changed if one.was == NOTHING and one.fact in bids]:
                if bidding is None or bidding.who != author_label(revision):
                    bidding = Event(
                        revision.created_at, author_label(revision), "entered the bids", hands
                    )
                    yield bidding
                bidding.facts += first
                bidding.revision = revision
            if others := [one for one in changed if one not in first]:
                yield self._in_play_event(moment, hands, others)

    def _in_play_event(
        self, moment: ReplayStep, hands: set[str], changed: list[Difference]
    ) -> Event:
        revision, in_play = moment.revision, moment.after.in_play
        event = Event(revision.created_at, author_label(revision), "", hands, revision=revision)
        fact, was, now = changed[0]
        if len(changed) == 1 and fact in bids_of(in_play.hand, self.game):
            event.did = f"changed {fact.label} from {was} to {now}"
        else:
            event.did, event.differences = "changed the hand in play", changed
        if in_play.late_bid and not moment.before.in_play.late_bid:
            event.notes.append("That was over a minute after the bidding closed.")
        return event

    def _revision_event(self, moment: ReplayStep) -> Event:
        revision, before, after = moment.revision, moment.before, moment.after
        key, game = revision.hand, self.game
        event = Event(
            revision.created_at,
            author_label(revision, revision.data.get("played", False)),
            revision_label(revision, before if key in before.rows else after),
            {key, *revision.data.get("mended", {})} - {""},
            revision.reason,
            revision=revision,
        )
        if revision.kind == Kind.START:
            event.facts = differences(Card(seats=after.seats), after, "", game, self.names)
            return event
        if revision.kind == Kind.SCORE:
            undone = before.entry(self.undone_predecessor(key))
            was = undone.hand if undone else before.in_play.hand
            changed = self._hand_differences(was, after.rows[key].hand)
            event.facts = [one for one in changed if one.was == NOTHING]
            event.differences = [one for one in changed if one.was != NOTHING]
            event.did += " again" if undone else ""
            if after.standing[-1].late_bid and not before.in_play.late_bid:
                event.notes.append("A bid was changed over a minute after the bidding closed.")
        else:
            names = self.names
            if revision.data.get("renamed"):  # in a league, both spellings are one player
                both = Player.objects.filter(pk__in=before.seats + after.seats)
                names = dict(both.values_list("pk", "name"))
            changed = differences(before, after, key, game, names)
            event.differences = [one for one in changed if one.was != one.now]
        if revision.kind == Kind.DEALER and game.names:
            event.did = f"made {game.names[after.dealer]} the dealer"
        if revision.kind == Kind.RULES:
            event.notes += after.rules.changes_from(before.rules)
        for mended in revision.data.get("mended", {}):
            changed = self._hand_differences(before.rows[mended].hand, after.rows[mended].hand)
            parts = "; ".join(f"{one.fact.label} {one.was} → {one.now}" for one in changed)
            event.notes.append(f"Hand {before.rows[mended].number} was fixed with it: {parts}.")
        if revision.kind not in _NOT_PREVIEWED and not revision.data.get("renamed"):
            event.notes += what_changes(game, before, after)
        elif changes_winner(before, after):
            event.notes.append(headline(game, before, after))
        return event

    def _hand_differences(self, was: Hand, now: Hand) -> list[Difference]:
        return changed_facts(facts_of(was, self.game), facts_of(now, self.game))
