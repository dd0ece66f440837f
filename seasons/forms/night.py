"""A night's paper scores, one game per row, and who is absent."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from common.fields import NumberField, set_choices
from common.words import points
from scoring.models import Game
from scoring.results import MOST_TOTAL
from seasons.models import Fixture
from seasons.queries.fixtures import Line, Progress, lines_of_game
from seasons.queries.schedule import Night

MOST_ROWS = 200  # to fill in at once, which keeps the page quick and within a form's limit
WINNERS = {"0": 0, "1": 1, "neither": None}  # of a forfeit, by the form's value

_ROW = re.compile(r"m([0-9]{1,9})g([1-9])-sides")


class GameRow(forms.Form):
    """One game of one match: two scores, or a forfeit, or nothing."""

    use_required_attribute = False

    forfeit = forms.ChoiceField(required=False)
    sure_of = forms.CharField(required=False)  # scores that were doubted, and are sent again
    sides = forms.RegexField(r"^[0-9]{1,9}( [0-9]{1,9}){1,3}\Z")

    def __init__(self, data: QueryDict | None, fixture: Fixture, number: int) -> None:
        super().__init__(data, prefix=_prefix(fixture.pk, number))
        self.fixture, self.number, self.doubted = fixture, number, False
        home, away = fixture.side_names
        for side, name in enumerate((home, away)):
            field = NumberField(name, -MOST_TOTAL, MOST_TOTAL, required=False)
            self.fields[f"points_{side}"] = field
        absent = [("1", f"Forfeit by {home}"), ("0", f"Forfeit by {away}")]
        choices = [("", "No forfeit"), *absent, ("neither", "Double forfeit")]
        set_choices(self.fields["forfeit"], choices)
        self.fields["forfeit"].widget.attrs["aria-label"] = f"Forfeit in {self.title}"

    @property
    def title(self) -> str:
        return self.fixture.title + (f", game {self.number}" if self.fixture.games > 1 else "")

    @property
    def problem(self) -> str:
        messages = (str(message) for errors in self.errors.values() for message in errors)
        return " ".join(dict.fromkeys(messages))

    @property
    def typed(self) -> str:
        return typed_in(self.data, self.fixture.pk, self.number)

    def clean_sides(self) -> tuple[int, ...]:
        return tuple(map(int, self.cleaned_data["sides"].split()))

    def clean(self) -> None:
        if self.errors:
            return
        scores = [self.cleaned_data[f"points_{side}"] for side in (0, 1)]
        blanks = scores.count(None)
        if self.cleaned_data["forfeit"] and blanks < 2:
            raise ValidationError("A forfeit has no score. Clear the scores, or the forfeit.")
        if blanks and not self.cleaned_data["forfeit"]:
            raise ValidationError("Type both scores.")
        if not blanks:
            self._doubt_a_digit_too_many(max(scores, key=abs))

    def _doubt_a_digit_too_many(self, score: int) -> None:
        target = self.fixture.rules.target
        self.doubted = abs(score) >= max(2 * target, 1000)
        if self.doubted and self.cleaned_data["sure_of"] != self.typed:
            raise ValidationError(
                f"{points(score)} is far from a game to {target}. Fix it, or save again to keep it."
            )


def filled_rows(data: QueryDict) -> list[tuple[int, int]]:
    """The match id and game number of each row that was filled in, in the page's order."""
    rows = ((int(found[1]), int(found[2])) for name in data if (found := _ROW.fullmatch(name)))
    return [row for row in rows if typed_in(data, *row)]


def typed_in(data: Mapping[str, Any], fixture_id: int, number: int) -> str:
    """What a row was sent with, in words. It is empty if the row was."""
    prefix = _prefix(fixture_id, number)
    scores = [data.get(f"{prefix}-points_{side}", "").strip()[:10] for side in (0, 1)]
    if any(scores):
        return " to ".join(score or "nothing" for score in scores)
    return "a forfeit" if data.get(f"{prefix}-forfeit") else ""


@dataclass
class GridLine:
    """A game that has begun, or the row to enter it in."""

    now: Progress
    number: int
    game: Game | None = None
    form: GameRow | None = None

    @property
    def scores(self) -> list[Line]:
        assert self.game
        return lines_of_game(self.now.fixture.side_names, self.game)


def grid(night: Night, refused: list[GameRow]) -> Iterator[GridLine]:
    """The night's games. A refused row keeps what was typed in it."""
    kept = {(row.fixture.pk, row.number): row for row in refused}
    for now in night.fixtures:
        # A game that was started, and never had a hand, was kept on paper after all.
        blank = now.in_play if now.in_play and not now.in_play.card.entries else None
        for number in sorted({*now.games, *now.unplayed}):
            game = now.games.get(number)
            if game and game != blank:
                yield GridLine(now, number, game=game)
            else:
                form = kept.get((now.fixture.pk, number)) or GameRow(None, now.fixture, number)
                yield GridLine(now, number, form=form)


def _prefix(fixture_id: int, number: int) -> str:
    return f"m{fixture_id}g{number}"


class AbsentForm(forms.Form):
    absent = forms.ChoiceField(
        label="Who is absent?",
        error_messages={
            "required": "Pick who is absent.",
            "invalid_choice": "They have no match on this night now. Check the night.",
        },
    )

    def __init__(self, data: QueryDict | None, night: Night) -> None:
        super().__init__(data)
        due = {one for now in night.fixtures for side in now.fixture.sides for one in side}
        due |= {one for sitting in night.sittings for one in sitting.byes}
        self.entrants = {str(one.pk): one for one in due if not one.withdrawn_at}
        names = sorted(self.entrants.items(), key=lambda item: item[1].name.casefold())
        set_choices(self.fields["absent"], [("", "Pick…"), *((pk, one.name) for pk, one in names)])
