"""A multiple-choice question that must be answered before a sheet is imported."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    options: Mapping[str, str]  # each one's label, by its value
    answer: str | None


@dataclass
class Questions:
    given: Mapping[str, str] = field(default_factory=dict)  # answers, by key
    asked: dict[str, Question] = field(default_factory=dict)

    def ask(self, key: str, text: str, options: Mapping[str, str]) -> str | None:
        """Records the question, and returns its answer if it has one."""
        answer = self.given[key] if self.given.get(key) in options else None
        return self.asked.setdefault(key, Question(key, text, options, answer)).answer

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.asked.values() if question.answer is None]
