"""An issued problem brought back to life: its exercise, its labels, and the rules that mark it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any, TypeVar

import msgspec

from exercises.answers import kinds
from exercises.answers.kind import Kind, Rules
from exercises.answers.simplest import Simplest
from exercises.caching import cached_property
from exercises.catalogue import find
from exercises.errors import AuthorError, InputError
from exercises.exercise import Exercise, as_author_error
from exercises.formulas.definition import Definition
from exercises.formulas.exercise import exercise_of
from exercises.quiz.key import Issued, Key, Sheet, labels
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.model_answers import typable
from exercises.quiz.written import Written

T = TypeVar("T")


@dataclass(frozen=True)
class ExerciseLoader:
    """Where a quiz's own exercises are: in its folder or, until build copies them, at `sources`."""

    folder: Path = Path()
    sources: Mapping[str, Path] = field(default_factory=dict)
    definitions: Mapping[str, Definition] = field(default_factory=dict)

    def of(self, *specs: Spec) -> "ExerciseLoader":
        """A loader that also finds the exercises that these specs define with formulas."""
        found = {name: each for spec in specs for name, each in spec.definitions.items()}
        return replace(self, definitions=found) if found else self

    def find(self, name: str) -> type[Exercise]:
        if name in self.definitions:
            return exercise_of(self.definitions[name])
        return find(str(self.sources.get(name, name)), self.folder) if name else Written


def _either(own: T | None, inherited: T) -> T:
    return inherited if own is None else own


def _shares(spec: Spec, issued: Issued) -> list[float]:
    """Each part's points. A list is shared out evenly where a draw has another number of parts."""
    parts = len(issued.parts)
    points = _either(spec.points, list(issued.points) or [1.0] * parts)
    if isinstance(points, list):
        return points if len(points) == parts else [sum(points) / parts] * parts
    return [points / parts] * parts


def rules_of(spec: Spec, quiz: Quiz) -> Rules:
    return Rules(_either(spec.digits, quiz.digits), _either(spec.exact, quiz.exact))


class Problem:
    """Its givens become sympy objects only when `exercise` is first used."""

    def __init__(
        self, number: int, issued: Issued, spec: Spec, quiz: Quiz, loader: ExerciseLoader
    ) -> None:
        self.number = number
        self.issued = issued
        self.spec = spec
        self.loader = loader.of(spec)
        self.labels = dict(zip(issued.parts, labels(number, len(issued.parts)), strict=True))
        self.points = dict(zip(issued.parts, _shares(spec, issued), strict=True))
        self.rules = rules_of(spec, quiz)
        self.simplest = _either(spec.simplest, quiz.simplest)
        self.partial = _either(spec.partial, quiz.partial)
        self.follow_through = _either(spec.follow_through, quiz.follow_through)
        self.options = tuple(spec.choices or (option.shown for option in issued.options))
        self._typable_answers: dict[str, str] = {}

    @cached_property
    def exercise(self) -> Exercise:
        if not self.issued.exercise:
            return Written.of(self.spec)
        exercise = self.loader.find(self.issued.exercise)
        for name in self.labels.keys() - exercise.parts.keys():
            raise AuthorError(
                f'{exercise.path} no longer has the part "{name}", which issued sheets ask. '
                "Put it back, or build with --reissue."
            )
        with as_author_error(exercise.path):
            return exercise.from_data(msgspec.json.decode(self.issued.given))

    @property
    def question(self) -> tuple[str, bytes, str]:
        """What is the same for the same question, wherever in the quiz it is put."""
        own = self.spec.definitions.get(name := self.issued.exercise)
        name, prompt = ("", own.prompt.text) if own else (name, self.spec.prompt)
        return name, bytes(self.issued.given), prompt

    @property
    def is_code(self) -> bool:
        try:
            return self.loader.find(self.issued.exercise).is_code
        except InputError:  # using its `exercise` will say what is broken
            return False

    def kind(self, name: str) -> Kind:
        """Of the part's true value."""
        return self.exercise.parts[name].kind_for(self.exercise)

    def typed_kind(self, name: str) -> Kind:
        """Of what the student types, which in a multiple choice is a letter."""
        if self.options:
            return kinds.Choice(count=len(self.options))
        kind = self.kind(name)
        has_no_form = kind.guessable or kind.is_for_staff or self.is_code
        return Simplest(kind) if self.simplest and not has_no_form else kind

    def truth(self, name: str) -> Any:
        with as_author_error(self.exercise.path):
            return getattr(self.exercise, self.exercise.parts[name].attribute)

    def model_answer(self, name: str) -> str:
        """Text that earns full marks, or "" where staff mark the part."""
        kind, truth = self.kind(name), self.truth(name)
        if not self.issued.options:
            text = kind.write(truth, decimals=self.exercise.decimals)
            return text if self.spec.is_drawn or kind.is_for_staff else self._typable(name, text)
        for letter, option in zip(ascii_uppercase, self.issued.options, strict=False):
            if kind.judge(kind.read(option.text), truth, Rules(self.rules.digits)).right:
                return letter
        raise AuthorError(
            f"{self.exercise.path}: none of the options issued for problem {self.number} is "
            "right any more. Drop the problem or give credit for it, in adjustments.toml."
        )

    def _typable(self, name: str, text: str) -> str:
        """The text if it can be typed, which only a drawn problem is sure of, or another form."""
        if name not in self._typable_answers:
            spellings = filter(None, (text, self.spec.answer))
            found = typable(self.typed_kind(name), self.truth(name), self.rules, *spellings)
            self._typable_answers[name] = found
        return self._typable_answers[name]

    def model_answers(self) -> dict[str, str]:
        """By label. Code has none here: its model is a file."""
        if self.is_code:
            return {}
        return {label: self.model_answer(name) for name, label in self.labels.items()}


class Problems:
    """The problems of a key's sheets. One that the class shares is worked out once."""

    def __init__(self, key: Key, loader: ExerciseLoader) -> None:
        self._key = key
        self._loader = loader
        self._shared: dict[tuple[object, ...], Problem] = {}

    def of(self, sheet: Sheet) -> list[Problem]:
        return [self.one(sheet, number) for number in range(1, len(sheet.problems) + 1)]

    def one(self, sheet: Sheet, number: int) -> Problem:
        issued = sheet.problems[number - 1]
        spec = self._key.specs[issued.spec]
        problem = Problem(number, issued, spec, self._key.quiz, self._loader)
        if spec.is_drawn:
            return problem
        return self._shared.setdefault((number, issued.spec, issued.options), problem)
