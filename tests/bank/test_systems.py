"""The exercises on linear systems, against sympy's own matrices and scipy."""

from collections import Counter

import numpy as np
import pytest
import scipy.linalg
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from exercises.errors import InputError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.marking.written import mark_problem
from solutions.parameters import AllBut
from solutions.values import UNDEFINED
from tests.bank.support import array, drawn, marks, pinned
from tests.bank.working import checked_steps

quick = settings(max_examples=40, derandomize=True, deadline=None)


def whole(rows, columns, bound=2):
    size = rows * columns
    entries = st.lists(st.integers(-bound, bound), min_size=size, max_size=size)
    return entries.map(lambda each: sympy.Matrix(rows, columns, each))


matrices = st.tuples(st.integers(1, 4), st.integers(1, 4)).flatmap(lambda shape: whole(*shape))


def posed(name, options=None, **givens):
    """A pinned problem, without the checks of `verify`."""
    return standalone_problem(Spec([name], options or {}, givens), 0)


def text(matrix):
    return str(matrix.tolist())


def mark(problem, name, answer):
    return mark_problem(problem, {problem.labels[name]: answer})[name]


@quick
@given(matrices)
def test_the_reduced_form_rank_and_subspaces_are_sympys(A):
    rref, pivots = A.rref()
    answers = {
        "row-reduction": {"rref": text(rref), "pivots": str([j + 1 for j in pivots])},
        "rank": {"rank": str(A.rank()), "nullity": str(len(A.nullspace()))},
        "null-space": {"basis": str([list(v) for v in A.nullspace()])},
        "column-space": {"basis": str([list(v) for v in A.T.rref()[0].T.columnspace()])},
    }
    for name, typed in answers.items():
        assert set(marks(posed(name, A=text(A)), **typed).values()) == {"correct"}, name


@quick
@given(matrices, whole(4, 1, 1))
def test_a_systems_solutions_are_sympys(A, b):
    b = b[: A.rows, :]
    found = sympy.linsolve((A, b), sympy.symbols(f"x1:{A.cols + 1}"))
    count = "none" if not found else "infinitely many" if found.free_symbols else "one"
    problem = posed("linear-system", A=text(A), b=list(b))
    assert set(marks(problem, count=count, solution=str(found)).values()) == {"correct"}


@pytest.mark.parametrize("name", ["null-space", "column-space"])
def test_scipys_rounded_basis_is_right_and_a_changed_one_is_not(name):
    for exercise in drawn(name, 6):
        problem = posed(name, **exercise.to_data())
        basis = (scipy.linalg.orth if name == "column-space" else scipy.linalg.null_space)(
            array(exercise.A)
        )
        assert mark(problem, "basis", repr(basis)).status == "correct"
        assert mark(problem, "basis", repr(basis[:, 1:])).status == "wrong"


@pytest.mark.parametrize(
    ("name", "part"),
    [("linear-system", "count"), ("rank", "rank"), ("row-reduction", "pivots")],
)
def test_no_answer_is_far_likelier_than_the_others(name, part):
    counts = Counter(getattr(each, part) for each in drawn(name, 90))
    assert len(counts) == 3
    assert min(counts.values()) >= 20


TEXTBOOK = [
    ("row-reduction", {"A": "[0 3 -6 6 4 -5; 3 -7 8 -5 8 9; 3 -9 12 -9 6 15]", "working": True}),
    ("row-reduction", {"A": "[0 0 | 0; 0 0 | 0]"}),
    ("row-reduction", {"A": "[1/2 0.25; 1 sqrt(2); 3 i]", "working": True}),
    ("linear-system", {"A": "[1 1; 1 -1; 2 1]", "b": [3, 1, 6]}),
    ("linear-system", {"A": "[0 0]", "b": [0]}),
    ("linear-system", {"A": "[0.3 1.2; 0.7 -1]", "b": [1, 0.5], "unknowns": ["s", "t"]}),
    ("linear-system", {"A": "[1 3 -2 0 2 0; 2 6 -5 -2 4 -3; 0 0 5 10 0 15]", "b": [0, -1, 5]}),
    ("rank", {"A": "[0 0 0]"}),
    ("null-space", {"A": "[1 2; 3 4; 5 6]"}),
    ("null-space", {"A": "[-3 6 -1 1 -7; 1 -2 2 3 -1; 2 -4 5 8 -4]"}),
    ("column-space", {"A": "[0 0; 0 0]"}),
    ("column-space", {"A": "[0 1 2; 0 2 4]"}),
    ("lu", {"A": "[2 4 -1 5 -2; -4 -5 3 -8 1; 2 -5 -4 1 8; -6 0 7 -3 1]"}),
    ("lu", {"A": "[2 -6 6; -4 5 -7; 3 5 -1; -6 4 -8; 8 -3 9]"}),
    ("lu", {"A": "[0 1; 1 1]"}),
    ("lu", {"A": "[1 2; 0 3]"}),
    ("find-parameter", {"A": "[1 h 4; 3 6 8]"}),
    ("find-parameter", {"A": "[1 2 -3; 3 -1 5; 4 1 a^2-14]", "b": [4, 2, "a + 2"]}),
    ("find-parameter", {"A": [["1 - lambda", 2], [3, "-lambda"]]}),
]


@pytest.mark.parametrize(("name", "givens"), TEXTBOOK)
def test_a_textbooks_problem_is_sound(name, givens):
    checked_steps(pinned(name, **givens).exercise)


@pytest.mark.parametrize(
    ("name", "givens", "told"),
    [
        ("linear-system", {"A": "[1 2; 3 4]", "b": [1]}, "b must have 2"),
        ("linear-system", {"A": "[1 2]", "b": [1], "unknowns": ["x", "x"]}, "2 different"),
        ("find-parameter", {"A": "[1 2; 3 4]"}, "one letter"),
        ("find-parameter", {"A": "[1 h; k 4]"}, "one letter"),
        ("find-parameter", {"A": "[1 1/k; 2 4]"}, "polynomial"),
        ("find-parameter", {"A": "[1 k 2]", "goal": "singular"}, "square"),
    ],
)
def test_unfit_givens_are_refused(name, givens, told):
    with pytest.raises(InputError, match=told):
        posed(name, **givens)


@pytest.fixture(scope="module")
def problem():
    return posed("row-reduction", {"working": True}, A="[2 4 2 8; 1 2 2 7; 3 6 4 15]")


class TestWorking:
    @pytest.mark.parametrize(
        "working",
        [
            "[1 2 1 4; 0 0 1 3; 0 0 1 3] -> [1 2 0 1; 0 0 1 3; 0 0 0 0]",
            "A = [2 4 2 8; 1 2 2 7; 3 6 4 15] ~ [1 2 2 7; 0 0 -2 -6; 0 0 -2 -6]"
            " ~ [1 2 0 1; 0 0 1 3; 0 0 0 0].",
            "R1 <- (1/2)R1\n[1 2 1 4; 1 2 2 7; 3 6 4 15]\nR2 - R1, R3 = R3 - 3*R1:\n"
            "[1 2 1 4; 0 0 1 3; 0 0 1 3]\nthen clear column 3\n[1 2 0 1; 0 0 1 3; 0 0 0 0]",
            "1 2 1 4  R1/2\n0 0 1 3  (R2 <- R2 - R1)\n0 0 1 3\n\n1 2 0 1\n0 0 1 3\n0 0 0 0",
            "[1 2 1 | 4]\n[0 0 1 | 3]\n[0 0 1 | 3]\nR3 <-> R2\n"
            "[1 2 0 | 1]\n[0 0 1 | 3]\n[0 0 0 | 0]",
            "[[1,2,1,4],[0,0,1,3],[0,0,1,3]], [[1,2,0,1],[0,0,1,3],[0,0,0,0]]",
            "[1 2 1.33 5; 0 0 2/3 2; 0 0 1 3] --(R2 -> 3/2 R2)--> [1 2 0 1; 0 0 1 3; 0 0 0 0]",
            r"\begin{bmatrix}1&2&1&4\\0&0&1&3\\0&0&1&3\end{bmatrix}\xrightarrow{R_3-R_2}"
            r"\begin{bmatrix}1&2&0&1\\0&0&1&3\\0&0&0&0\end{bmatrix}",
        ],
    )
    def test_any_route_and_layout_is_right(self, problem, working):
        assert mark(problem, "rref", working).status == "correct"

    @pytest.mark.parametrize(
        ("working", "told"),
        [
            ("[1 2 0 1; 0 0 1 3; 0 0 0 0]", "on the way"),
            ("[2 4 2 8; 1 2 2 7; 3 6 4 15] ~ [1 2 0 1; 0 0 1 3; 0 0 0 0]", "on the way"),
            ("[1 2 1 4; 0 0 1 3; 0 0 1 3] ~ [1 2 1 4; 0 0 1 3; 0 0 0 0]", "not yet in reduced"),
            (
                "[1 2 1 4; 0 0 1 3; 0 0 1 2] ~ [1 2 0 1; 0 0 1 3; 0 0 0 0]",
                "from A. Check its row 3",
            ),
            ("[1 2 1 4; 0 0 1 3; 0 0 1 3] ~ [1 2 0 1; 0 0 0 0; 0 0 0 0]", "Matrix 2 does not"),
            ("[1 1 2 4; 0 1 0 3; 0 1 0 3] ~ [1 0 2 1; 0 1 0 3; 0 0 0 0]", "Matrix 1 does not"),
            ("[1 2 1 4; 0 0 1 3; 0 0 1 3] ~ [1 2 0 1; 0 0 1 3]", "Matrix 2 is 2 × 4"),
        ],
    )
    def test_the_first_fault_is_told(self, problem, working, told):
        marked = mark(problem, "rref", working)
        assert (marked.status, told in marked.feedback) == ("wrong", True), marked.feedback

    def test_it_may_end_in_the_letter_i(self):
        problem = posed("row-reduction", {"working": True}, A="[2 1; 1 3]")
        assert mark(problem, "rref", "[1 0.5; 0 2.5] -> I").status == "correct"

    def test_one_slip_costs_once_and_an_invented_matrix_earns_nothing(self, problem):
        last = "[1 2 0 0; 0 0 1 0; 0 0 0 1]"
        slipped = f"[1 2 1 4; 0 0 1 3; 0 0 1 8] -> [1 2 0 1; 0 0 1 3; 0 0 0 5] -> {last}"
        assert marks(problem, rref=slipped, pivots="1, 3, 4")["pivots"] == "follows"
        assert marks(problem, rref=last.replace("2", "7"), pivots="1, 3, 4")["pivots"] == "wrong"

    @quick
    @given(st.lists(whole(3, 3), min_size=2, max_size=4), st.integers(0, 4), whole(1, 4))
    def test_the_first_step_that_leaves_the_row_space_is_named(self, problem, steps, bad, off):
        assume(all(step.det() for step in steps))
        chain = [A := sympy.Matrix(problem.exercise.A)]
        for place, step in enumerate(steps, 1):
            chain.append(step * chain[-1] + sympy.Matrix([0, int(place == bad), 0]) * off)
        chain.append(chain[-1].rref()[0])
        assume(chain[1] not in (A, chain[-1]))
        marked = mark(problem, "rref", " -> ".join(map(text, chain[1:])))
        if chain[-1] == A.rref()[0]:
            assert marked.status == "correct"
        else:
            assert marked.feedback.startswith(f"Matrix {bad} does not follow")


class TestLu:
    @quick
    @given(st.integers(2, 4), st.integers(2, 4), whole(4, 4), whole(4, 4, 1), st.data())
    def test_factors_are_right_just_when_they_are_valid(self, rows, columns, low, up, data):
        L = low[:rows, :rows].lower_triangular(-1) + sympy.eye(rows)
        U = up[:rows, :columns].upper_triangular()
        problem = posed("lu", A=text(A := L * U))
        assert marks(problem, L=text(L), U=text(U)) == {"L": "correct", "U": "correct"}
        changed = data.draw(st.sampled_from([L, U]))
        changed[data.draw(st.integers(0, len(changed) - 1))] += 1
        is_valid = L * U == A and L.is_lower and U.is_upper and set(L.diagonal()) == {1}
        marked = marks(problem, L=text(L), U=text(U))
        assert (set(marked.values()) == {"correct"}) == is_valid

    @pytest.mark.parametrize("A", [[[7, 2, 1], [3, 9, 2], [1, 2, 8]], [[7, 1], [2, 9], [3, 1]]])
    def test_scipys_factors_are_right(self, A):
        P, L, U = scipy.linalg.lu(A)
        assert np.array_equal(P, np.eye(3))
        assert set(marks(posed("lu", A=A), L=repr(L), U=repr(U)).values()) == {"correct"}

    def test_one_slip_costs_once_and_no_work_earns_nothing(self):
        problem = posed("lu", A="[2 1 1; 4 5 3; -2 11 6]")
        # 5 - 2 was taken for 6, so the last multiplier is 2 and not 4.
        slipped = marks(problem, L="[1 0 0; 2 1 0; -1 2 1]", U="[2 1 1; 0 6 1; 0 0 5]")
        assert slipped == {"L": "wrong", "U": "follows"}
        idle = marks(problem, L="[1 0 0; 0 1 0; 0 0 1]", U="[2 1 1; 0 5 3; 0 0 6]")
        assert idle == {"L": "wrong", "U": "only-zeroed"}
        assert marks(problem, L="[1 0 0; 2 1 0; -1 4 1]", U="[2 1 1; 0 3 1; 0 0 4]")["U"] == "wrong"

    def test_there_is_none_where_rows_must_be_exchanged(self):
        assert posed("lu", A="[1 1 0; 1 1 2; 1 2 1]").exercise.L is UNDEFINED


class TestFindParameter:
    @pytest.mark.parametrize("size", [2, 3])
    def test_drawn_values_against_ranks(self, size):
        for goal in ("singular", "inconsistent"):
            for exercise in drawn("find-parameter", 4, size=size, goal=goal):
                found = set()
                for k in range(-9, 10):
                    system = array(sympy.Matrix(exercise.system).subs("k", k))
                    rank = np.linalg.matrix_rank(system[:, :size])
                    if rank < (size if goal == "singular" else np.linalg.matrix_rank(system)):
                        found.add(k)
                assert set(exercise.values) == found != set()

    @quick
    @given(whole(3, 3, 1), whole(3, 3, 1), st.integers(2, 3))
    def test_any_system_against_ranks(self, constant, linear, rows):
        system = (constant + sympy.Symbol("k") * linear.lower_triangular())[:rows, :]
        assume(system.free_symbols)
        values = posed("find-parameter", A=text(system), goal="inconsistent").exercise.values
        for k in {*values, *(sympy.Rational(n, 2) for n in range(-4, 5))}:
            at = array(system.subs("k", k))
            ranks = [np.linalg.matrix_rank(each, 1e-9) for each in (at[:, :-1], at)]
            assert (ranks[0] < ranks[1]) == ((k in values) != isinstance(values, AllBut))

    @pytest.mark.parametrize(
        ("givens", "answer"),
        [
            ({"A": "[k 1; 2 k]"}, "k = ±sqrt(2)"),
            ({"A": "[k -1; 1 k]"}, "none"),
            ({"A": "[k 2k; 1 2]"}, "all k"),
            ({"A": "[k 1 1; 1 k 1; 1 1 k]"}, "1, -2"),
            ({"A": "[k 1 1; 1 k 1; 1 1 k]", "b": [1, 1, 1]}, "-2"),
            ({"A": "[k 1 1; 1 k 1; 1 1 k]", "b": [1, 1, 1], "goal": "infinitely many"}, "1"),
            ({"A": "[k 1 1; 1 k 1; 1 1 k]", "b": [1, 1, 1], "goal": "one solution"}, "k ≠ 1, -2"),
            ({"A": "[2 -3 | h; -6 9 | 5]"}, "h ≠ -5/3"),
            ({"A": "[2 -3 h; -6 9 5]", "goal": "consistent"}, "h = -5/3"),
            ({"A": "[1 3 -2; -4 h 8]"}, "no such h"),
        ],
    )
    def test_textbook_answers(self, givens, answer):
        assert marks(posed("find-parameter", **givens), values=answer) == {"values": "correct"}


def test_the_nullity_follows_from_a_rank_that_one_slip_explains():
    problem = posed("rank", A="[1 2 3 4 5; 2 3 4 5 6; 3 4 5 6 7; 4 5 6 7 8]")
    assert marks(problem, rank="3", nullity="2") == {"rank": "free-columns", "nullity": "follows"}
    assert marks(problem, rank="4", nullity="1") == {"rank": "full", "nullity": "wrong"}
