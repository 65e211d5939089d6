"""`code-least-squares`, with solutions as students write them."""

import numpy as np
import pytest

from exercises.catalogue import find
from grader.services.verify.code import problems
from tests.code.support import job, marked, model, statuses

NAME = "code-least-squares"
RIGHT = {
    "modified": """
        import numpy as np
        def gram_schmidt(A):
            Q = A.astype(float)
            for k in range(Q.shape[1]):
                Q[:, k] /= np.sqrt(Q[:, k] @ Q[:, k])
                for j in range(k + 1, Q.shape[1]):
                    Q[:, j] -= (Q[:, k] @ Q[:, j]) * Q[:, k]
            return Q
        def back_substitute(R, b):
            x = []
            for i in range(len(b) - 1, -1, -1):
                x.insert(0, (b[i] - sum(r * v for r, v in zip(R[i][i + 1:], x))) / R[i][i])
            return x
        def solve(A, b): return np.linalg.solve(A.T @ A, A.T @ b)[:, None]
        """,
}
_COLUMNS = (
    "Q = {}\n    for k in range(A.shape[1]):\n        v = {}\n"
    "        Q[:, k] = v / np.linalg.norm(v)\n    return Q"
).format
_ROWS = "x = {}\n    for i in {}:\n        x[i] = {}\n    return x".format
_ZEROS, _UP, _QR = "np.zeros(len(b))", "range(len(b))[::-1]", "Q = gram_schmidt(A); R = Q.T @ A"
WRONG = {
    "gram_schmidt(A)": {
        "not-normalized": "Q, R = np.linalg.qr(A); return Q * np.diag(R)",
        "transposed": "Q, R = np.linalg.qr(A); return (Q * np.sign(np.diag(R))).T",
        "only-previous": _COLUMNS("A * 0.0", "A[:, k] - A[:, k] @ Q[:, k - 1] * Q[:, k - 1]"),
        "added": _COLUMNS("A * 0.0", "A[:, k] + Q @ Q.T @ A[:, k]"),
        "integer-array": _COLUMNS("A * 0", "A[:, k] - Q @ Q.T @ A[:, k]"),
        "other-signs": "return np.linalg.qr(A)[0]",
    },
    "back_substitute(R, b)": {
        "top-down": _ROWS(_ZEROS, "range(len(b))", "(b[i] - R[i] @ x) / R[i, i]"),
        "not-divided": _ROWS(_ZEROS, _UP, "b[i] - R[i] @ x"),
        "added": _ROWS(_ZEROS, _UP, "(b[i] + R[i] @ x) / R[i, i]"),
        "integer-array": _ROWS("b * 0", _UP, "(b[i] - R[i] @ x) / R[i, i]"),
    },
    "solve(A, b)": {
        "not-substituted": f"{_QR}; return b @ Q",
        "projection": f"{_QR}; return Q @ Q.T @ b",
        "wrong-right-side": f"{_QR}; return back_substitute(R, A.T @ b)",
        "lower-triangular": f"{_QR}; return back_substitute(R.T, Q.T @ b)",
    },
}
MISTAKES = {
    (signature.partition("(")[0], mistake): f"def {signature}:\n    {body}\n"
    for signature, bodies in WRONG.items()
    for mistake, body in bodies.items()
}


def test_right_solutions_pass_and_each_mistake_is_named(can_confine):
    jobs = {key: job(NAME, source) for key, source in RIGHT.items()}
    jobs |= {key: job(NAME, model(NAME) + text, [key[0]]) for key, text in MISTAKES.items()}
    marks = marked(jobs)
    assert {status for key in RIGHT for status in statuses(marks[key])} == {"correct"}
    assert [(part, marks[part, name][part].mistake) for part, name in MISTAKES] == list(MISTAKES)
    named = {(part, m.name) for part, each in find(NAME).mistakes.items() for m in each}
    assert named == MISTAKES.keys()
    assert problems(find(NAME)) == []


def test_the_references_agree_with_scipy():
    from scipy import linalg

    functions = find(NAME).functions
    for case in functions["gram_schmidt"].cases:
        (A,) = case.arguments  # AᵀA = RᵀR gives the R that has a positive diagonal
        assert case.expected @ linalg.cholesky(A.T @ A) == pytest.approx(A)
    for case in functions["back_substitute"].cases:
        assert case.expected == pytest.approx(linalg.solve_triangular(*case.arguments))
    for case in functions["solve"].cases:
        A, b = case.arguments
        assert A.T @ (A @ case.expected - b) == pytest.approx(np.zeros(A.shape[1]), abs=1e-9)
