"""Everything that has happened to a game, in words: who, when, why, before and after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from players.models import Role, Signed
from scoring.card import Card
from scoring.changes import Kind
from scoring.consequences import changes_winner, winner_sentence
from scoring.differences import NOTHING, Difference, between, bids_of, differences, facts_of
from scoring.engine import Hand
from scoring.models import Dispute, Game, Move, Revision
from scoring.queries.timeline import Moment, seated_names, timeline

Act = Move.Act
_DID = {
    Kind.START: "started the game",
    Kind.SCORE: "scored {hand}",
    Kind.CORRECT: "corrected {hand}",
    Kind.UNDO: "undid {hand}",
    Kind.VOID: "voided {hand}",
    Kind.INSERT: "inserted {hand}",
    Kind.RULES: "changed the rules",
    Kind.SEATS: "changed who sat where",
    Kind.DEALER: "changed the dealer",
    Kind.DECLARE: "set the result",
    Kind.ABANDON: "abandoned the game",
    Kind.RESUME: "resumed the game",
    Kind.KEEPER: "took up the pad",
}
_KEPT = {
    "link": "made a scorekeeper link",
    "relink": "replaced the scorekeeper link",
    "by_link": "took up the pad on another phone, by the scorekeeper link",
    "copy": "carried on in this copy",
}
_ASKED = {
    Kind.CORRECT: "disputed {hand}",
    Kind.UNDO: "asked to undo {hand}",
    Kind.VOID: "said that {hand} never happened",
    Kind.INSERT: "claimed a missing hand",
    Kind.SEATS: "disputed who sat where",
    Kind.DECLARE: "disputed the result",
    Kind.ABANDON: "asked to abandon the game",
    Kind.RESUME: "asked to resume the game",
}
_MOVED = {
    Act.COMMENT: "commented on",
    Act.AGREE: "agreed to",
    Act.CONTEST: "contested",
    Act.WITHDRAW: "withdrew",
    Act.UPHOLD: "upheld",
    Act.AMEND: "amended",
    Act.REJECT: "rejected",
    Act.REOPEN: "reopened",
}


@dataclass
class Event:
    at: datetime
    who: str
    did: str
    hands: set[str]  # the keys of those that it concerns
    reason: str = ""
    facts: list[Difference] = field(default_factory=list)  # first entered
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

    def undone_for(self, key: str) -> str:
        """The key of the hand that was undone and then scored again as this one, or ""."""
        entry = self.game.card.entry(key)
        opening = self.moments[entry.opened - 1].revision if entry else None
        return opening.hand if opening and opening.kind == Kind.UNDO else ""

    def of_hand(self, key: str) -> list[Event]:
        keys = {key}
        while key := self.undone_for(key):
            keys.add(key)
        return [event for event in self.events if event.hands & keys]

    def of_dispute(self, dispute: Dispute) -> list[Event]:
        return [event for event in self.events if event.dispute == dispute]

    def of_result(self) -> list[Event]:
        return [event for event in self.events if not event.hands]

    def _events(self, moves: Sequence[Move]) -> list[Event]:
        events = list(self._revisions())
        applied = {event.revision.pk: event for event in events if event.revision}
        disputes = {dispute.pk: dispute for dispute in self.disputes}
        for dispute in self.disputes:
            # Raised after this history's card was read, it waits for the next reading.
            card = self.card_at(min(dispute.raised_on, len(self.moments)))
            did, hands = asked(dispute, card), {dispute.hand} - {""}
            events.append(
                Event(dispute.created_at, who(dispute), did, hands, dispute.reason, dispute=dispute)
            )
        for move in moves:
            if dispute := disputes.get(move.dispute_id):
                # A move that changed the card is told once, with what it changed.
                if (event := applied.get(move.revision_id or 0)) is None:
                    events.append(event := Event(move.created_at, "", "", {dispute.hand} - {""}))
                whose = "their" if move.act == Act.WITHDRAW else f"{dispute.author}’s"
                event.who, event.did = (
                    who(move, move.played),
                    f"{_MOVED[Act(move.act)]} {whose} dispute",
                )
                event.reason, event.dispute = move.note, dispute
                if move.act == Act.AGREE and not move.revision_id:
                    event.notes.append("This agreement waits for an organiser.")
        return sorted(events, key=lambda event: event.at)

    def _revisions(self) -> Iterator[Event]:
        opened = {entry.opened: entry.key for entry in self.game.card.entries}
        bidding: Event | None = None
        for moment in self.moments:
            revision = moment.revision
            if revision.kind != Kind.BID:
                bidding = None
                yield self._revision(moment)
                continue
            hands = {opened.get(moment.after.in_play.opened, "in play")}
            first, changed = self._tapped(moment.before.in_play.hand, moment.after.in_play.hand)
            if first and (bidding is None or bidding.who != who(revision)):
                bidding = Event(revision.created_at, who(revision), "entered the bids", hands)
                yield bidding
            if first and bidding:
                bidding.facts += first
                bidding.revision = revision
            if changed:
                did = "changed the hand in play"
                event = Event(revision.created_at, who(revision), did, hands, revision=revision)
                if len(changed) == 1 and changed[0].fact in bids_of(
                    moment.after.in_play.hand, self.game
                ):
                    fact, was, now = changed[0]
                    event.did = f"changed {fact.label} from {was} to {now}"
                else:
                    event.differences = changed
                if moment.after.in_play.late_bid and not moment.before.in_play.late_bid:
                    event.notes.append("That was over a minute after the bidding closed.")
                yield event

    def _revision(self, moment: Moment) -> Event:
        revision, before, after = moment.revision, moment.before, moment.after
        key, game = revision.hand, self.game
        event = Event(
            revision.created_at,
            who(revision, revision.data.get("played", False)),
            did(revision, before if key in before.rows else after),
            {key, *revision.data.get("mended", {})} - {""},
            revision.reason,
            revision=revision,
        )
        if revision.kind == Kind.START:
            event.facts = differences(Card(seats=after.seats), after, "", game, self.names)
            return event
        if revision.kind == Kind.SCORE:
            undone = before.entry(self.undone_for(key))
            was = undone.hand if undone else before.in_play.hand
            changed = between(facts_of(was, game), facts_of(after.rows[key].hand, game))
            event.facts = [one for one in changed if one.was == NOTHING]
            event.differences = [one for one in changed if one.was != NOTHING]
            event.did += " again" if undone else ""
            if after.standing[-1].late_bid and not before.in_play.late_bid:
                event.notes.append("A bid was changed over a minute after the bidding closed.")
        else:
            changed = differences(before, after, key, game, self.names)
            event.differences = [one for one in changed if one.was != one.now]
        if revision.kind == Kind.DEALER and game.names:
            event.did = f"made {game.names[after.dealer]} the dealer"
        if revision.kind == Kind.RULES:
            event.notes += after.rules.changes_from(before.rules)
        for mended in revision.data.get("mended", {}):
            was, now = (facts_of(card.rows[mended].hand, game) for card in (before, after))
            parts = "; ".join(
                f"{one.fact.label} {one.was} → {one.now}" for one in between(was, now)
            )
            event.notes.append(f"Hand {before.rows[mended].number} was mended with it: {parts}.")
        if changes_winner(before, after):
            event.notes.append(winner_sentence(before, after, game.side_names))
        return event

    def _tapped(self, was: Hand, now: Hand) -> tuple[list[Difference], list[Difference]]:
        """The bids that were made for the first time, and whatever else changed."""
        changed = between(facts_of(was, self.game), facts_of(now, self.game))
        bids = bids_of(now, self.game)
        first = [one for one in changed if one.was == NOTHING and one.fact in bids]
        return first, [one for one in changed if one not in first]


def who(signed: Signed, played: bool = False) -> str:
    if played:
        return f"{signed.author}, an organiser who played in this game,"
    return f"{signed.author} (organiser)" if signed.role == Role.ORGANISER else signed.author


def did(revision: Revision, card: Card) -> str:
    if revision.kind == Kind.START and revision.data.get("result"):
        return "entered the result"
    if revision.kind == Kind.KEEPER and "did" in revision.data:
        return _KEPT[revision.data["did"]]
    return _DID[Kind(revision.kind)].format(hand=hand_name(card, revision.hand))


def asked(dispute: Dispute, card: Card) -> str:
    return _ASKED[Kind(dispute.kind)].format(hand=hand_name(card, dispute.hand))


def hand_name(card: Card, key: str) -> str:
    return f"hand {card.rows[key].number}" if key in card.rows else "a hand"
