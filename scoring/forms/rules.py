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

# The common choices, in the order and the rows in which they are drawn.
_COMMON = (("target", "board"), ("bidding",), ("nil", "blind_nil"), ("bag_limit", "bag_penalty"))


def _form_value(option: Option, rules: Rules) -> str:
    """An option's value as a browser sends it."""
    value = option.value(rules)
    return "" if value is None else str(value)


def _field(option: Option) -> forms.Field:
    if option.choices:
        values = {str(value): value for value in option.choices}
        return forms.TypedChoiceField(
            label=option.label,
            choices=[(str(value), label) for value, (label, _) in option.choices.items()],
            coerce=values.__getitem__,
        )
    return NumberField(option.label, *option.span, help_text=option.hint, required=not option.off)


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
    meant = forms.BooleanField(label="We do play it that way", required=False)

    def __init__(
        self, data: QueryDict | None = None, *, rules: Rules | None = None, **options: Any
    ) -> None:
        self.rules = self._start = rules or STANDARD
        self.needs_confirmation = False
        super().__init__(data, **options)
        self.initial = self.rules.to_dict() | {"filled_from": self.rules.preset, **self.initial}
        self.fields.update({name: _field(option) for name, option in OPTIONS.items()})
        if self.is_bound:
            self._apply_preset_to_untouched_fields()

    def _apply_preset_to_untouched_fields(self) -> None:
        """Fills in the picked preset's values, which the page cannot do without JavaScript."""
        if not (preset := PRESETS.get(self["preset"].data)):
            return
        shown = PRESETS.get(self["filled_from"].data)
        data = {key: self.data.get(key) for key in self.data}
        for name, option in OPTIONS.items():
            key = self.add_prefix(name)
            if key not in data or (shown and str(data[key]) == _form_value(option, shown)):
                data[key] = _form_value(option, preset)
        self.data = data | {self.add_prefix("filled_from"): preset.preset}

    def clean(self) -> None:
        if self.errors:
            return
        chosen = {name: self.cleaned_data[name] for name in OPTIONS}
        chosen |= {n: 0 for n, v in chosen.items() if v is None and not OPTIONS[n].optional}
        self.rules = Rules(self.cleaned_data["preset"], **chosen)
        settled = set(contradictions(self._start))
        for one in contradictions(self.rules):
            questionable = one.playable and one not in settled
            self.needs_confirmation |= questionable
            if not one.playable or (questionable and not self.cleaned_data["meant"]):
                self.add_error(one.option, one.why)

    @property
    def common(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in row] for row in _COMMON]

    @property
    def folded(self) -> list[dict[str, Any]]:
        """The other options by topic. A topic is open where it holds a change or an error."""
        common = {name for row in _COMMON for name in row}
        marked = {option.name for option in self.rules.differences} | set(self.errors)
        topics = {
            topic: [n for n, option in OPTIONS.items() if option.topic == topic and n not in common]
            for topic in Topic
        }
        return [
            {"title": topic, "fields": [self[n] for n in names], "open": marked & set(names)}
            for topic, names in topics.items()
        ]

    @property
    def preset_values(self) -> str:
        """Each preset's field values as JSON, for the script that fills them in."""
        return json.dumps(
            {
                key: {
                    self.add_prefix(name): _form_value(one, rules) for name, one in OPTIONS.items()
                }
                | {self.add_prefix("filled_from"): key}
                for key, rules in PRESETS.items()
            }
        )


class RuleSetForm(RulesForm):
    name = NameField(label="Name", help_text="Such as “Friday night rules”.")


class RulesChoiceField(forms.ChoiceField):
    """The presets and the league's saved sets, starting at `current`. Cleans to `Rules`."""

    widget = forms.RadioSelect

    def __init__(self, league: League, current: Rules | None = None, **options: Any) -> None:
        offered = {f"saved-{one.pk}": (one.name, one.rules) for one in league.rule_sets.all()}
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
