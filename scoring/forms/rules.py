"""Choosing rules: a preset and what the house does differently, or a set that is ready made."""

import json
from typing import Any

from django import forms
from django.http import QueryDict

from common.fields import NameField, NumberField, label_with_hint
from players.models import League
from scoring.engine import OPTIONS, PRESETS, STANDARD, Rules
from scoring.engine.contradictions import contradictions
from scoring.engine.options import Option, Topic

# The common choices, in the order in which they are drawn.
_COMMON = (
    *("target", "bidding", "board", "nil", "blind_nil"),
    *("bag_limit", "bag_penalty", "time_limit"),
)
# The options that can be off: each one's switch, and the number that it starts at when turned on.
SWITCHES = {
    "board": ("Play with a board", 4),
    "nil": ("Allow nil", 100),
    "blind_nil": ("Allow blind nil", 200),
    "bag_limit": ("Penalize bags", 10),
    "time_limit": ("Play against the clock", 30),
    "blind_deficit": ("Bid blind only when behind", 100),
    "blind_bid_min": ("Allow blind contracts", 6),
    "ten_bid_made": ("Flat sum for a bid of ten", 200),
    "renege_limit": ("Too many reneges lose", 2),
    "set_limit": ("Too many sets lose", 2),
    "set_streak_limit": ("Sets in a row lose", 2),
    "floor": ("A low score loses", -200),
    "hand_limit": ("Limit the hands", 8),
}
Row = tuple[forms.BoundField, forms.BoundField | None]  # an option, and its switch if it has one


def _form_value(option: Option, rules: Rules) -> str:
    """An option's value as a browser sends it."""
    value = option.value(rules)
    return "" if value is None else str(value)


def _off_value(option: Option) -> str:
    return "" if option.optional else "0"


def _with_switch(name: str, value: str) -> dict[str, str | bool]:
    """The fields that show a value. A number that is switched off waits at its usual value."""
    if name not in SWITCHES:
        return {name: value}
    on = value not in ("", _off_value(OPTIONS[name]))
    return {name: value if on else str(SWITCHES[name][1]), f"{name}_on": on}


def _as_drawn(rules: Rules) -> dict[str, str | bool]:
    fields: dict[str, str | bool] = {"filled_from": rules.preset}
    for name, option in OPTIONS.items():
        fields |= _with_switch(name, _form_value(option, rules))
    return fields


def _field(option: Option) -> forms.Field:
    if option.choices:
        values = {str(value): value for value in option.choices}
        return forms.TypedChoiceField(
            label=option.label,
            choices=[(str(value), label) for value, (label, _) in option.choices.items()],
            coerce=values.__getitem__,
        )
    required = option.name in SWITCHES or not option.off
    return NumberField(option.label, *option.span, help_text=option.hint, required=required)


def _switch(label: str) -> forms.Field:
    widget = forms.CheckboxInput({"role": "switch"})
    return forms.BooleanField(label=label, required=False, widget=widget)


class RulesForm(forms.Form):
    """Edits a set of rules, starting from `rules`. Once it is valid, `rules` is what was chosen.

    Draw it with `{% include "scoring/rules_form.html" with form=form %}`.
    """

    # A browser cannot show its "required" message on a collapsed field, so the server checks.
    use_required_attribute = False

    preset = forms.ChoiceField(
        label="Start from",
        choices=[
            (key, label_with_hint(rules.name, rules.summary)) for key, rules in PRESETS.items()
        ],
        widget=forms.RadioSelect,
    )
    filled_from = forms.CharField(required=False, widget=forms.HiddenInput)
    # Sent by a page that has switches. Without it, 0 or an empty number means off.
    switches = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)
    meant = forms.BooleanField(label="We do play it that way", required=False)

    def __init__(
        self, data: QueryDict | None = None, *, rules: Rules | None = None, **options: Any
    ) -> None:
        self.rules = self._start = rules or STANDARD
        self.needs_confirmation = False
        super().__init__(data, **options)
        self.initial = {**_as_drawn(self.rules), "preset": self.rules.preset, **self.initial}
        self.fields.update({name: _field(option) for name, option in OPTIONS.items()})
        self.fields.update({f"{name}_on": _switch(label) for name, (label, _) in SWITCHES.items()})
        if self.is_bound:
            self._apply_preset_to_untouched_fields()

    def _apply_preset_to_untouched_fields(self) -> None:
        """Fills in the picked preset's values, which the page cannot do without JavaScript."""
        if not (preset := PRESETS.get(self["preset"].data)):
            return
        shown = PRESETS.get(self["filled_from"].data)
        fields: dict[str, str | bool] = {"filled_from": preset.preset, "switches": True}
        for name, option in OPTIONS.items():
            value = self._sent_value(option)
            if value == "" and name in SWITCHES and self[f"{name}_on"].data:
                continue  # switched on with no number, which the field then asks for
            if value is None or (shown and value == _form_value(option, shown)):
                value = _form_value(option, preset)
            fields |= _with_switch(name, value)
        self.data = {key: self.data.get(key) for key in self.data} | self._prefixed(fields)

    def _sent_value(self, option: Option) -> str | None:
        name = option.name
        if name in SWITCHES and self["switches"].data and not self[f"{name}_on"].data:
            return _off_value(option)
        return None if self[name].data is None else str(self[name].data)

    def _prefixed(self, fields: dict[str, str | bool]) -> dict[str, str | bool]:
        return {self.add_prefix(name): value for name, value in fields.items()}

    def _row(self, name: str) -> Row:
        return self[name], self[f"{name}_on"] if name in SWITCHES else None

    def clean(self) -> None:
        if self.errors:
            return
        chosen = {name: self.cleaned_data[name] for name in OPTIONS}
        chosen |= {name: None for name in SWITCHES if not self.cleaned_data[f"{name}_on"]}
        chosen |= {n: 0 for n, v in chosen.items() if v is None and not OPTIONS[n].optional}
        self.rules = Rules(self.cleaned_data["preset"], **chosen)
        settled = set(contradictions(self._start))
        for one in contradictions(self.rules):
            questionable = one.playable and one not in settled
            self.needs_confirmation |= questionable
            if not one.playable or (questionable and not self.cleaned_data["meant"]):
                self.add_error(one.option, one.why)

    @property
    def common(self) -> list[Row]:
        return [self._row(name) for name in _COMMON]

    @property
    def folded(self) -> list[dict[str, Any]]:
        """The other options by topic. A topic is open where it holds a change or an error."""
        marked = {option.name for option in self.rules.differences} | set(self.errors)
        topics = {
            topic: [n for n, one in OPTIONS.items() if one.topic == topic and n not in _COMMON]
            for topic in Topic
        }
        return [
            {"title": topic, "rows": [self._row(n) for n in names], "open": marked & set(names)}
            for topic, names in topics.items()
        ]

    @property
    def preset_values(self) -> str:
        """Each preset's field values as JSON, for the script that fills them in."""
        return json.dumps({key: self._prefixed(_as_drawn(rules)) for key, rules in PRESETS.items()})


class RuleSetForm(RulesForm):
    name = NameField(label="Name", help_text="Such as “Friday night rules”.")


class HouseRulesForm(RulesForm):
    name = NameField(
        label="Name (optional)",
        required=False,
        help_text="Such as “Nana’s rules”. A new name keeps another set; the same one replaces it.",
    )


class RulesChoiceField(forms.ChoiceField):
    """The presets and the league's saved sets, starting at `current`. Cleans to `Rules`."""

    widget = forms.RadioSelect

    def __init__(self, league: League, current: Rules | None = None, **options: Any) -> None:
        saved = league.rule_sets.all() if league.pk else ()
        offered = {f"saved-{one.pk}": (one.name, one.rules) for one in saved}
        offered |= {key: (rules.name, rules) for key, rules in PRESETS.items()}
        current = current or STANDARD
        if current not in (rules for _, rules in offered.values()):
            offered = {"current": (f"As now: {current.title}", current)} | offered
        self._rules = {key: rules for key, (_, rules) in offered.items()}
        defaults: dict[str, Any] = {
            "label": "Rules",
            "initial": next(key for key, rules in self._rules.items() if rules == current),
            "error_messages": {
                "required": "Pick the rules.",
                "invalid_choice": "Those rules are no longer saved. Pick others.",
            },
        }
        choices = [
            (key, label_with_hint(name, rules.summary)) for key, (name, rules) in offered.items()
        ]
        super().__init__(choices=choices, **defaults | options)

    def clean(self, value: Any) -> Rules | None:
        return self._rules.get(super().clean(value))
