"""Planning the playoffs, confirming their seeds, ruling on them, and naming a champion."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict

from common.fields import NoteField, set_choices
from common.words import agree
from scoring.engine import Rules
from scoring.forms.rules import RulesChoiceField
from seasons.actions.playoffs import BEST_OF
from seasons.engine.knockout import MOST_TEAMS
from seasons.models import Playoff, Season
from seasons.queries.playoff_questions import Question
from seasons.queries.standings import Row

YEARS = range(2000, 2200)


class PlanForm(forms.Form):
    size = forms.IntegerField(
        label="Teams in the playoffs",
        min_value=2,
        help_text=f"Up to {MOST_TEAMS}. Where it does not divide evenly, the top seeds get byes.",
    )
    double = forms.BooleanField(
        label="A team is out after",
        required=False,
        widget=forms.RadioSelect(
            choices=[(False, "One loss"), (True, "Two losses (double elimination)")]
        ),
    )
    third_place = forms.BooleanField(label="Play a game for third place", required=False)
    reset_final = forms.BooleanField(
        label="Play a second final if the unbeaten team loses the first", required=False
    )
    starts_at = forms.DateTimeField(
        label="First round",
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    days_apart = forms.TypedChoiceField(
        label="Later rounds",
        choices=[(0, "The same night"), (7, "A week apart")],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, season: Season, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        rules = Rules.from_dict(initial.get("final_options") or season.options)
        self.fields["final_rules"] = RulesChoiceField(
            season.league, rules, label="Rules of the final", required=False
        )

    def clean_starts_at(self) -> datetime:
        starts_at: datetime = self.cleaned_data["starts_at"]
        if starts_at.year not in YEARS:
            raise forms.ValidationError("Check the year.")
        return starts_at


class SeedsForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, playoff: Playoff, rows: Sequence[Row], proposed: Sequence[int]
    ) -> None:
        super().__init__(data)
        self.playoff = playoff
        self.names = {row.id: row.name for row in rows}
        teams = [(row.id, f"{row.rank or '–'}. {row.name} ({row.record.won_lost})") for row in rows]
        for index in range(playoff.size):
            self.fields[f"seed_{index + 1}"] = forms.TypedChoiceField(
                label=f"Seed {index + 1}",
                choices=[("", "Choose a team"), *teams],
                coerce=int,
                initial=proposed[index] if index < len(proposed) else None,
            )
        blank = playoff.blank
        labels = {number: name for (number, _), name in reversed(blank.names.items())}
        if playoff.double:
            labels = {1: "Before the final", blank.rounds: "Final"}
        for number, label in sorted(labels.items()):
            self.fields[f"round_{number}"] = forms.TypedChoiceField(
                label=label,
                choices=[(n, f"Best of {n}" if n > 1 else "One game") for n in BEST_OF],
                coerce=int,
                initial=playoff.best_of[number - 1] if playoff.confirmed_at else 1,
            )

    @property
    def seed_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seed_")]

    @property
    def round_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("round_")]

    def clean(self) -> None:
        seeded: dict[int, str] = {}
        for field in self.seed_fields:
            team = self.cleaned_data.get(field.name)
            if team and seeded.setdefault(team, str(field.label)) != field.label:
                name = self.names[team]
                taken = f"{name} already {agree(name, 'has', 'have')} {seeded[team].lower()}."
                self.add_error(field.name, f"{taken} Choose another team for one of the two.")

    @property
    def seeds(self) -> list[int]:
        return [self.cleaned_data[field.name] for field in self.seed_fields]

    @property
    def best_of(self) -> list[int]:
        chosen = [self.cleaned_data[field.name] for field in self.round_fields]
        return self.playoff.lengths(*chosen) if self.playoff.double else chosen


class RulingForm(forms.Form):
    answer = forms.ChoiceField(
        label="Your ruling",
        widget=forms.RadioSelect,
        help_text="Games that are set aside stay on record, and no longer decide the bracket.",
        error_messages={"required": "Choose what should happen."},
    )
    reason = NoteField(label="Reason", help_text="Everyone in the league can read it.")

    def __init__(self, data: QueryDict | None, question: Question) -> None:
        super().__init__(data)
        self.question = question
        set_choices(
            self.fields["answer"], [(answer.key, answer.label) for answer in question.answers]
        )


class ChampionForm(forms.Form):
    def __init__(self, data: QueryDict | None, contenders: Sequence[Row], why: str) -> None:
        super().__init__(data)
        if contenders:
            self.fields["champion"] = forms.TypedChoiceField(
                label="Champion",
                help_text=why,
                choices=[(row.id, row.name) for row in contenders],
                coerce=int,
                initial=contenders[0].id if len(contenders) == 1 else None,
                widget=forms.RadioSelect,
                error_messages={
                    "required": "Choose the champion.",
                    "invalid_choice": "The results have changed. Choose the champion again.",
                },
            )
