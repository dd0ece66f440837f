"""Whatever is done to a game, in whatever order, the record holds."""

from contextlib import suppress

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
from scoring.arguments.consequences import consequences
from scoring.arguments.history import History
from scoring.engine import replay
from scoring.forms.hand import field_values
from scoring.models import Game, Move
from tests.kit import folded, hand, words
from tests.scoring.arguing import TO_150, Table

pytestmark = pytest.mark.django_db

hands = st.builds(hand, st.lists(st.integers(1, 4), min_size=4, max_size=4), st.integers(3, 10))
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
    @rule(some=st.lists(hands, min_size=1, max_size=3))
    def score(self, some):
        for one in some:
            if self.table.game.status == "in_play":
                self.table.play(one)
                self.pad.append((self.table.game.card.last_key, one))

    @precondition(lambda self: self.pad)
    @rule(kind=kinds, place=places, one=hands, who=st.sampled_from(["ann", "olga"]))
    def change(self, kind, place, one, who):
        change, edit = self.draft(kind, place, one)
        with suppress(ValidationError):
            apply_change(self.table.game, change, by=getattr(self.table, who).actor, reason="So.")
            self.edit(*edit)

    @precondition(lambda self: self.pad)
    @rule(kind=kinds, place=places, one=hands)
    def dispute(self, kind, place, one):
        change, edit = self.draft(kind, place, one)
        with suppress(ValidationError):
            self.claims.append((self.table.dispute(change), edit))

    @precondition(lambda self: self.claims)
    @rule(
        place=places,
        act=st.sampled_from(["agree", "uphold", "contest", "withdraw", "reject", "reopen"]),
    )
    def answer(self, place, act):
        dispute, edit = pick(self.claims, place)
        table = self.table
        phone = {"agree": table.cal, "contest": table.ann, "withdraw": table.bea}.get(
            act, table.olga
        )
        with suppress(ValidationError):
            make_move(dispute, Move.Act(act), by=phone.actor, note="So.")
            if act in ("agree", "uphold"):
                self.edit(*edit)

    @invariant()
    def the_stored_result_is_a_replay_from_nothing(self):
        game = Game.objects.get(pk=self.table.game.pk)
        sheet = replay(TO_150, (one for _, one in self.pad))
        assert game.card == folded(revision.change for revision in game.revisions.all())
        assert [(entry.key, entry.hand) for entry in game.card.standing] == self.pad
        assert (game.points_0, game.points_1) == sheet.totals
        assert game.outcome_0 == {0: "win", 1: "loss", None: ""}[sheet.winner]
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
@given(st.lists(hands, min_size=1, max_size=6), kinds, places, hands)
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
