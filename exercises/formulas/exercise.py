"""A definition, made into an `Exercise`: `let` gives its givens, and formulas its answers."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Self

from exercises.answers.kind import Kind
from exercises.answers.unreadable import Unreadable
from exercises.caching import cached_property
from exercises.errors import InputError, PlacedError
from exercises.exercise import Exercise
from exercises.formulas import limits
from exercises.formulas.definition import Definition, PartDefinition, Source
from exercises.formulas.formula import Formula, NoResultError, TooSlowError
from exercises.formulas.sandbox import Scope
from exercises.formulas.text import Text
from exercises.functions.checks import described
from exercises.givens import Unfit, converter, require
from exercises.parts import Mistake, Part
from exercises.quiz.written import kind_asked
from solutions.values import UNDEFINED, Matrix, Scalar, Vector, Vectors

TYPES = {  # of the givens that a sheet can store, by the word that the key has for each
    "vectors": Vectors,
    "matrix": Matrix,
    "vector": Vector,
    "number": Scalar,
    "truth": bool,
    "word": str,
}


class _NotPinnedError(PlacedError):
    """A formula needs a drawn name that `given` leaves out."""


class FormulaExercise(Exercise):
    """The base of the exercises that are made from definitions.

    Its givens are the names of `let` that are drawn, and those that a prompt shows. Any other is
    worked out afresh, so that mending its formula regrades.
    """

    definition: ClassVar[Definition]
    let: ClassVar[Mapping[str, Formula]]
    where: ClassVar[list[Formula]]
    prompts: ClassVar[Mapping[str | None, Text]]  # by part, and under None the problem's own
    worked_solution: ClassVar[Text]

    def __init__(self, **givens: Any) -> None:
        """A problem from some of its givens. Only `validate` refuses others, or too few."""
        vars(self)["_spare"] = [name for name in givens if name not in self.givens]
        for name in givens.keys() & self.givens.keys():
            try:
                vars(self)[name] = self.givens[name](givens[name])
            except Unfit as error:
                raise Unfit(f"given {name}: {error}") from None

    def value_of(self, name: str) -> Any:
        """The value of a name of `let`, or of a part."""
        if (value := getattr(self, name)) is None:
            message = f"`given` has no {name}, which is needed. Pin that too."
            raise self.let[name].error(message, _NotPinnedError)
        return value

    @classmethod
    def draw(cls, rng: Random) -> Self:
        drawn = cls.draw_within(rng, limits.MAX_DRAWS * limits.SLACK)
        problem = cls()
        for name, value in drawn.given_values().items():
            try:
                vars(problem)[name] = cls.givens[name](value)
            except Unfit:
                cure = "It must be of one sort in every draw. Rule this out with `where`."
                raise cls.let[name].error(f"it gives {described(value)}. {cure}") from None
        return problem

    @classmethod
    def draw_within(cls, rng: Random, most: int) -> Self:
        """The first of so many draws that meets `where`, or raise `PlacedError`."""
        unmet, tries = None, 0
        try:
            while tries < most:
                problem = cls()
                for name, formula in cls.let.items():
                    if formula.draws:
                        vars(problem)[name] = formula.evaluate(Scope(problem.value_of, rng))
                if not (unmet := problem.unmet_condition()):
                    return problem
                tries += 1
        except TooSlowError:
            if not unmet:
                raise
        assert unmet
        raise unmet.error(
            f"`where` held in none of {tries:,} draws. Loosen it, or draw what you want directly, "
            "with a function such as random_invertible or random_with_eigenvalues."
        )

    def unmet_condition(self) -> Formula | None:
        """The first condition of `where` that does not hold, if any."""
        return next((each for each in self.where if not _holds(each, self.value_of)), None)

    def validate(self) -> None:
        for name in vars(self).get("_spare", ()):
            raise Unfit(f'"{name}" cannot be pinned. Give some of: {", ".join(self.givens)}.')
        for condition in self.where:
            with suppress(_NotPinnedError):  # it is about what the givens would be made from
                holds = _holds(condition, self.value_of)
                require(holds, f"the givens do not meet `{condition.source.text}`.")


@lru_cache(maxsize=512)
def exercise_of(definition: Definition) -> type[FormulaExercise]:
    """The exercise that a definition describes."""
    let = {name: Formula(source) for name, source in definition.let}
    text = partial(Text, has_formulas=bool(let))
    members: dict[str, Any] = {
        name: None if formula.draws else cached_property(_worked_out(formula))
        for name, formula in let.items()
    }
    for own in definition.parts:
        members |= dict(_members(own, definition.prompt, members))
    exercise: Any = type(definition.name, (FormulaExercise,), members)
    exercise.name, exercise.path = definition.name, Path(definition.prompt.file)
    exercise.givens = {name: converter(TYPES[word]) for name, word in definition.givens}
    exercise.decimals = any(formula.has_decimals for formula in let.values())
    exercise.definition, exercise.let = definition, let
    exercise.where = [Formula(source) for source in definition.where]
    prompts = {own.name: text(own.prompt) for own in definition.parts}
    exercise.prompts = {None: text(definition.prompt), **prompts}
    exercise.worked_solution = text(definition.solution)
    return exercise  # type: ignore[no-any-return]


def _worked_out(formula: Formula) -> Callable[[FormulaExercise], Any]:
    return lambda problem: formula.evaluate(Scope(problem.value_of))


def _members(
    own: PartDefinition, prompt: Source, earlier: Mapping[str, Any]
) -> Iterator[tuple[str, Part[Any] | Mistake]]:
    """The part and its mistakes, each with a name to have in the class."""
    try:
        kind = kind_asked(own.kind.text, f"{prompt.text}\n{own.prompt.text}".strip())
    except InputError as error:
        raise own.kind.error(str(error)) from None
    value, accept = (source and Formula(source) for source in (own.value, own.accept))
    used = {*(value.names if value else ()), *(set(accept.names) - {"answer"} if accept else ())}
    follows = tuple(p for name, p in earlier.items() if isinstance(p, Part) and name in used)
    reference = _answer(value, kind) if value else _fixed(own.answer, kind)
    condition = _condition(accept) if accept else None
    part = Part(own.name, own.name, reference, kind, follows, own.uses_givens, accept=condition)
    yield own.name, part
    for each in own.mistakes:
        procedure = _mistaken(_answer(Formula(each.value), kind))
        yield f"{own.name}: {each.name}", Mistake(each.name, each.advice, own.name, procedure)


def _answer(formula: Formula, kind: Kind) -> Callable[[FormulaExercise], Any]:
    def answer(problem: FormulaExercise) -> Any:
        value = formula.evaluate(Scope(problem.value_of))
        if _suits(kind, value):
            try:
                return kind.coerce(value)
            except (TypeError, ValueError, AttributeError):
                pass
        raise formula.error(
            f'it gives {described(value)}, which is no answer of the kind "{kind.spec}". Change '
            "the formula or the kind."
        )

    return answer


def _suits(kind: Kind, value: Any) -> bool:
    """Whether the kind may be handed the value, which it might otherwise bend to fit."""
    if value is UNDEFINED or kind.name == "truth":
        return value is UNDEFINED or isinstance(value, bool)
    if isinstance(value, str):
        return kind.guessable
    if isinstance(value, Matrix) and kind.name in ("vector", "direction", "axis"):
        return 1 in value.shape
    return isinstance(value, Scalar | tuple) and not _has_text(value)


def _has_text(value: Any) -> bool:
    return isinstance(value, str) or (type(value) is tuple and any(map(_has_text, value)))


def _fixed(answer: Source | None, kind: Kind) -> Callable[[FormulaExercise], Any]:
    """The reference of a part whose answer is written out, or which staff mark."""
    try:
        truth = kind.truth(answer.text) if answer else ""
    except Unreadable as error:
        assert answer
        raise answer.error(f"the answer cannot be read. {error}") from None
    return lambda problem: truth


def _mistaken(answer: Callable[[FormulaExercise], Any]) -> Callable[[FormulaExercise], Any]:
    def result(problem: FormulaExercise) -> Any:
        try:
            return answer(problem)
        except NoResultError:  # nobody can make the mistake on this draw
            return None

    return result


def _condition(accept: Formula) -> Callable[[FormulaExercise, Any], bool]:
    def is_met(problem: FormulaExercise, answer: Any) -> bool:
        return _holds(accept, lambda name: answer if name == "answer" else problem.value_of(name))

    return is_met


def _holds(condition: Formula, value_of: Callable[[str], Any]) -> bool:
    if not isinstance(verdict := condition.evaluate(Scope(value_of)), bool):
        raise condition.error(
            f"it gives {described(verdict)}, but a condition is true or false. Compare with ==."
        )
    return verdict
