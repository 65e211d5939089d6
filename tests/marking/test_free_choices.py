"""Later parts are judged beside the student's own sign, order or basis. numpy works the answers."""

import numpy as np
import pytest

from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from tests.bank.support import marks

HEAD = """
import numpy as np
from exercises.answers.kind import Verdict
from exercises.authoring import *
from solutions.vectors import unit

class Valid(kinds.Matrix):
    def __init__(self, holds):
        object.__setattr__(self, "holds", holds)

    def compare(self, content, truth, digits):
        typed = np.array([[float(entry.value) for entry in row] for row in content])
        right = typed.shape == truth.shape and bool(self.holds(typed))
        return Verdict(right, rounded=right and any(e.decimal for row in content for e in row))

def near(a, b):
    return np.allclose(np.array(a, float), np.array(b, float), atol=0.02)

class Own(Exercise):
    A: Matrix
"""
AXIS = """
    @part(kinds.Axis())
    def v(self):
        return unit(self.A[0])

    @part(kinds.Vector(), follows=[v])
    def image(self):
        return self.A @ self.v

    @part(kinds.Number(), follows=[image])
    def total(self):
        return sum(self.image)
"""
QR = """
    @part(lambda p: Valid(lambda Q: near(Q.T @ Q, np.eye(2)) and near(Q[:, 0] @ p.normal, 0)))
    def Q(self):
        return Matrix([unit(self.A.T[0]), unit(Vector(self.normal.astype(int)))]).T

    @property
    def normal(self):
        return np.array([-self.A[1][0], self.A[0][0]], float)

    @part(kinds.Matrix(), follows=[Q])
    def R(self):
        (a, b), (_, d) = self.Q.T @ self.A
        return [[a, b], [0, d]]
"""
DIAGONALIZE = """
    @part(lambda p: Valid(lambda D: near(D, np.diag([5, 2])) or near(D, np.diag([2, 5]))))
    def D(self):
        return [[5, 0], [0, 2]]

    @part(lambda p: Valid(lambda P: near(np.array(p.A) @ P, P @ np.array(p.D))), follows=[D])
    def P(self):
        return Matrix([self.A[0][1], self.D[i][i] - self.A[0][0]] for i in range(2)).T
"""
SVD = """
    @part(Valid(lambda V: near(V.T @ V, np.eye(2))))
    def V(self):
        return Matrix.identity(2)

    @part(kinds.Matrix(), follows=[V])
    def U(self):
        return self.A @ self.V / 5
"""
ORDER = """
    @part(kinds.Multiset())
    def values(self):
        return sorted(self.A[0], reverse=True)

    @part(kinds.Number(), follows=[values])
    def difference(self):
        return self.values[0] - self.values[1]
"""


@pytest.fixture
def own(tmp_path):
    def problem(parts, A):
        (path := tmp_path / "own.py").write_text(HEAD + parts)
        path.with_suffix(".md.j2").write_text("{% block question %}?{% endblock %}")
        return standalone_problem(Spec([str(path)], given={"A": A}), 0)

    return problem


def statuses(problem, *answers):
    texts = [each if isinstance(each, str) else rounded(each) for each in answers]
    return " ".join(marks(problem, **dict(zip(problem.labels, texts, strict=False))).values())


def rounded(array):
    return str(np.vectorize(lambda entry: float(f"{entry:.3g}"))(np.round(array, 12)).tolist())


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["[1, 2]/sqrt5", "[5, 11]/sqrt5", "16/sqrt5"], "correct correct correct"),
        (["-[1, 2]/sqrt5", "-[5, 11]/sqrt5", "-16/sqrt5"], "correct correct correct"),
        (["-[1, 2]/sqrt5", "[5, 11]/sqrt5"], "correct wrong"),
        (["[1, 2]/sqrt5", "-[5, 11]/sqrt5"], "correct wrong"),
        (["-[1, 2]/sqrt5", "", "16/sqrt5"], "correct blank wrong"),
        (["[-0.447, -0.894]", "-[5, 11]/sqrt5", "-7.16"], "correct correct correct"),
        (["[-0.447, -0.894]", "[-2.235, -4.917]", "-7.152"], "correct correct correct"),
        (["[-0.447, -0.894]", "[2.24, 4.92]"], "correct wrong"),
        (["", "-[5, 11]/sqrt5"], "blank correct"),
        (["[-1, -3]/sqrt5", "[-7, -15]/sqrt5", "-22/sqrt5"], "wrong follows follows"),
        (["[-0.6, -0.8]", "[-2.2, -5]"], "wrong wrong"),
    ],
)
def test_a_sign(own, answers, expected):
    assert statuses(own(AXIS, "[1 2; 3 4]"), *answers) == expected


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_r_is_judged_beside_the_students_q(own, signs):
    A = np.array([[1, 7], [3, 2]])
    problem, (Q, R), flip = own(QR, A.tolist()), np.linalg.qr(A), np.diag(signs)
    assert statuses(problem, Q @ flip, flip @ R) == "correct correct"
    assert statuses(problem, Q @ flip, np.diag([1, -1]) @ flip @ R) == "correct wrong"


def test_one_wrong_entry_of_q_in_the_students_own_signs_costs_once(own):
    problem = own(QR, "[3 1; 4 2]")
    assert statuses(problem, "[-3 4; -4 -2]/5", "[-5 -11/5; 0 0]") == "wrong follows"


def test_a_misread_given_costs_once_in_any_signs(own):
    A = np.array([[1, 7], [3, 2]])
    Q = -np.linalg.qr([[2, 7], [3, 2]])[0] @ np.diag([-1, 1])  # 1 read as 2
    assert statuses(own(QR, A.tolist()), Q, np.triu(Q.T @ A)) == "wrong follows"


def test_p_is_judged_beside_the_students_d(own):
    problem = own(DIAGONALIZE, "[4 1; 2 3]")
    assert statuses(problem, "[2 0; 0 5]", "[3 2; -6 2]") == "correct correct"
    assert statuses(problem, "[2 0; 0 5]", "[1 1; 1 -2]") == "correct wrong"
    assert statuses(problem, "[5 0; 0 2]", "[1 1; 1 -2]") == "correct correct"
    assert statuses(problem, "", "[3 2; -6 2]") == "blank correct"


@pytest.mark.parametrize("turn", np.linspace(0.1, 6, 12))
def test_u_is_judged_beside_any_rounded_basis(own, turn):
    A = np.array([[3, -4], [4, 3]])
    V = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    problem = own(SVD, A.tolist())
    assert statuses(problem, V, A @ V / 5) == "correct correct"
    assert statuses(problem, V, A @ V / 5 + 0.01) == "correct wrong"
    assert statuses(problem, V, A / 5) == "correct wrong"


def test_an_order(own):
    problem = own(ORDER, "[3 8]")
    assert statuses(problem, "3, 8", "-5") == "correct correct"
    assert statuses(problem, "3, 8", "5") == "correct wrong"
