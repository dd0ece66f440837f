"""Describes a house-rule option: its allowed values, its label and its explanation.

Each option is declared once, as a field of `Rules`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from string import Formatter
from typing import Any, Protocol, TypeVar

from scoring.engine.refusal import Refusal, quoted, suggestion

T = TypeVar("T")


class OptionValues(Protocol):
    """What an option needs of `Rules`, which is built from this module and so is not imported."""

    def to_dict(self) -> dict[str, Any]: ...


class Topic(StrEnum):
    DECK = "The deck"
    BIDDING = "Bidding"
    SCORING = "Scoring"
    BAGS = "Bags"
    NIL = "Nil"
    BLIND = "Blind bids"
    RENEGES = "Reneges"
    END = "How the game ends"


@dataclass(frozen=True)
class Unless:
    """When an option has no effect, and why."""

    applies: Callable[[Any], object]  # takes the rules
    because: str


@dataclass(frozen=True)
class Option:
    """One house rule, whose value is a whole number in `span` or a key of `choices`.

    `choices` maps each value to its label and the sentence that explains it. A number is explained
    by `says`, or by `off` when it is 0 (None, if it is `optional`). A sentence can name options in
    braces: `{board:book}` gives "4 books".
    """

    label: str
    topic: Topic
    span: tuple[int, int] = (0, 0)
    says: str = ""
    off: str = ""
    hint: str = ""
    optional: bool = False
    choices: Mapping[Any, tuple[str, str]] = field(default_factory=dict)
    unless: Unless | None = None
    name: str = ""

    @property
    def allowed(self) -> str:
        if self.choices:
            *others, last = map(quoted, self.choices)
            return f"{', '.join(others)} or {last}"
        low, high = self.span
        return f"a whole number from {low:,} to {high:,}" + (", or null" if self.optional else "")

    def check(self, value: Any) -> None:
        # Compare types too, because Python takes True for 1 and 1.0 for 1.
        if self.choices:
            fits = any(type(value) is type(one) and value == one for one in self.choices)
        elif value is None:
            fits = self.optional
        else:
            fits = type(value) is int and self.span[0] <= value <= self.span[1]
        if not fits:
            raise Refusal(
                f'The option "{self.name}" must be {self.allowed}, not {quoted(value)}.'
                + suggestion(value, self.choices)
            )

    def value(self, rules: OptionValues) -> Any:
        return getattr(rules, self.name)

    def idle(self, rules: OptionValues) -> bool:
        """Whether other options leave this one with no effect."""
        return bool(self.unless and self.unless.applies(rules))

    def is_off(self, rules: OptionValues) -> bool:
        return bool(self.off) and self.value(rules) == (None if self.optional else 0)

    def shown(self, rules: OptionValues) -> str:
        """The option's value, as a person would say it."""
        value = self.value(rules)
        if self.choices:
            return self.choices[value][0]
        return "none" if self.is_off(rules) else _SentenceFormatter().format("{}", value)

    def sentence(self, rules: OptionValues) -> str:
        if self.choices:
            words = self.choices[self.value(rules)][1]
        else:
            words = self.off if self.is_off(rules) else self.says
        return _SentenceFormatter().format(words, **rules.to_dict())


def option(default: T, label: str, topic: Topic, *args: Any, **details: Any) -> T:
    """Declares a field of `Rules` that carries its `Option` as metadata."""
    return field(default=default, metadata={"option": Option(label, topic, *args, **details)})


def some(number: int, noun: str) -> str:
    """A number with its noun, such as "1 bag" or "3 bags"."""
    return f"{number} {noun}{'' if abs(number) == 1 else 's'}"


class _SentenceFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return (some(value, format_spec) if format_spec else str(value)).replace("-", "−")
