"""Forms that draft a change to a game. Each serves for a correction, a dispute or an amendment."""

from typing import Any

from django import forms
from django.http import QueryDict

from common.fields import NoteField, set_choices
from common.repeats import RequestKeyForm
from common.words import agree
from players.models import Player
from players.roster import by_name
from scoring import changes
from scoring.card import Entry
from scoring.changes import Change, Kind
from scoring.engine import SIDES
from scoring.forms.hand import HandForm
from scoring.models import Game
from scoring.results import MOST_TOTAL, RULING, WINNER_ONLY, Result

# Offered as buttons that send a dispute, so that nobody needs a keyboard.
USUAL_REASONS = {
    Kind.CORRECT: ("The books were miscounted", "It was entered wrong"),
    Kind.VOID: ("It was entered twice", "We never played it"),
    Kind.UNDO: ("It was entered wrong",),
    Kind.INSERT: ("It was never entered",),
    Kind.SEATS: ("That is not how we sat",),
    Kind.DECLARE: ("The score was added wrong", "It was entered wrong"),
    Kind.ABANDON: ("We ran out of time",),
    Kind.RESUME: ("We want to finish it",),
}


class Draft(forms.Form):
    """A form that describes a change to a game. Once valid, `change()` returns that change."""

    kind: Kind
    key = ""  # of the hand that it concerns

    def change(self) -> Change:
        raise NotImplementedError


class ConfirmOnlyDraft(Draft):
    """A change with nothing to fill in, such as an undo. It only needs confirming."""

    def __init__(self, change: Change) -> None:
        super().__init__({})
        self.asked, self.kind, self.key = change, change.kind, change.hand

    def change(self) -> Change:
        return self.asked


class CorrectDraft(HandForm, Draft):
    kind = Kind.CORRECT

    def __init__(self, data: QueryDict | None, *, game: Game, entry: Entry, **options: Any) -> None:
        self.key, self.entry = entry.key, entry
        options.setdefault("hand", entry.hand)
        bids_itself = game.card.bids_itself_after(game.card.rows[entry.key].number - 1)
        super().__init__(data, game=game, bids_itself=bids_itself, dealer=entry.dealer, **options)

    def change(self) -> Change:
        return changes.correct(self.key, self.hand, replaces=self.entry.revision)


class InsertDraft(HandForm, Draft):
    kind = Kind.INSERT
    follows = forms.ChoiceField(
        label="Where it goes",
        required=False,
        error_messages={
            "invalid_choice": "That hand is no longer on the card. Pick the place again."
        },
    )

    def __init__(self, data: QueryDict | None, *, game: Game, follows: str, **options: Any) -> None:
        rows = game.card.rows
        before = rows.get(data.get("follows", "")) if data else None
        # Until a place is sent the bids stay in view, for any place but the first needs them.
        known = data is not None or not rows
        bids_itself = known and game.card.bids_itself_after(before.number if before else 0)
        super().__init__(
            data, game=game, bids_itself=bids_itself, initial={"follows": follows}, **options
        )
        places = [(key, f"After hand {row.number}") for key, row in rows.items()]
        set_choices(self.fields["follows"], [("", "As the first hand"), *places])

    def change(self) -> Change:
        return changes.insert(self.hand, follows=self.cleaned_data["follows"])


class SeatsDraft(Draft):
    kind = Kind.SEATS

    def __init__(
        self, data: QueryDict | None, *, game: Game, seats: list[int] | None = None
    ) -> None:
        super().__init__(data)
        self.seated = [player.pk for player in game.players]
        players = set(game.players)
        if game.league:
            players |= set(game.league.roster.filter(retired=False))
        choices = [(player.pk, player.name) for player in by_name(players)]
        for seat, player in enumerate(seats or self.seated):
            self.fields[f"seat{seat}"] = forms.TypedChoiceField(
                label=f"In {game.names[seat]}’s seat",
                choices=choices,
                coerce=int,
                initial=player,
                error_messages=dict.fromkeys(["required", "invalid_choice"], "Pick a player."),
            )

    def clean(self) -> None:
        if list(self.cleaned_data.values()) == self.seated:
            raise forms.ValidationError("Those are the seats as they stand. Change one first.")

    def change(self) -> Change:
        return changes.reseat(list(self.cleaned_data.values()))


class ResultDraft(Draft):
    """Sets a game's result. The winner is asked for, unless the game has only a final score."""

    kind = Kind.DECLARE

    def __init__(self, data: QueryDict | None, *, game: Game, result: Result | None = None) -> None:
        super().__init__(data)
        self.card = card = game.card
        result = result or card.result
        scores = (result.points or (None, None)) if result else card.sheet.totals
        # An imported result may have no scores, and its winner can be corrected without any.
        self.winner_only = bool(card.declared and card.declared.ended_by == WINNER_ONLY)
        if card.entries or not card.declared or self.winner_only:
            choices = [
                (str(side), f"{name} {agree(name, 'wins', 'win')}")
                for side, name in enumerate(game.side_names)
            ]
            choices += [("draw", "A tie")]
            choices += [("hands", "Let the hands decide")] if card.declared and card.entries else []
            self.fields["winner"] = forms.ChoiceField(
                label="Result",
                choices=choices,
                widget=forms.RadioSelect,
                initial=result and ("draw" if result.winner is None else str(result.winner)),
                error_messages={"required": "Say who won."},
            )
        message = f"A score is a whole number from −{MOST_TOTAL:,} to {MOST_TOTAL:,}."
        for side in SIDES:
            self.fields[f"score{side}"] = forms.IntegerField(
                label=f"Score for {game.side_names[side]}",
                min_value=-MOST_TOTAL,
                max_value=MOST_TOTAL,
                initial=scores[side],
                required=not self.winner_only,
                error_messages=dict.fromkeys(
                    ["required", "invalid", "min_value", "max_value"], message
                ),
            )

    def clean(self) -> None:
        missing = [name for name in ("score0", "score1") if self.cleaned_data.get(name) is None]
        if len(missing) == 1 and not self.errors:
            self.add_error(missing[0], "Give both scores, or neither.")
        if not self.errors and self._result() == self.card.declared:
            raise forms.ValidationError("That is the result as it stands. Change it first.")

    def change(self) -> Change:
        return changes.declare(self._result(), replaces=self.card.declared_in)

    def _result(self) -> Result | None:
        scores = self.cleaned_data["score0"], self.cleaned_data["score1"]
        match self.cleaned_data.get("winner"):
            case None:
                return Result.final_score(*scores)
            case "hands":
                return None
            case winner:
                side = None if winner == "draw" else int(winner)
                if None in scores:
                    return Result.winner_only(side)
                if self.winner_only and Result.final_score(*scores).winner == side:
                    return Result.final_score(*scores)
                return Result.won_by(side, scores, RULING)


class SigningForm(RequestKeyForm):
    """Asks for the reason behind a change and, in a quick game, which player is sending it."""

    reason = NoteField(label="Why", required=False)
    usual_reason = NoteField(required=False)

    def __init__(
        self, data: QueryDict | None, *, players: list[Player], player_id: int | None
    ) -> None:
        super().__init__(data)
        if players:
            self.fields["player"] = forms.TypedChoiceField(
                label="You are",
                choices=[(player.pk, player.name) for player in players],
                coerce=int,
                initial=player_id,
                widget=forms.RadioSelect,
                error_messages=dict.fromkeys(
                    ["required", "invalid_choice"], "Say which of the four players you are."
                ),
            )

    def clean(self) -> None:
        """A typed reason is kept in preference to a ready-made one."""
        usual = self.cleaned_data.pop("usual_reason", "")
        if self.cleaned_data.get("reason") == "":
            self.cleaned_data["reason"] = usual

    def add_error(self, field: Any, error: Any) -> None:
        """Also focuses the field, which is at the end of a long page, to bring it into view."""
        super().add_error(field, error)
        if field:
            self.fields[field].widget.attrs["autofocus"] = True
