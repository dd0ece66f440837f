"""The second screen of bringing quick games: who is who, and for a new group its name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from common.fields import NameField
from common.keys import derived_key
from players.models import League
from players.queries import players_by_name
from players.roster import by_name, name_key
from players.similar_names import may_be_one_person
from scoring.models import Game

SOMEONE_ELSE = "own"


@dataclass
class FoundName:
    """A name in the games. Differences of case or spacing never make two players."""

    spellings: Counter[str] = field(default_factory=Counter)  # how many games have each
    known: bool = False  # on the roster already

    @property
    def name(self) -> str:
        """The commonest spelling, preferring one with a capital."""
        return max(self.spellings, key=lambda name: (not name.islower(), self.spellings[name]))

    @property
    def other_spellings(self) -> list[str]:
        return [name for name in self.spellings if name != self.name]

    @property
    def games(self) -> int:
        return self.spellings.total()


class NamesForm(forms.Form):
    """Lets each new name be tied to a commoner one, or to a player on the roster.

    Where two are alike it must be answered. Once valid, `people` is what `bring_games` takes.
    """

    def __init__(
        self, data: QueryDict | None, games: Sequence[Game], league: League | None = None
    ) -> None:
        super().__init__(data)
        self.games, self.found = games, _names_in(games)
        self.roster = {name_key(one.name): one for one in by_name(league.roster)} if league else {}
        self.people: dict[str, int | str] = {}
        self.questions: list[forms.BoundField] = []
        self.other_choices: list[forms.BoundField] = []

        met = {frozenset(map(name_key, two)) for g in games for two in combinations(g.names, 2)}
        former = players_by_name(league) if league else {}
        earlier = {key: player.name for key, player in self.roster.items()}
        for key, found in self.found.items():
            found.known = key in self.roster
            if found.known:
                continue
            possible = {k: name for k, name in earlier.items() if frozenset([k, key]) not in met}
            alike = {
                k: name
                for k, name in possible.items()
                if may_be_one_person(found.name, name) or name == str(former.get(key, ""))
            }
            if possible:
                self._ask_about(key, alike, possible)
            earlier[key] = found.name

    def clean(self) -> None:
        if self.errors:
            return
        self.people = {key: player.pk for key, player in self.roster.items()}
        for key, found in self.found.items():
            answer = self.cleaned_data.get(_field_name(key)) or SOMEONE_ELSE
            if not found.known:
                same_as = answer.removeprefix("is ")
                self.people[key] = found.name if answer == SOMEONE_ELSE else self.people[same_as]
        for game in self.games:
            for one, other in combinations(game.names, 2):
                if self.people[name_key(one)] == self.people[name_key(other)]:
                    raise ValidationError(
                        f"{one} and {other} sat in one game, so they are two people. "
                        "Change one of those answers."
                    )

    def _ask_about(self, key: str, alike: dict[str, str], possible: dict[str, str]) -> None:
        name, field_name = self.found[key].name, _field_name(key)
        same = [(f"is {k}", f"Same person as {other}") for k, other in (alike or possible).items()]
        own = (SOMEONE_ELSE, "Someone else" if alike else "Their own player")
        advice = f"Say who {name} is."
        self.fields[field_name] = forms.ChoiceField(
            label=f"Who is {name}?" if alike else name,
            choices=[*same, own] if alike else [own, *same],
            required=bool(alike),
            widget=forms.RadioSelect if alike else forms.Select,
            error_messages={"required": advice, "invalid_choice": advice},
        )
        (self.questions if alike else self.other_choices).append(self[field_name])


class NewGroupForm(NamesForm):
    """Once valid, `plays_as` is the organizer's own name on the new roster, if they play."""

    name = NameField(label="Group name", help_text="Such as “The Sunday table”.")

    def __init__(self, data: QueryDict | None, games: Sequence[Game]) -> None:
        super().__init__(data, games)
        self.fields["me"] = forms.ChoiceField(
            label="Which one is you?",
            required=False,
            choices=[("", "None of them"), *((k, one.name) for k, one in self.found.items())],
        )

    @property
    def plays_as(self) -> str:
        return str(self.people.get(self.cleaned_data["me"], ""))


def _names_in(games: Sequence[Game]) -> dict[str, FoundName]:
    """By `name_key`, commonest and then shortest first, so that a slip is what gets asked about."""
    found: dict[str, FoundName] = defaultdict(FoundName)
    for game in games:
        for name in game.names:
            found[name_key(name)].spellings[name] += 1
    return dict(sorted(found.items(), key=lambda one: (-one[1].games, len(one[0]), one[0])))


def _field_name(key: str) -> str:
    return f"who_{derived_key(key)[:8]}"
