"""New rules for a game under way, with the hands that must be fixed to fit them."""

from dataclasses import dataclass, replace

from django import forms
from django.http import QueryDict

from common.fields import NoteField
from common.repeats import RequestKeyForm
from scoring import changes
from scoring.actions.changing_rules import fingerprint
from scoring.card import Card, Entry
from scoring.changes import Change
from scoring.engine import SIDES, Hand, Row, Rules
from scoring.fold import after
from scoring.forms.hand import HandForm
from scoring.forms.rules import RulesForm
from scoring.models import Game
from scoring.refusals import NeedsMending
from scoring.scorecard.hand_labels import bid_words


@dataclass(frozen=True)
class Mending:
    row: Row  # as it stands
    cause: str
    form: HandForm

    @property
    def entered(self) -> str:
        hand = self.row.hand
        bids = " and ".join(bid_words(hand, side) or "no bid" for side in SIDES)
        return f"{bids}, with books {hand.side_books(0)}–{hand.side_books(1)}"


class ChangeRulesForm(RulesForm, RequestKeyForm):
    """Once the rules are valid and every hand is fixed, it has a `change` and its `proposed` card.

    `seen` is the fingerprint of the totals that the sender was looking at.
    """

    reason = NoteField(label="Why the rules are changing", required=False)
    seen = forms.CharField(required=False)

    def __init__(self, data: QueryDict | None, *, game: Game, needs_reason: bool) -> None:
        super().__init__(data, rules=game.card.rules)
        self.game = game
        self.fields["reason"].help_text = "Everyone sees it." if needs_reason else "Optional."
        self.mendings: list[Mending] = []
        self.change: Change | None = None
        self.proposed: Card | None = None
        self.fingerprint = ""

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        card, change = self.game.card, changes.change_rules(self.rules)
        if self.rules == card.rules:
            raise forms.ValidationError("These are the rules as they stand. Change one first.")
        try:
            after(card, change)
        except NeedsMending as refused:
            entries = {one.key: one for one in card.standing if one.key in refused.causes}
            self.mendings = [self._mending(entries[key], refused.causes[key]) for key in entries]
            if not all(one.form.is_valid() for one in self.mendings):
                return
            mended = zip(entries, (one.form.hand for one in self.mendings), strict=True)
            change = change.mending(dict(mended))
        self.proposed, self.change = after(card, change), change
        self.fingerprint = fingerprint(card, change)

    @property
    def totals(self) -> list[tuple[str, int, int]]:
        """Each side's name, its total now, and its total under the new rules."""
        now, then = self.game.card.sheet, (self.proposed or self.game.card).sheet
        return list(zip(self.game.side_names, now.totals, then.totals, strict=True))

    def _mending(self, entry: Entry, cause: str) -> Mending:
        # With the revision, so that keys drawn before someone else's correction cannot undo it.
        prefix = f"{entry.key}-{entry.revision}"
        data = self.data if f"{prefix}-split" in self.data else None
        hand = _suggested(entry.hand, self.rules)
        form = HandForm(data, game=self.game, hand=hand, rules=self.rules, prefix=prefix)
        return Mending(self.game.card.rows[entry.key], cause, form)


def _suggested(hand: Hand, rules: Rules) -> Hand:
    """Four bids add up to two. Two are never split into four, which would be inventing them."""
    if not rules.team_bidding:
        return replace(hand, team_bids=Hand.team_bids)
    nils = tuple(None if isinstance(bid, int) else bid for bid in hand.bids)
    return replace(hand, bids=nils, team_bids=tuple(hand.contract(side) for side in SIDES))
