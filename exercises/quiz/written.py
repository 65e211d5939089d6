"""A problem written out in the quiz file, as an exercise like any other."""

from typing import Any, Self

from exercises.answers import kinds
from exercises.answers.kind import Kind
from exercises.answers.prose.names import defined_in
from exercises.answers.prose.stances import asked_about
from exercises.exercise import Exercise
from exercises.parts import part
from exercises.quiz.model import Spec


class Written(Exercise):
    prompt: str
    kind: str
    text: str
    choices: int
    solution: str

    @classmethod
    def of(cls, spec: Spec) -> Self:
        return cls(
            prompt=spec.prompt,
            kind=spec.kind,
            text=spec.answer,
            choices=len(spec.choices),
            solution=spec.solution,
        )

    def answer_kind(self) -> Kind:
        """The kind that the quiz names, told the prompt's own word or names if it has none."""
        if self.choices:
            return kinds.Choice(count=self.choices)
        if self.kind == "truth":
            return kinds.Truth(asked_about(self.prompt))
        if self.kind in ("vector", "solutions"):
            return kinds.named(" ".join([self.kind, *defined_in(self.prompt)]))
        return kinds.named(self.kind)

    @part(answer_kind)
    def answer(self) -> Any:
        return self.answer_kind().truth(self.text)
