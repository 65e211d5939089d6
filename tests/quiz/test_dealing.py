"""Which problems a class is dealt, and which an instructor may pin."""

import json

import pytest

MIXED_ROOTS = (
    '[[problem]]\nexercise = "gram-schmidt"\n'
    'given = { vectors = "[1 sqrt(2) 0; sqrt(3) 1 1; 1 2 sqrt(5)]" }\n'
)
FEW_MATRICES = """
from exercises.authoring import Exercise, Matrix, kinds, part

class Few(Exercise):
    A: Matrix
    k: int

    @classmethod
    def draw(cls, rng, *, matrices: int = 1):
        return cls(A=[[rng.randint(1, matrices), 0], [0, 1]], k=rng.randint(1, 10**6))

    @part(kinds.Number())
    def value(self):
        return self.k * self.A[0][0]
"""


def matrices(quiz):
    sheets = [each["sheets"][-1]["problems"] for each in quiz.key()["students"]]
    return [[json.dumps(problem["given"]["A"]) for problem in sheet] for sheet in sheets]


def test_no_matrix_is_dealt_twice_in_different_exercises(quiz):
    names = ("eigenvalues", "eigenvectors", "determinant", "inverse")
    text = 'seed = "s"\n' + "".join(f'[[problem]]\nexercise = "{name}"\n' for name in names)
    quiz.build(text, "--format", "md", students=[f"s{n}" for n in range(40)])
    quiz.build(text, "--format", "md", students=[f"s{n}" for n in range(60)])
    dealt = [each for sheet in matrices(quiz) for each in sheet]
    assert len(set(dealt)) == len(dealt) == 240


@pytest.mark.parametrize("available", [1, 2])
def test_when_matrices_run_out_a_student_still_has_different_ones_if_possible(quiz, available):
    (quiz.folder / "few.py").write_text(FEW_MATRICES)
    blocks = "{% block question %}{{ k }}{% endblock %}{% block solution %}.{% endblock %}"
    (quiz.folder / "few.md.j2").write_text(blocks)
    text = f'[[problem]]\nexercise = "./few.py"\ncount = 2\noptions = {{ matrices = {available} }}'
    assert quiz.build(text, students=list("abcdefgh")).stderr == ""
    assert [len(set(sheet)) for sheet in matrices(quiz)] == [available] * 8


@pytest.mark.parametrize(
    "text",
    [
        MIXED_ROOTS,
        '[[problem]]\nprompt = "?"\nkind = "number"\nanswer = "7^80 + 1"\nexact = true',
        '[[problem]]\nprompt = "?"\nkind = "expression"\nanswer = "x/3^150"',
    ],
)
def test_an_answer_too_long_to_type_gets_a_model_that_earns_full_marks(quiz, text):
    quiz.build(text)
    result = quiz.grade(quiz.built / "solutions")["ann"]
    assert result["score"] == result["points"] > 0


def test_an_exact_answer_that_cannot_be_typed_is_refused_with_the_cause(quiz):
    told = quiz.build(MIXED_ROOTS + "exact = true", code=2).stderr
    assert "problem 1: its own answer would not earn the mark" in told
    assert "at most 100 roots" in told
    assert not (quiz.built / "key.json").exists()


def test_a_problem_that_would_hang_the_build_is_refused(quiz, monkeypatch):
    monkeypatch.setattr("exercises.quiz.model_answers._MOST_CALLS", 200_000)
    rows = "1 sqrt(2) 0 1; sqrt(3) 1 1 2; 1 2 sqrt(5) 0; 1 sqrt(7) 1 3"
    text = f'[[problem]]\nexercise = "gram-schmidt"\ngiven = {{ vectors = "[{rows}]" }}'
    assert "problem 1: its exact answer takes too long" in quiz.build(text, code=2).stderr
