"""Whatever is done to a game, in whatever order, the record holds."""

from contextlib import suppress
from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import make_move
from scoring.actions.games import revise
from scoring.actions.notices import accept_result
from scoring.arguments.consequences import consequences
from scoring.arguments.history import History
from scoring.changes import Change, Kind
from scoring.engine import Hand, replay
from scoring.forms.hand import field_values
from scoring.models import Game, Move
from scoring.queries.notices import notices_for
from scoring.queries.waiting import waiting_for
from seasons.actions.merges import merge_players
from tests import kit
from tests.kit import folded, hand, words
from tests.scoring.arguing import TO_150, Table

pytestmark = pytest.mark.django_db

plain = st.builds(hand, st.lists(st.integers(1, 4), min_size=4, max_size=4), st.integers(3, 10))
hands = st.one_of(
    plain,
    plain.map(lambda one: replace(one, adjust=(150, -50), note="Table talk")),
    plain.map(lambda one: replace(one, reneges=(0, 1))),
    st.just(Hand(misdeal=True)),
)
FOUR = ["ann", "bea", "cal", "dee"]
# Cal organizes too, and the guest has the pad by its link, under no name.
roles = st.sampled_from([*FOUR, "olga", "guest"])
kinds = st.sampled_from(["correct", "void", "undo", "insert"])
places = st.integers(0, 10)


def pick(items, place):
    return items[place % len(items)]


class Argument(RuleBasedStateMachine):
    """Beside the game it keeps `pad`: the hands that should stand, as a plain list."""

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table, self.pad, self.written, self.claims = Table(), [], [], []
        self.result, self.doer, self.merges = ("in_play", None), None, 0
        self.known = {}  # the result when each player last had no news waiting
        self.table.guest = kit.keeper_of(self.table.game)
        cal = self.table.cal.actor
        post = kit.organiser_of(self.table.league, "Cal", self.table.game.players[2]).actor
        self.table.cal.actor = cal.but(role=post.role, organiser_id=post.organiser_id)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def draft(self, kind, place, one):
        """A change, and the edit that makes it on the pad."""
        number = len(self.pad) if kind == "undo" else place % len(self.pad) + 1
        key = self.pad[number - 1][0]
        if kind == "correct":
            return self.table.correction(number, one), (key, [(key, one)])
        if kind == "insert":
            change = changes.insert(one, follows="")
            return change, (None, [(change.hand, one)])
        return self.table.undoing() if kind == "undo" else self.table.voiding(number), (key, [])

    def edit(self, key, lines):
        place = [known for known, _ in self.pad].index(key) if key else 0
        self.pad[place : place + bool(key)] = lines

    @precondition(lambda self: self.table.game.status == "in_play")
    @rule(some=st.lists(hands, min_size=1, max_size=3), who=st.sampled_from(["ann", "guest"]))
    def score(self, some, who):
        for one in some:
            if self.table.game.status == "in_play":
                self.doer = who
                kit.play(self.table.game, one, by=getattr(self.table, who).actor)
                self.pad.append((self.table.game.card.last_key, one))

    @precondition(lambda self: self.table.game.status == "in_play")
    @rule(one=plain)
    def change_a_bid_late(self, one):
        game, bids = self.table.game, {f"bids.{seat}": bid for seat, bid in enumerate(one.bids)}
        for taps, waited in ((bids | {"bids.0": 9}, 600), (bids, 0)):
            tap = changes.bid(taps, follows=game.card.last_key, waited=waited)
            revise(game, tap, by=self.table.ann.actor)
        self.score([one], "ann")

    @rule(
        kind=st.sampled_from([Kind.ABANDON, Kind.RESUME, Kind.SEATS]),
        who=st.sampled_from(["ann", "olga"]) | roles,
    )
    def change_the_whole_game(self, kind, who):
        self.doer, (a, b, c, d) = who, self.table.game.card.seats
        change = changes.reseat([c, b, a, d]) if kind == Kind.SEATS else Change(kind)
        with suppress(ValidationError):
            apply_change(self.table.game, change, by=getattr(self.table, who).actor, reason="So.")

    @precondition(lambda self: self.claims and self.pad)
    @rule(place=places, one=hands)
    def amend(self, place, one):
        (dispute, _), self.doer = pick(self.claims, place), "olga"
        change, edit = self.draft("correct", place, one)
        with suppress(ValidationError):
            make_move(dispute, Move.Act.AMEND, by=self.table.olga.actor, note="So.", instead=change)
            self.edit(*edit)

    @precondition(lambda self: self.pad)
    @rule(kind=kinds, place=places, one=hands, who=st.sampled_from(["ann", "olga"]) | roles)
    def change(self, kind, place, one, who):
        self.doer = who
        change, edit = self.draft(kind, place, one)
        with suppress(ValidationError):
            apply_change(self.table.game, change, by=getattr(self.table, who).actor, reason="So.")
            self.edit(*edit)

    @precondition(lambda self: self.pad)
    @rule(kind=kinds, place=places, one=hands, who=st.sampled_from(FOUR))
    def dispute(self, kind, place, one, who):
        change, edit = self.draft(kind, place, one)
        with suppress(ValidationError):
            self.claims.append((self.table.dispute(change, by=getattr(self.table, who)), edit))

    @precondition(lambda self: self.claims)
    @rule(
        place=places,
        act=st.sampled_from([act for act in Move.Act.values if act != "amend"]),
        partner=st.booleans(),
    )
    def answer(self, place, act, partner):
        dispute, edit = pick(self.claims, place)
        ours, theirs = (FOUR[side::2][partner] for side in (dispute.side, 1 - dispute.side))
        by = {"agree": theirs, "contest": theirs, "withdraw": ours, "comment": ours}
        self.doer = by.get(act, "olga")
        with suppress(ValidationError):
            make_move(dispute, Move.Act(act), by=getattr(self.table, self.doer).actor, note="So.")
            if act in ("agree", "uphold"):
                self.edit(*edit)

    @precondition(lambda self: self.table.game.status == "finished")
    @rule(who=st.sampled_from(FOUR))
    def accept(self, who):
        game = self.table.fresh()
        accept_result(game, by=getattr(self.table, who).actor, revision=game.card.revision)

    @precondition(lambda self: self.merges < 2)
    @rule(seat=st.integers(0, 3))
    def merge(self, seat):
        self.merges += 1
        kept = self.table.league.players.create(name=f"Kept {self.merges}")
        phone = getattr(self.table, FOUR[seat])
        merge_players(self.table.league.players.get(pk=phone.actor.player_id), kept)
        phone.actor = phone.actor.but(player_id=kept.pk)
        self.table.fresh()

    @invariant()
    def each_of_the_four_made_a_change_of_result_or_was_told_of_it(self):
        game = self.table.fresh()
        # A reopened game has no result, but its running score is still news.
        result = game.status, game.ended_at and (game.card.result, game.card.points)
        for who in FOUR:
            actor = getattr(self.table, who).actor
            told = notices_for(actor, game)
            # With no news, the result must be back to the one that this player already knew.
            if result != self.result and who != self.doer and (told or result != self.known[who]):
                (line,) = waiting_for(actor, self.table.league).lines
                assert (line.game, told[0].revision.number) == (game, game.card.revision)
            if not told:
                self.known[who] = result
        self.result = result

    @invariant()
    def the_stored_result_is_a_replay_from_nothing(self):
        game = Game.objects.get(pk=self.table.game.pk)
        sheet = replay(TO_150, (one for _, one in self.pad))
        assert game.card == folded(revision.change for revision in game.revisions.all())
        assert [(entry.key, entry.hand) for entry in game.card.standing] == self.pad
        assert (game.points_0, game.points_1) == sheet.totals
        winner = None if game.status == "abandoned" else sheet.winner
        assert game.outcome_0 == {0: "win", 1: "loss", None: ""}[winner]
        assert game.disputed == game.disputes.filter(closed_at=None).exists()
        told = {event.revision.number for event in History(game).events if event.revision}
        assert told == set(range(1, game.card.revision + 1))

    @invariant()
    def no_earlier_revision_has_changed(self):
        written = list(self.table.game.revisions.values())
        assert written[: len(self.written)] == self.written
        self.written = written


def test_scoring_undoing_correcting_and_disputing_in_any_order():
    run_state_machine_as_test(Argument, settings=settings(max_examples=12, stateful_step_count=25))


@settings(max_examples=25)
@given(st.lists(plain, min_size=1, max_size=6), kinds, places, plain)
def test_the_preview_is_what_then_happens(played, kind, place, one):
    with transaction.atomic():
        table = Table()
        for each in played:
            if table.game.status == "in_play":
                table.play(each)
        before = table.game.card
        key = pick(before.standing, place).key
        url, fields = {
            "correct": (table.url("hand_correct", key), field_values(one)),
            "void": (table.url("hand_void", key), {}),
            "undo": (table.url("game_undo"), {}),
            "insert": (table.url("hand_insert"), field_values(one) | {"follows": key}),
        }[kind]
        fields |= {"request_key": "onetable", "reason": "So."}
        preview = table.olga.post(url, fields)
        table.olga.post(url, fields | {"shown": preview.context["proposal"].digest})
        now, proposed = table.fresh().card, preview.context["proposal"].proposed
        if proposed is None:
            assert (now, before.entry(key).hand) == (before, one)
        else:
            assert (now.sheet, now.status) == (proposed.sheet, proposed.status)
            for sentence in consequences(before, now, table.game.side_names):
                assert sentence in words(preview)
        transaction.set_rollback(True)
