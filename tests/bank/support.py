"""What the tests of every topic share."""

import numpy as np

from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.marking.written import mark_problem
from grader.services.verify.trial import Trial, run


def drawn(name, count=15, **options):
    """Instances of an exercise, each having been through the key."""
    return [standalone_problem(Spec([name], options), seed).exercise for seed in range(count)]


def pinned(name, options=None, **given):
    """A pinned problem, which has passed every check of `linquiz verify`."""
    spec = Spec([name], options or {}, given)
    assert run(Trial(spec, range(1))).fault == ""
    return standalone_problem(spec, 0)


def marks(problem, **answers):
    """Each answered part's mistake if it has one, and otherwise its status."""
    marked = mark_problem(problem, {problem.labels[name]: text for name, text in answers.items()})
    return {name: marked[name].mistake or str(marked[name].status) for name in answers}


def array(value):
    """A value as numpy has it, to compute with independently."""
    return np.real_if_close(np.array(value, dtype=complex))


def typed(values, digits=None):
    """A number, a vector or a matrix from numpy, in full or rounded, as a student might type it."""

    def numeral(x):
        if digits is None:
            return repr(float(x))
        return "0" if abs(x) < 1e-11 else f"{x:#.{max(digits, len(str(int(abs(x)))) + 1)}g}"

    rows = "; ".join(", ".join(map(numeral, row)) for row in np.atleast_2d(values))
    return f"[{rows}]" if np.ndim(values) else rows


def quick(name, **given):
    """A pinned problem, without the checks of `linquiz verify`."""
    return standalone_problem(Spec([name], {}, given), 0)


def feedback(problem, **answers):
    """What the student is told about the last of these answers."""
    marked = mark_problem(problem, {problem.labels[name]: text for name, text in answers.items()})
    return marked[list(answers)[-1]].feedback
