"""The forms of the day: a sign-up, the draw, and a result from paper."""

from collections.abc import Sequence
from itertools import count

from django import forms
from django.http import QueryDict

from common.fields import NameField, NumberField, label_with_hint
from scoring.results import MOST_TOTAL, Result
from seasons.models.seasons import MOST_GAMES
from tournaments.actions.draw import AS_ORDERED, AT_RANDOM, BY_RATING
from tournaments.models import SignUp


class NamesForm(forms.Form):
    first = NameField(label="Your name")
    second = NameField(
        label="Your partner", required=False, help_text="Leave it empty to be given one."
    )
    team_name = NameField(label="Team name", required=False, help_text="If you have one.")

    @property
    def names(self) -> list[str]:
        return [name for name in map(self.cleaned_data.get, ("first", "second")) if name]


class DirectorsNamesForm(NamesForm):
    first = NameField(label="Player")
    second = NameField(label="Partner", required=False, help_text="Empty for a single.")


class DrawForm(forms.Form):
    how = forms.ChoiceField(
        label="Seed the teams",
        initial=AT_RANDOM,
        widget=forms.RadioSelect,
        choices=[
            (AT_RANDOM, label_with_hint("At random", "Any byes fall by luck.")),
            (BY_RATING, label_with_hint("By rating", "From earlier games. Equal teams by luck.")),
            (
                AS_ORDERED,
                label_with_hint("In my order", "Number any seeds. The rest go by sign-up."),
            ),
        ],
    )

    def __init__(self, data: QueryDict | None, teams: Sequence[SignUp]) -> None:
        super().__init__(data)
        self.teams = teams
        drawn = sorted((team for team in teams if team.seed), key=lambda team: team.seed or 0)
        seeds = {team: seed for seed, team in enumerate(drawn, 1)}  # closing up after any who left
        for team in teams:
            field = NumberField(str(team), 1, len(teams), required=False, initial=seeds.get(team))
            self.fields[f"seed_{team.pk}"] = field

    @property
    def seed_fields(self) -> list[forms.BoundField]:
        return [self[f"seed_{team.pk}"] for team in self.teams]

    def clean(self) -> None:
        taken: dict[int, str] = {}
        for field in self.seed_fields if self.cleaned_data.get("how") == AS_ORDERED else ():
            seed = self.cleaned_data.get(field.name)
            if seed and taken.setdefault(seed, str(field.label)) != field.label:
                self.add_error(
                    field.name, f"Seed {seed} goes to {taken[seed]}. Pick another number."
                )

    @property
    def order(self) -> list[int]:
        """A number is that team's seed. The rest fill the gaps, in the order of signing up."""
        typed = {team.pk: self.cleaned_data[f"seed_{team.pk}"] for team in self.teams}
        free = (seed for seed in count(1) if seed not in typed.values())
        seeds = {pk: seed or next(free) for pk, seed in typed.items()}
        return sorted(seeds, key=lambda pk: seeds[pk])


class ResultForm(forms.Form):
    number = NumberField("Game", 1, MOST_GAMES)
    points_0 = NumberField("Score", -MOST_TOTAL, MOST_TOTAL)
    points_1 = NumberField("Score", -MOST_TOTAL, MOST_TOTAL)

    @property
    def result(self) -> Result:
        return Result.final_score(self.cleaned_data["points_0"], self.cleaned_data["points_1"])
