"""An author's errors: each names its file, its line and the cure."""

import pytest

from tests.formulas.support import DETERMINANT, one_part
from tests.support import linquiz

FIXED = "[[problem]]\nkind = 'number'\nanswer = 2\n"
ROOTS = " + ".join(f"sqrt({prime})" for prime in (2, 3, 5, 7, 11, 13))
CASES = [
    (one_part("det(a)"), 5, '"a" has no value here. Did you mean "A"?'),
    (one_part("dett(A)"), 5, 'Did you mean "det"?'),
    (one_part("trace(inv(A))"), 5, 'Did you mean "inverse"?'),
    (one_part("A.inv()"), 5, "Call inverse(A)."),
    (one_part("A @ x"), 5, "do not fit: a 2 × 2 matrix and a vector of 3 entries"),
    (one_part("A + A[0]"), 5, "do not fit"),
    (one_part("solve(A, x)"), 5, "in solve(A, b), the shapes do not fit"),
    (one_part("det(x)"), 5, "it needs a matrix, not a vector"),
    (one_part("det(A, A)"), 5, "in det(A), the arguments are wrong"),
    (one_part("A * A"), 5, "Write @"),
    (one_part("2x"), 5, "Write * for each product"),
    (one_part("det([1 2; 3 4])"), 5, "[[1, 2], [3, 4]]"),
    (one_part("x[3]"), 5, "Counting starts at 0"),
    (one_part("1 / (x[0] - x[0])"), 5, "divides by zero. Rule out such draws with `where`"),
    (one_part("A @ A"), 5, 'a 2 × 2 matrix, which is no answer of the kind "number"'),
    (one_part("A @ A", kind="vector"), 5, 'no answer of the kind "vector"'),
    (one_part("2 * x"), 5, "Change the formula or the kind"),
    (one_part("det(A)", kind="truth"), 5, "Change the formula or the kind"),
    (one_part(kind="numbr"), 4, 'Did you mean "number"?'),
    (one_part("random_integer(1, 2)"), 5, "only `let` can draw"),
    (one_part(f"({ROOTS})^40"), 5, "at most 200 terms"),
    (one_part("det([[sqrt(9*i + j) for i in range(9)] for j in range(9)])"), 5, "takes too long"),
    (one_part(more='where = "x[0] > 9"'), 6, "`where` held in none of 1,000 draws"),
    (one_part(more='where = "det(A) = 0"'), 6, "Write == to compare"),
    (one_part(more='where = "det(A)"'), 6, "a condition is true or false"),
    (one_part(more='accept = "answer > 99"'), 6, "does not meet it when A = "),
    (one_part(more='accept = "x[0] > 0"'), 6, "a condition on `answer`"),
    (one_part("true", 'accept = "answer"', kind="truth"), 6, "Change the kind"),
    (one_part(more='mistakes = [{ value = "1" }]'), 6, "`name`, a `value` and `advice`"),
    (one_part(more='answer = "det(A)"'), 6, "Give only `value`"),
    (one_part(more='wher = "true"'), 6, 'Did you mean "where"?'),
    (one_part(more="given = { x = [1, 2, 3] }"), 2, "`given` has no A"),
    (one_part(more="given = { B = 2 }"), 1, '"B" cannot be pinned. Give some of: A, x'),
    (one_part(more="solution = '''\nFirst.\n\n{{ B }}'''"), 9, '"B" has no value here'),
    (one_part(more="solution = '{{ prodcts(x, x) }}'"), 6, 'Did you mean "products"?'),
    (one_part(prompt="It is {{ answer }}."), 3, "would show the answer"),
    (one_part(prompt="It is {{ det( A ) }}."), 3, "would show the answer"),
    (one_part(prompt="{% if x %}"), 3, "Choose words with"),
    (one_part().replace("x =", "name ="), 2, '"name" cannot be a name'),
    (one_part().replace('"random_matrix(2, 2)"', '"outer(x, x)"'), 2, "Change the order"),
    (DETERMINANT.replace('"det(A)"', '"scaled / k"'), 12, '"scaled" is not worked out until later'),
    (DETERMINANT.replace("Find $\\det({{ k }}", "Find $\\det({{ d }}"), 16, 'to the part "d"'),
    (DETERMINANT + "points = 3", 26, "Move it above the first [[problem.part]]"),
    (FIXED + "prompt = 'Let $A = {{ A }}$.'", 4, "{{ A }} would be printed as it is. Add `let`"),
    (FIXED + "prompt = 'Go.'\nsolution = '{{k}}'", 5, "Add `let`"),
    ('[[problem]]\nexercise = "norm"\nlet = { k = 2 }', 3, "let has no place beside exercise"),
]


@pytest.mark.parametrize(("text", "line", "told"), CASES, ids=[each[2] for each in CASES])
def test_an_error_names_its_line_and_cure(quiz, text, line, told):
    said = quiz.build(text, code=2).stderr
    assert f"hw1.toml, line {line}" in said and told in said and said.count("hw1.toml") == 1
    assert not (quiz.built / "key.json").exists()


def test_the_doubled_braces_of_latex_need_no_let(quiz):
    quiz.build(FIXED + r"prompt = '$\frac{{a}}{b} + x^{{2}}$, and `{{ code }}`'")


EXERCISE = """
from exercises.authoring import Exercise, Matrix, kinds, part
from exercises.functions import det, random_invertible

class Own(Exercise):
    A: Matrix

    @classmethod
    def draw(cls, rng):
        return cls(A=random_invertible(rng, 2))

    @property
    def size(self):
        return len(self.A)

    @part(kinds.Number())
    def answer(self):
        return det(%s)
"""


@pytest.mark.parametrize(
    ("matrix", "question", "told"),
    [
        ("self.A.inv()", "A", ["own.py, line 18", "Call inverse(A), from exercises.functions."]),
        ("self.A", "size", ["own.md.j2, line 1", "@shown"]),
    ],
)
def test_a_python_exercise_is_pointed_to_the_cure(tmp_path, matrix, question, told):
    (tmp_path / "own.py").write_text(EXERCISE % matrix)
    (tmp_path / "own.md.j2").write_text(
        f"{{% block question %}}{{{{ {question} }}}}{{% endblock %}}"
    )
    said = linquiz("show", tmp_path / "own.py", code=2).stderr
    assert all(each in said for each in told), said
