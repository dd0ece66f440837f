from collections.abc import Iterable
from typing import Any

from django import forms

from common.fields import set_choices
from stats.games import Subject
from stats.roster import Roster

UNKNOWN_NAME_ERRORS = {"invalid_choice": "That name is not in this league. Pick one from the list."}


class RivalryForm(forms.Form):
    who = forms.ChoiceField(label="Player or team", error_messages=UNKNOWN_NAME_ERRORS)
    against = forms.ChoiceField(label="Against", error_messages=UNKNOWN_NAME_ERRORS)

    def __init__(self, roster: Roster, asked: dict[str, str]) -> None:
        """Is bound only once both names are given. Offers a partnership only if it is named."""
        named = {field: who for field, slug in asked.items() if (who := roster.find(slug))}
        slugs = asked | {field: who.slug for field, who in named.items()}
        super().__init__(slugs if len(slugs) == 2 else None, initial=slugs)
        self.rivals = list(named.values())
        groups = {
            "Teams": _by_name(roster.teams.values()),
            "Partnerships": _by_name(who for who in self.rivals if who.kind == "pair"),
            "Players": _by_name(roster.players.values()),
        }
        self.has_names = any(groups.values())
        for field in self.fields.values():
            set_choices(
                field, [("", "Pick a name"), *(group for group in groups.items() if group[1])]
            )

    def clean(self) -> dict[str, Any]:
        if len(self.rivals) == 2 and len(set(self.rivals)) == 1:
            raise forms.ValidationError("A rivalry takes two. Pick two different names.")
        return self.cleaned_data


def _by_name(subjects: Iterable[Subject]) -> list[tuple[str, str]]:
    ordered = sorted(set(subjects), key=lambda who: (who.name.casefold(), who.ids))
    return [(who.slug, who.name) for who in ordered]
