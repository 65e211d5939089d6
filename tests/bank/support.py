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
