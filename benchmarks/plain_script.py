"""The peer for `build`: what an instructor would write with sympy and Jinja in an afternoon.

It has the same mix of problems as quiz.toml, but writes only questions and final answers.
"""

import random
import sys
from pathlib import Path

import jinja2
from sympy import Matrix, diag, latex

PAGE = jinja2.Template(
    "<!doctype html><title>{{ student }}</title><ol>"
    "{% for item in items %}<li>{{ item }}</li>{% endfor %}</ol>"
)


def matrix():
    return Matrix(3, 3, [random.randint(-4, 4) for _ in range(9)])


def product():
    A, B = matrix(), matrix()
    return f"Find $AB$ for $A = {latex(A)}$ and $B = {latex(B)}$.", A * B


def inverse():
    while (A := matrix()).det() == 0:
        pass
    return f"Invert ${latex(A)}$.", A.inv()


def determinant():
    A = matrix()
    return f"Find the determinant of ${latex(A)}$.", A.det()


def eigenvalues():
    a, b, c, d, e, f = random.choices([-1, 0, 1], k=6)
    change = Matrix([[1, 0, 0], [a, 1, 0], [b, c, 1]]) * Matrix([[1, d, e], [0, 1, f], [0, 0, 1]])
    A = change * diag(*random.sample(range(-4, 7), 3)) * change.inv()
    return f"Find the eigenvalues of ${latex(A)}$.", list(A.eigenvals())


if __name__ == "__main__":
    students, folder = int(sys.argv[1]), Path(sys.argv[2])
    folder.mkdir()
    for student in range(students):
        makers = [product] * 3 + [inverse] * 2 + [determinant] * 3 + [eigenvalues] * 2
        questions, answers = zip(*(make() for make in makers), strict=True)
        for name, items in (("sheet", questions), ("key", [f"${latex(a)}$" for a in answers])):
            (folder / f"{student}-{name}.html").write_text(
                PAGE.render(student=student, items=items)
            )
