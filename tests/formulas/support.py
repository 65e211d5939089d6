from exercises.formulas.definition import Source
from exercises.formulas.formula import Formula
from exercises.formulas.sandbox import Scope

DETERMINANT = """
[[problem]]
let = { A = "random_matrix(2, 2)", k = "random_integer(2, 5)" }
where = "det(A) != 0"
prompt = 'Let $A = {{ A }}$.'
solution = 'So $\\det({{ k }}A) = {{ k }}^2 \\det A = {{ scaled }}$.'

[[problem.part]]
name = "d"
prompt = 'Find $\\det A$.'
kind = "number"
value = "det(A)"

[[problem.part]]
name = "scaled"
prompt = 'Find $\\det({{ k }}A)$.'
kind = "number"
value = "k**2 * d"
mistakes = [{ name = "once", value = "k * d", advice = "Both rows are scaled." }]

[[problem.part]]
prompt = 'Give a non-zero vector that is orthogonal to the first row of $A$.'
kind = "vector"
accept = "dot(A[0], answer) == 0 and norm(answer) > 0"
value = "[-A[0][1], A[0][0]]"
"""


def value(text, rng=None, **names):
    return Formula(Source(text, "quiz.toml", 1)).evaluate(Scope(names.__getitem__, rng))


def one_part(formula="det(A)", more="", prompt="Let $A = {{ A }}$.", kind="number"):
    """A problem whose `let`, `prompt`, `kind` and `value` are on lines 2 to 5."""
    return (
        '[[problem]]\nlet = { A = "random_matrix(2, 2)", x = "random_vector(3)" }\n'
        f"prompt = '{prompt}'\nkind = \"{kind}\"\nvalue = '{formula}'\n{more}\n"
    )
