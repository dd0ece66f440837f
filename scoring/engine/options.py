"""What an option is. Each is declared once, as a field of `Rules`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from string import Formatter
from typing import TYPE_CHECKING, Any, TypeVar

from scoring.engine.refusal import Refusal, quoted, suggestion

if TYPE_CHECKING:
    from scoring.engine.rules import Rules

T = TypeVar("T")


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

    applies: Callable[["Rules"], object]
    because: str


@dataclass(frozen=True)
class Option:
    """A whole number in `span`, or one of `choices`: each value's label and sentence.

    A number's sentence is `says`, or `off` at 0 (at None where it is `optional`). Sentences name
    options in braces, and `{board:book}` gives "4 books".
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
        # By type too, because Python takes True for 1 and 1.0 for 1.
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

    def value(self, rules: "Rules") -> Any:
        return getattr(rules, self.name)

    def idle(self, rules: "Rules") -> bool:
        return bool(self.unless and self.unless.applies(rules))

    def is_off(self, rules: "Rules") -> bool:
        return bool(self.off) and self.value(rules) == (None if self.optional else 0)

    def shown(self, rules: "Rules") -> str:
        """Its value, as a person would say it."""
        value = self.value(rules)
        if self.choices:
            return self.choices[value][0]
        return "none" if self.is_off(rules) else _Words().format("{}", value)

    def sentence(self, rules: "Rules") -> str:
        if self.choices:
            words = self.choices[self.value(rules)][1]
        else:
            words = self.off if self.is_off(rules) else self.says
        return _Words().format(words, **rules.to_dict())


def option(default: T, label: str, topic: Topic, *args: Any, **details: Any) -> T:
    return field(default=default, metadata={"option": Option(label, topic, *args, **details)})


def some(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if abs(number) == 1 else 's'}"


class _Words(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return (some(value, format_spec) if format_spec else str(value)).replace("-", "−")
