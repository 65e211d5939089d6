"""Whether the sheets that were issued from a definition still stand after an edit to it."""

from random import Random
from typing import Any

from exercises.errors import InputError
from exercises.formulas.definition import Definition
from exercises.formulas.exercise import exercise_of
from exercises.givens import Unfit

_SAMPLES = 5


def keeps_givens(old: Definition, new: Definition) -> bool:
    """Whether the new definition asks the same parts, and would show a sheet the same values."""
    if [each.name for each in old.parts] != [each.name for each in new.parts]:
        return False
    if (_texts(old), old.givens) == (_texts(new), new.givens):
        return True
    before, after = exercise_of(old), exercise_of(new)
    drawn = [name for name, formula in after.let.items() if formula.draws]
    if drawn != [name for name in drawn if name in before.givens]:
        return False
    try:
        rng = Random(0)
        olds, news = ([each.draw(rng) for _ in range(_SAMPLES)] for each in (before, after))
        return all(
            {_shape(each.value_of(name)) for each in olds}
            & {_shape(each.value_of(name)) for each in news}
            for name in drawn
        ) and all(
            after(**{name: issued.value_of(name) for name in drawn}).value_of(name) == value
            for issued in olds
            for name, value in issued.given_values().items()
            if name in after.let
        )
    except (InputError, Unfit):  # the old values do not suit the new formulas
        return False


def _texts(definition: Definition) -> list[tuple[str, str]]:
    return [(name, source.text) for name, source in definition.let]


def _shape(value: Any) -> tuple[int, ...]:
    return (len(value), *_shape(value[0])) if isinstance(value, tuple) else ()
