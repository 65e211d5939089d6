"""Checking a new definition: its names, and then a few draws, in which its errors show."""

import ast
import keyword
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

from exercises.answers.kind import Rules
from exercises.effort import TooMuchWork, limited_calls
from exercises.exercise import Exercise
from exercises.formulas import limits
from exercises.formulas.calls import MATHEMATICS
from exercises.formulas.definition import Definition, PartDefinition
from exercises.formulas.exercise import TYPES, FormulaExercise, exercise_of
from exercises.formulas.formula import Formula
from exercises.formulas.sandbox import CONSTANTS
from exercises.functions.checks import described
from exercises.mistakes import own_results
from exercises.printing import plain
from solutions.entries import entries_of

_SAMPLES = 4
_TAKEN = {
    *(*dir(FormulaExercise), *Exercise.__annotations__, *FormulaExercise.__annotations__),
    *(*CONSTANTS, *keyword.kwlist),
}


def tried(definition: Definition) -> Definition:
    """The definition with `givens` and `draws` filled in, or raise `PlacedError`."""
    _check_own_names(definition)
    exercise = exercise_of(definition)
    _check_formulas(exercise)
    _check_prompts(exercise)
    rng = Random(0)
    samples = [_sample(exercise, rng, 1)]
    samples += [_sample(exercise, rng, limits.SLACK) for _ in range(_SAMPLES - 1)]
    draws = any(formula.draws for formula in exercise.let.values())
    return replace(definition, givens=tuple(_givens(exercise, samples)), draws=draws)


def _check_own_names(definition: Definition) -> None:
    named = [*definition.let, *((own.name, own.kind) for own in definition.parts)]
    for place, (name, source) in enumerate(named):
        is_part = place >= len(definition.let)
        if not (name.isidentifier() or is_part) or name in _TAKEN or name.startswith("_"):
            raise source.error(f'"{name}" cannot be a name. Choose another, such as A or k1.')
        if name in dict(named[:place]) or (name == "answer" and not is_part):
            raise source.error(f'the name "{name}" is taken. Choose another.')


def _check_formulas(exercise: type[FormulaExercise]) -> None:
    """Refuse a formula that uses what it cannot: a later name, a draw, or nothing known."""
    names = [*exercise.let, *exercise.parts]
    for place, formula in enumerate(exercise.let.values()):
        _check(formula, names[:place], names[place:], may_draw=True)
    for formula in exercise.where:
        _check(formula, names, [])
    for place, own in enumerate(exercise.definition.parts, len(exercise.let)):
        if own.value:
            _check(Formula(own.value), names[:place], names[place:])
        if own.accept:
            _check(accept := Formula(own.accept), [*names[:place], "answer"], names[place:])
            if "answer" not in accept.names:
                raise accept.error("`accept` must be a condition on `answer`.")
        for mistake in own.mistakes:
            _check(Formula(mistake.value), names[: place + 1], names[place + 1 :])
    for formula in exercise.worked_solution.formulas:
        _check_use(formula, names)


def _check(formula: Formula, known: list[str], later: list[str], may_draw: bool = False) -> None:
    for name in formula.names:
        if name in later and name not in known:
            cure = "Use only what comes before it." if name == later[0] else "Change the order."
            raise formula.error(f'"{name}" is not worked out until later. {cure}')
    formula.require_functions(MATHEMATICS)
    _check_use(formula, known, may_draw)


def _check_use(formula: Formula, known: list[str], may_draw: bool = False) -> None:
    if formula.draws and not may_draw:
        raise formula.error("only `let` can draw. Give the draw a name there.")
    formula.require_names(known)


def _check_prompts(exercise: type[FormulaExercise]) -> None:
    """Refuse a prompt that uses a part's name, or prints the very formula of its value."""
    values = {
        _meaning(Formula(own.value), exercise): own
        for own in exercise.definition.parts
        if own.value
    }
    for formula in _in_prompts(exercise):
        own = values.get(_meaning(formula, exercise))
        for name in [own.name] if own else filter(exercise.parts.__contains__, formula.names):
            raise formula.error(
                f'the prompt would show the answer to the part "{name}". Only `solution` may. If '
                "students are meant to see it, write the part's value by another formula."
            )
        _check_use(formula, list(exercise.let))


def _in_prompts(exercise: type[FormulaExercise]) -> list[Formula]:
    return [formula for text in exercise.prompts.values() for formula in text.formulas]


def _meaning(formula: Formula, exercise: type[FormulaExercise]) -> str:
    """The formula as text that is the same however it is spaced, or if `let` gives it a name."""
    while isinstance(tree := formula.tree, ast.Name) and tree.id in exercise.let:
        if (formula := exercise.let[tree.id]).draws:
            break
    return ast.dump(tree)


def _sample(exercise: type[FormulaExercise], rng: Random, slack: int) -> FormulaExercise:
    """One draw, on which every formula but the wording's has been worked out."""
    try:
        with limited_calls(limits.MAX_CALLS * slack):
            problem = exercise.draw_within(rng, limits.MAX_DRAWS * slack)
        with limited_calls(limits.MAX_CALLS):
            for name in exercise.let:
                problem.value_of(name)
            for own in exercise.definition.parts:
                _check_part(problem, own)
    except TooMuchWork:
        message = "its answers take too long to work out. Use smaller matrices or fewer roots."
        raise exercise.definition.prompt.error(message) from None
    return problem


def _check_part(problem: FormulaExercise, own: PartDefinition) -> None:
    part = problem.parts[own.name]
    try:
        kind = part.kind_for(problem)
    except TypeError as error:
        raise (own.accept or own.kind).error(f"{error}. Change the kind.") from None
    truth = problem.value_of(own.name)
    if part.accept and own.accept and not part.accept(problem, truth):
        raise Formula(own.accept).error(
            f"the part's own value, {plain(truth)}, does not meet it{_on(problem)}. Mend one of "
            "the two, or rule out such draws with `where`."
        )
    is_list_for_number = kind.name == "number" and isinstance(truth, tuple)
    if own.value and (is_list_for_number or not kind.accepts(truth, truth, Rules())):
        raise Formula(own.value).error(
            f"it gives {plain(truth)[:80]}{_on(problem)}, which is no answer of the "
            f'kind "{kind.spec}". Change the formula or the kind.'
        )
    list(own_results(problem, part))


def _on(problem: FormulaExercise) -> str:
    """The words that name a draw, such as ` when k = 2`."""
    drawn = {name: problem.value_of(name) for name, each in problem.let.items() if each.draws}
    shown = (f"{n} = {v if isinstance(v, str) else plain(v)}" for n, v in drawn.items())
    return f" when {' and '.join(shown)}" if drawn else ""


def _givens(
    exercise: type[FormulaExercise], samples: list[FormulaExercise]
) -> Iterator[tuple[str, str]]:
    """The names that sheets store, with their types: those drawn, and the plain ones shown."""
    shown = {name for formula in _in_prompts(exercise) for name in formula.names}
    for name, formula in exercise.let.items():
        values = [sample.value_of(name) for sample in samples]
        word = _type_of(values)
        if formula.draws and not word:
            raise formula.error(
                f"it draws {described(values[0])}, but a sheet stores only numbers, vectors, "
                "matrices and words, of the same sort in every draw. Give each draw its own name."
            )
        is_plain = all(entry.is_Rational for entry in entries_of(tuple(values)))
        if formula.draws or (name in shown and word and is_plain):
            yield name, word


def _type_of(values: Iterable[Any]) -> str:
    """The key's word for the type that all these values have, or "" if they cannot be stored."""
    words = {
        next((word for word, each in TYPES.items() if isinstance(value, each)), "")
        if _has_no_letters(value)
        else ""
        for value in values
    }
    return words.pop() if len(words) == 1 else ""


def _has_no_letters(value: Any) -> bool:
    if isinstance(value, tuple):
        return bool(value) and all(map(_has_no_letters, value))
    return not getattr(value, "free_symbols", None)
