"""Asking who is meant by a name that was merged into another player's."""

from collections.abc import Iterable

from django import forms

from players.models import League, Player
from players.queries import merged_names
from players.roster import name_key

QUESTION_PREFIX = "which_"


def ask_who_is_meant(form: forms.Form, league: League, names: Iterable[str]) -> dict[str, Player]:
    """Adds a question to a cleaned form for each such name, with an error until it is answered.

    Returns, by name as typed, the players who turn out to be meant. Any other name is a new player.
    """
    merged, meant = merged_names(league), {}
    for name in names:
        if not (duplicate := merged.get(name_key(name))):
            continue
        kept, field = duplicate.merged_into, f"{QUESTION_PREFIX}{duplicate.pk}"
        assert kept
        form.fields[field] = forms.ChoiceField(
            label=f"Which {name} is this?",
            choices=[("kept", kept.name), ("new", f"A new player called {name}")],
            widget=forms.RadioSelect,
        )
        if (answer := form.data.get(field)) == "kept":
            meant[name] = kept
        elif answer != "new":
            form.add_error(field, f"An earlier {name} was merged into {kept}. Pick one.")
    return meant
