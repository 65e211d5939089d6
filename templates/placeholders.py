"""A prompt or a solution from a quiz file, with its formulas' values filled in."""

import re
from functools import cache

from exercises.formulas.calls import MATHEMATICS
from exercises.formulas.exercise import FormulaExercise
from exercises.formulas.limits import MAX_CALLS
from exercises.formulas.sandbox import Scope
from exercises.formulas.text import Placeholder, Text
from exercises.functions.index import Functions
from templates.figures import Figure, figure, images
from templates.notation import Notation

_PLAIN_NUMBER = re.compile(r"[0-9.]+")
_LATEX = re.compile(r"\\[a-z]|[\^_]")


def prompt(problem: FormulaExercise, part: str | None) -> str:
    """The Markdown that asks one part or, for None, that all the parts share."""
    return _filled(problem.prompts[part], problem)


def solution(problem: FormulaExercise) -> str:
    """The Markdown of the worked solution."""
    return _filled(problem.worked_solution, problem)


def _filled(text: Text, problem: FormulaExercise) -> str:
    pieces = (each if isinstance(each, str) else _printed(each, problem) for each in text.pieces)
    return "".join(pieces).strip()


@cache
def _functions(decimals: bool) -> Functions:
    drawing: Functions = {"figure": figure, "images": images}
    return {**MATHEMATICS, **Notation(decimals).helpers(), **drawing}


def _printed(placeholder: Placeholder, problem: FormulaExercise) -> str:
    """The placeholder's value: LaTeX, in dollars if it needs them, or else words or a figure."""
    formula, functions = placeholder.formula, _functions(problem.decimals)
    formula.require_functions(functions)
    value = formula.evaluate(Scope(problem.value_of, None, functions, (Figure,), MAX_CALLS))
    try:
        if isinstance(value, Figure):
            return str(value)
        if (part := problem.parts.get(formula.source.text)) and not isinstance(value, str):
            text = part.kind_for(problem).latex(value, decimals=problem.decimals)
        else:
            text = Notation(problem.decimals).tex(value)
    except (TypeError, ValueError) as error:
        raise formula.error(f"it cannot be shown: {error}. Show one value at a time.") from None
    if placeholder.in_mathematics:
        return f"{{{text}}}" if placeholder.needs_braces else text
    is_words = isinstance(value, str) and (text.startswith("![") or not _LATEX.search(text))
    return text if is_words or _PLAIN_NUMBER.fullmatch(text) else f"${text}$"
