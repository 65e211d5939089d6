"""Reading and marking one answer. Half are right, and no text is seen twice."""

import logging
from random import Random
from time import perf_counter

import math_verify
import sympy

from benchmarks.timing import Row
from exercises.answers import kinds
from exercises.answers.kind import Rules

COUNT = 400
logging.disable(logging.WARNING)  # math-verify's, on running without its timers


def integer(rng):
    return sympy.Integer(rng.randrange(-99_999, 99_999))


def fraction(rng):
    return sympy.Rational(2 * rng.randrange(1, 999) + 1, 2 * rng.randrange(1, 999))


def radical(rng):
    return rng.randrange(2, 99) * sympy.sqrt(sympy.prime(rng.randrange(1, 99)))


def matrix(rng):
    return sympy.ImmutableMatrix(3, 3, [rng.randrange(-30, 30) for _ in range(9)])


def by_linquiz(kind, truth, text):
    return kind.judge(kind.read(text), truth, Rules()).right


def by_sympy(_, truth, text):
    difference = sympy.simplify(sympy.sympify(text) - truth)
    return difference.is_zero_matrix if truth.is_Matrix else difference == 0


def by_math_verify(_, truth, text):
    parsed = math_verify.parse(text, parsing_timeout=None)
    return math_verify.verify(truth, parsed, timeout_seconds=None)


def each(mark, kind, cases):
    """Seconds an answer, after a few that are not timed, which let imports finish."""
    for truth, text, _ in cases[:10]:
        mark(kind, truth, text)
    started = perf_counter()
    verdicts = [mark(kind, truth, text) for truth, text, _ in cases[10:]]
    seconds = perf_counter() - started
    assert verdicts == [right for _, _, right in cases[10:]], mark
    return seconds / len(verdicts)


def rows():
    rng = Random()
    for make in (integer, fraction, radical, matrix):
        kind = kinds.Matrix() if make is matrix else kinds.Number()
        pairs = [(truth := make(rng), make(rng) if n % 2 else truth) for n in range(COUNT)]
        ours = each(by_linquiz, kind, [(kind.coerce(a), str(b), a == b) for a, b in pairs])
        for peer, mark, printer, goal in (
            ("sympify and simplify", by_sympy, str, 5),
            ("math-verify", by_math_verify, lambda value: f"${sympy.latex(value)}$", 10),
        ):
            cases = [(a, printer(b), a == b) for a, b in pairs]
            sympy.core.cache.clear_cache()
            yield Row(f"One {make.__name__}", ours, peer, each(mark, kind, cases), goal)
