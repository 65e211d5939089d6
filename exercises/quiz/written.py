"""A problem written out in the quiz file, as an exercise like any other."""

from functools import lru_cache
from typing import Any, Self

from exercises.answers import kinds
from exercises.answers.kind import Kind
from exercises.answers.prose.names import defined_in
from exercises.answers.prose.stances import asked_about
from exercises.exercise import Exercise
from exercises.parts import part
from exercises.pictures import without_pictures
from exercises.quiz.model import Spec


@lru_cache(maxsize=512)
def kind_asked(name: str, prompt: str) -> Kind:
    """The kind that a quiz names, told the prompt's own word or names if it has none."""
    if name == "truth":
        return kinds.Truth(asked_about(without_pictures(prompt)))
    if name in ("vector", "solutions"):
        return kinds.named(" ".join([name, *defined_in(without_pictures(prompt))]))
    return kinds.named(name)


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
        if self.choices:
            return kinds.Choice(count=self.choices)
        return kind_asked(self.kind, self.prompt)

    @part(answer_kind)
    def answer(self) -> Any:
        return self.answer_kind().truth(self.text)
