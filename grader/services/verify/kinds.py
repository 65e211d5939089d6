"""Whether each part's kind copes with answers that are rounded, or of the wrong shape."""

from collections.abc import Iterator
from typing import Any

import sympy

from exercises.printing import plain
from exercises.quiz.problem import Problem
from grader.marking.follow_through.free_choices import is_free
from grader.marking.mark import Mark, Status
from grader.marking.written import mark_problem
from grader.services.verify.checks import why
from grader.services.verify.students import rounded
from solutions.values import Matrix, Vector

_ANY_SHAPE = ("7", "[7, 8]", "[7 8; 9 7; 8 8]")


def rounded_answers(problem: Problem) -> Iterator[str]:
    """A fault for each right answer that is refused once it is rounded as the rules allow."""
    for name in () if problem.rules.exact else problem.labels:
        kind, truth = problem.kind(name), problem.truth(name)
        values = [truth]
        if is_free(kind) and isinstance(truth, Vector | Matrix):
            multiple = truth / sympy.sqrt(7)  # where any will do, whole numbers hide the fault
            if _mark(problem, name, kind.write(multiple)).status is Status.CORRECT:
                values.append(multiple)
        for value in values:
            text = kind.write(rounded(value, problem.rules.digits))
            if (mark := _mark(problem, name, text)).status is not Status.CORRECT:
                yield f'the rounded answer {text} to "{name}" is {mark.status}. {why(mark)}'


def misshapen_answers(problem: Problem) -> Iterator[str]:
    """A fault for each answer of another shape that crashes a kind, or is too long and passes."""
    for name in problem.labels:
        truth = problem.truth(name)
        longer = [problem.kind(name).write(each) for each in _longer(truth)]
        for text in (*longer, *map(plain, _odd(truth)), *_ANY_SHAPE):
            mark = _mark(problem, name, text)
            if mark.status is Status.UNMARKED:
                yield f'the kind of "{name}" crashes on the answer {text}. {mark.rule}'
            elif text in longer and mark.status is not Status.WRONG:
                yield f'the misshapen answer {text} to "{name}" is {mark.status}. Mark it wrong.'


def _longer(truth: Any) -> Iterator[Any]:
    """The truth with an entry too many, or a column too many."""
    if isinstance(truth, Vector):
        yield Vector([*truth, 7])
    elif isinstance(truth, Matrix):
        yield type(truth)([*row, 7] for row in truth)


def _odd(truth: Any) -> Iterator[Any]:
    """The truth cut short, all zero, and transposed."""
    if isinstance(truth, Vector | Matrix):
        yield from (truth[:-1] or truth, truth * 0)
    if isinstance(truth, Matrix):
        yield truth.T


def _mark(problem: Problem, name: str, text: str) -> Mark:
    return mark_problem(problem, {problem.labels[name]: text})[name]
