"""More of each family of notation: (kind, true value, right answers, wrong ones, unreadable)."""

import pytest

from exercises.answers import kinds
from tests.answers.support import status, verdict

M = "[[1,2],[3,4]]"
TABLE = [
    (
        "number",
        "5/2",
        [
            *("2½", "x = 2.5", "The answer is 5/2.", "answer: 2,5", "x ≈ 2.50", "5/2 = 2.5"),
            *("2.5.", "`5/2`", "**5/2**", "Rational(5, 2)", "Fraction(5, 2)", "S(5)/2", "5//2"),
            *("[2.5]", "array([2.5])", "array(2.5)", "tensor(2.5000)", "250%", r"2{,}5", "10÷4"),
            *("Out[3]= 2.5", "2.5*^0", r"\frac52", r"\frac{5}2", r"$$\tfrac{10}{4}$$", "٢.٥"),
            *("||x|| = 2.5", r"\|x\| = \frac{5}{2}", "cos θ = 2.5", "ans = 2.5000", "abs(-2.5)"),
            *("(2.5+0j)", "2*[1+1/4]", "np.sqrt(6.25)", "sqrt(25)/2", "25e-1", "(5)(1/2)"),
        ],
        ["2.49", "2.51", "3", "[2.5, 2.5]", "undefined", "-5/2", "[5 -2.5]"],
        [
            *(
                "2 1/2",
                r"2\frac{1}{2}",
                "2.5 or 3",
                "not 2.5",
                "x != 2.5",
                "x >= 2.5",
                "2.5 = x + 1/",
            ),
            *("2.5, 3", "±2.5", "2.5°", "x", "5 -2.5", "2.5 k", "5:2", "[1 2]*[1; 0.75]", "."),
            *("dot([1,2],[1,0.75])", "norm([1.5, 2])", "it is not 2.5", "2.5 2.5", "2.5)", "()"),
            *(r"\begin{vmatrix}1&0\\0&2.5\end{vmatrix}", "__import__('os')", "2.5\n3", "5/2 ="),
        ],
    ),
    ("number", "1234567", ["1,234,567", "1.234567e6", "1,234,567.0"], ["1.23e6"], ["1 234 567"]),
    ("number", "100sqrt(3)", ["173", "174", "1.73e2", "1.73*10^2"], ["170", "173/1", "172"], []),
    ("number", "10000/3", ["3333", "3333.3", "3.33e3"], ["3330", "3.3e3"], []),
    ("number", "1/3", ["0.333", "0.334", "33.3%", "1/3 ≈ 0.33", "0,333"], ["0.332", "33%"], []),
    ("number", "pi", ["3.14", "Pi", r"\pi", "acos(-1)", "4atan(1)"], ["22/7", "355/113"], []),
    ("number", "-2", ["cbrt(-8)", "(-8)^(1/3)", r"\sqrt[3]{-8}", "2i^2", "-2 sin(90°)"], [], []),
    ("number", "2sqrt(3)", ["sqrt12", "2 sqrt 3", "√3*2", "√12", "(√3)2"], [], [r"\sqrt12"]),
    ("number", "1/2 + sqrt(3)/2*I", ["0.5+0.866i", "1/2 + (√3/2)i", "0.5 + 0.866im"], [], []),
    ("number", "1/10^10", ["1e-10"], ["0", "0.0", "2e-10"], []),
    ("ratio", "20", ["20", "20X", "20x", "20:1", "20 : 1", "40:2", "20 to 1"], ["1:20"], []),
    (
        "vector",
        "[1, -2, 3]",
        [
            *("x = 1, y = -2, z = 3", "x1 = 1 x2 = -2 x3 = 3", "1 -2 3", "(1 -2 3)", "1;-2;3"),
            *("⟨1, −2, 3⟩", "3-element Vector{Int64}:\n  1\n -2\n  3", "t(c(1L, -2L, 3L))"),
            *("np.array([1, -2, 3], dtype=float32).T", "⎡1 ⎤\n⎢  ⎥\n⎢-2⎥\n⎢  ⎥\n⎣3 ⎦"),
            *("1/2 [2 -4 6]", r"\frac{1}{2}\begin{pmatrix}2\\-4\\6\end{pmatrix}", "[2,-4,6]*0.5"),
            *("1, -2, and 3", "[1] 1 -2\n[3] 3", "(1, -2, 3)^{T}", "x <- c(1, -2, 3)", "(1,-2,3)."),
            *("[1, -2, 3];", "Matrix([1, -2, 3])", "[1.+0.j -2.+0.j  3. +0.j]", "1\t-2\t3"),
        ],
        ["[1 -2 3; 1 -2 3]", "[1 - 2 3]"],
        ["y = -2, x = 1, z = 3", "[1,0,3] - [0,2,0]", "[1, -2, 3] + 0", "[1, x, 3]", "1/[1,2,3]"],
    ),
    (
        "vector",
        "[3sqrt(5), 2]",
        ["{3 Sqrt[5], 2}", r"(3 \sqrt{5}, 2)", "[3√5 2]"],
        [],
        ["[2 3/4, 1]"],
    ),
    ("vector", "[1.5, 2.5]", ["1,5\t2,5", "[1.5 2.5]"], [], ["1,5 2,5"]),
    (
        "matrix",
        M,
        [
            *("matrix(c(1,3,2,4), nrow=2)", "matrix(c(1,2,3,4), 2, 2, byrow=TRUE)", "1 2; 3 4"),
            *("rbind(c(1,2), c(3,4))", "cbind(c(1,3), c(2,4))", "[[1;3] [2;4]]", "[1 2][3 4]"),
            *(
                "Transpose[{{1,3},{2,4}}]",
                "{{1,2},{3,4}} // MatrixForm",
                "matrix([[1, 2], [3, 4]])",
            ),
            *("A^{-1} = [1 2; 3 4]", "A⁻¹ = ½[2 4; 6 8]", "1 & 2 \\\\ 3 & 4", "[[1,2];[3,4]]"),
            *("ans =\n\n   1.0e+03 *\n\n    0.0010    0.0020\n    0.0030    0.0040", "(1 2; 3 4)"),
            *("2×2 adjoint(::Matrix{Int64}) with eltype Int64:\n 1  2\n 3  4", "[1,2\n3,4]"),
            *("```\n1 2\n3 4\n```", r"\left[\begin{matrix}1 & 2\\3 & 4\\\end{matrix}\right]"),
            *(
                "(1/2)[2 4; 6 8] = [1 2; 3 4]",
                "2A + B = [1 2; 3 4]",
                "1.0\t2,0\n3\t4".replace(".", ","),
            ),
        ],
        ["matrix(c(1,2,3,4), nrow=2)", "[1 2 3 4]", "singular", "A is not invertible"],
        [
            *("[1 2; 3 4][1 0; 0 1]", "[1 2; 3 4]*[1 0; 0 1]", "[1 2; 3 4] @ [1 0; 0 1]", "eye(2)"),
            *("[1;3][1 2]", "[1 2; 3 4]^1", "[1 1; 1 1] + [0 1; 2 3]", "[1 2; 3 4] [1 0; 0 1]"),
            *("[1 2; 3 4)", "[[1,2],3,4]", "np.linalg.inv([[-2,1],[1.5,-0.5]])", "[]"),
        ],
    ),
    (
        "matrix",
        "[4; 1]",
        ["Matrix([4, 1])", "[4 1]'", "[[4],[1]]", "4\n1"],
        ["Matrix([[4, 1]])"],
        [],
    ),
    ("matrix plain", M, ["[1 2; 3 4]"], [], ["[1 3; 2 4]^T", "transpose([1 3; 2 4])"]),
    (
        "matrix",
        "undefined",
        [
            *("DNE", "does not exist", "The inverse doesn’t exist.", "A is singular", "no inverse"),
            *(r"\text{undefined}", "A^-1 = undefined", "not invertible", "undefined (singular)"),
        ],
        ["[0 0; 0 0]"],
        ["not undefined", "undefined or [1 2; 3 4]", "A is not singular", "[1 2; 3 4] undefined"],
    ),
    (
        "multiset",
        "2, 2, 5",
        [
            *("2 5 2", "λ1 = λ2 = 2, λ3 = 5", "λ₁ = 5, λ₂ = 2, λ₃ = 2", "{2: 2, 5: 1}", "2; 2; 5"),
            *("2 (multiplicity 2), 5", "5 and 2 (twice)", r"\lambda_{1,2} = 2, \lambda_3 = 5"),
            *("2\n2\n5", "The eigenvalues are 2, 2 and 5.", "lambda = 5, lambda = 2, lambda = 2"),
            *("λ1 = 2 λ2 = 2 λ3 = 5", "2 ± 0, 5", "2 (x2), 5", "λ = 2 or 2 or 5"),
        ],
        ["2, 5", "2, 5, 5", "λ1 = 2, λ2 = λ3 = 5"],
        [],
    ),
    (
        "multiset",
        "(1+sqrt(5))/2, (1-sqrt(5))/2",
        ["(1 ± √5)/2", "(1 +/- sqrt(5))/2", "(1+-sqrt(5))/2", r"\frac{1 \pm \sqrt5}{2}"],
        ["1 ± sqrt(5)/2", "1.62, -0.62"],
        [],
    ),
    ("multiset", "1+2i, 1-2i", ["1 +2i, 1 -2i", "1.0 + 2.0i\n1.0 - 2.0i", "1 ± 2 i"], [], []),
    ("multiset", "1/3, 0.334", ["0.334, 0.333", "0.333, 0.334"], ["0.333, 0.333"], []),
    (
        "direction",
        "[1, 2]",
        [
            "[0.447, 0.894]",
            "[0.448, 0.895]",
            "[0.45, 0.9]",
            "±[1, 2]",
            "[sqrt(2), sqrt(8)]",
            "[i, 2i]",
        ],
        ["[0.45, 0.89]", "[0.447, 0.897]", "[0, 0]", "[1, 2.001]", "[1.0, 2.01]", "[1, 2, 0]"],
        ["[1, ±2]"],
    ),
    ("direction", "[1, sqrt(3)]", ["[1, 1.73]", "[100, 173.2]"], ["[1, 1.72]", "[100, 173]"], []),
    ("direction", "[0, 1]", ["[1e-17, 1.]", "[0.0, -3.5]"], ["[0.0001, 1.5]"], []),
    ("axis", "[1, 2]/sqrt(5)", ["[0.447, 0.894]", "[-0.448, -0.895]"], ["[0.446, 0.894]"], []),
    (
        "span",
        "[1,0,2],[0,1,-3]",
        [
            *("v1 = (1,0,2), v2 = (0,1,-3)", "(1,0,2) and (0,1,-3)", "1 0 2\n0 1 -3"),
            *("[1 0; 0 1; 2 -3]", "(0.447, 0, 0.894), (0, 0.316, -0.949)", "(1,0,2)^T (0,1,-3)^T"),
            *("(0.577, 0.577, -0.577), (0.192, -0.192, 0.962)", "{(1,0,2)/sqrt(5), 2(0,1,-3)}"),
        ],
        [
            *("(1,0,2)", "(1,0,2), (2,0,4)", "(0.447, 0, 0.894), (0.4472, 0, 0.8944)"),
            *("(1,0,2), (0,0,0)", "(1,0,2), (0,1,-3.001)", "(0.45, 0, 0.89), (0, 1, -3)"),
            "(0.577, 0.577, -0.577), (0.5775, 0.5771, -0.5763)",
        ],
        ["(1,0,2), (0,1)"],
    ),
    ("span", "[1, -1]", ["[1; -1]", "[[-2, 2]]", "span{(3, -3)}", "0.707 -0.707"], ["[1, 1]"], []),
    (
        "partition",
        "{1,3},{2}",
        ["Cluster 1: 1, 3\nCluster 2: 2", "G1 = {x1, x3}, G2 = {x2}", "{{2},{3,1},{}}", "1 3; 2"],
        ["{1,3},{2,3}", "[1, 2, 1]"],
        ["{1.5, 3}, {2}", "2 {1, 3}", "{1-3}"],
    ),
    (
        "shape",
        "d x p",
        [
            "dxp",
            "d×p",
            "d by p",
            "(d, p)",
            "d*p",
            r"\mathbb{R}^{d \times p}",
            "a d x p matrix",
            "DxP",
        ],
        ["p x d", "d x d"],
        ["dp", "d x p x n"],
    ),
    ("shape", "4 x 2", ["4 rows, 2 columns", "4-by-2", "[4 2]", "AB is 4x2.", "4X2"], [], ["8"]),
    ("shape", "(m+n) x 2p", ["(n+m) x 2p", "m+n by 2*p"], ["m x 2p"], []),
    (
        "angle",
        "pi/3",
        ["arccos(1/2)", "cos^-1(0.5)", "cos⁻¹(1/2)", "θ = 60°", "1.05"],
        ["60.1°"],
        [],
    ),
    ("angle degrees", "60", ["60", "pi/3 rad", "arccos(1/2)", "60 degrees"], ["pi/3", "59.9"], []),
    (
        "expression",
        "x^2/3 + 2x",
        ["x(x + 6)/3", "p(x) = 2x + x²/3", "0.333x^2 + 2x", r"\frac{x^{2}}{3} + 2 x", "X**2/3+2X"],
        ["0.33x^2 + 2x", "t^2/3 + 2t", "333/1000*x^2 + 2x"],
        ["1/3x^2 + 2x", "expand(x(x+6)/3)", "[x, 2]"],
    ),
    ("expression", "x", ["(x^2 + x)/(x + 1)"], ["abs(x)", "sqrt(x^2)", "|x|"], []),
    ("expression", "lambda^2 - a_1", ["λ² − a₁", r"\lambda^2 - a_{1}", "lamda**2 - a1"], [], []),
    ("expression", "exp(x)*(a*e - i)", ["e^x (ea - i)"], [], []),
    (
        "polynomial",
        "t^3 - 6t^2 + 11t - 6",
        ["(1-λ)(2-λ)(3-λ)", "(x-1)(x-2)(x-3) = 0", "det(λI - A) = (λ-1)(λ-2)(λ-3)"],
        ["2(t-1)(t-2)(t-3)", "(t-1)(t-2)"],
        ["(t-1)(x-2)(t-3)", "1/t"],
    ),
    ("polynomial", "t^2 - 1", ["(1-t)(-1-t)"], ["1 - t^2"], []),
    (
        "truth",
        "no",
        ["N", "No, they are not.", "np.False_", r"\text{No}"],
        ["y"],
        ["0", "no?"],
    ),
    ("choice 4", "B, D", ["BD", "b & d", "Answer: (B), (D)"], ["b"], ["B or D", "B, D, E"]),
    ("word always|sometimes|never", "never", ["Never true."], ["always"], ["not always", "no"]),
    ("word A|B|none", "none", ["None", "neither"], ["a", "asset B"], ["A or B"]),
    ("index", "2", ["2", "z2", "z_2", "j = 2", "point 2"], ["1"], ["2, 3"]),
    ("points", "[[1],[4]]", ["1, 4", "(1), (4)", "[1; 4]"], ["4, 1"], []),
    ("points", M, ["[1;2], [3;4]", "z1 = (1,2), z2 = (3,4)"], [], ["z2 = (3,4), z1 = (1,2)"]),
]
TABLE += [
    ("number", "1/3", ["≈ 0.333", "= 1/3", "0.333...", "0·333"], [], [r"0.\overline{3}", "0.3(3)"]),
    ("number", "12", ["2 x √36"], [], ["12!", r"1\2", "1$2", "12 and", r"\bar{12}"]),
    ("number", "1234567", [r"1\,234\,567"], [], ["5 e-1", "sqrt(1, 2)", "tan(pi/2)"]),
    (
        "vector",
        "[2sqrt(3), 1]",
        ["2 sqrt(3)\t1", "[3.464 1]T", "x = 2×1\n 3.464\n 1", ">> x\n\nx =\n\n 3.464\n 1\n\n>>"],
        [],
        ["3.464\t\t1", "t(3.464, 1)", "(3,46; 1,0)"],
    ),
    (
        "matrix",
        "[1 0; 0 -2]",
        [
            r"\left[\begin{array}{ll}{1} & {0} \\ {0} & {-2}\end{array}\right]",
            r"\left[ {\begin{array}{*{20}{c}}1&\phantom{-}0\\0&{ - 2}\end{array}} \right]",
            "2×2 Diagonal{Int64, Vector{Int64}}:\n 1  ⋅\n ⋅  -2",
            *("(1 | 0\n0 | -2)", "Diagonal Matrix\n\n 1 0\n 0 -2", "np.matrix('1 0; 0 -2')"),
            "ImmutableDenseMatrix([[1, 0], [0, -2]])",
        ],
        [],
        ["[1;0;;0;-2]"],
    ),
    (
        "multiset",
        "2, 5",
        ["λ_{1,2} = 2, 5", "λ1,2 = 2, 5", "λ1, λ2 = 2, 5", r"\lambda \in \{2, 5\}"],
        ["λ_{1,2} = 2"],
        ["2 (1), 5"],
    ),
    ("span", "(1,0,2), (0,1,3)", ["s(1,0,2) + t(0,1,3)"], [], ["(1,0,2) +(0,1,3)"]),
    (
        "angle",
        "pi/3",
        ["60° = π/3", "θ = pi/3 = 60°", "1.047 rad (60°)", "arccos(1/2) = 60°", "60^o"],
        ["pi/3 = 45°"],
        [],
    ),
    ("shape", "4 x 2", ["2 columns, 4 rows", "4 times 2", "A ∈ R^{4x2}"], [], ["4x2.5", "-4x2"]),
    ("number", "5", ["|-5|", "|-5| = 5"], [], ["|(3, 4)|"]),
    ("matrix", "[2 0; 0 2]", ["2I", "G = 2*I"], ["I_2", "the identity matrix", "2I_3"], []),
    ("percentages", "[8, 5]", ["8%, 5%", "8, 5"], ["0.08, 0.05"], []),
    ("choice 4", "A, D", ["both A and D"], [], ["A-D", "A and", "A, D and"]),
    ("truth", "yes", ["Yes!"], [], ["!true", "~true"]),
    ("word anti-correlated|none", "anti-correlated", ["anticorrelated", "Anti correlated"], [], []),
]
CASES = [
    (kind, truth, answer, expected)
    for kind, truth, *groups in TABLE
    for expected, answers in zip(("correct", "wrong", "unreadable"), groups, strict=True)
    for answer in answers
]


@pytest.mark.parametrize(("kind", "truth", "answer", "expected"), CASES)
def test_status(kind, truth, answer, expected):
    assert status(kind, truth, answer) == expected


@pytest.mark.parametrize(
    ("kind", "truth", "answer", "said"),
    [
        ("number", "1/3", "0.33", "more digits"),
        ("number", "5", "-5", "sign"),
        ("vector", "[1,2,3]", "[1,2]", "has 2 entries, and should have 3"),
        ("vector", "[1,2,3]", "[0,2,4]", "Entries 1 and 3 are off"),
        ("matrix", M, "[1 2; 3 -4]", "Entry (2, 2) is off. Check the sign"),
        ("matrix", M, "[1 3; 2 4]", "exchanged"),
        ("matrix", M, "[1 2]", "1 × 2"),
        ("axis", "[3/5, 4/5]", "[3, 4]", "length is not 1"),
        ("axis", "[1, 1]/sqrt(2)", "[0.71, 0.71]", "more digits"),
        ("direction", "[1, 2]", "[0.45, 0.89]", "more digits"),
        ("span", "[1,0],[0,1]", "[1,1],[2,2]", "dependent"),
        ("angle", "pi/4", "45", "Is it in degrees?"),
        ("shape", "2 x 3", "3 x 2", "Rows come first"),
    ],
)
def test_feedback_says_what_is_off(kind, truth, answer, said):
    assert said in verdict(kind, truth, answer).feedback


@pytest.mark.parametrize(
    ("kind", "truth", "answer"),
    [
        ("number", "100sqrt(3)", "173"),
        ("direction", "[1, sqrt(3)]", "[1, 1.732]"),
        ("multiset", "1/3, 2", "2, 0.333"),
        ("expression", "x/3", "0.333x"),
    ],
)
def test_a_rounding_is_unreadable_where_an_exact_answer_is_asked_for(kind, truth, answer):
    assert status(kind, truth, answer, exact=True) == "unreadable"


def test_digits_sets_the_precision():
    statuses = [status("number", "1/3", "0.333", digits=digits) for digits in (2, 3, 4)]
    assert statuses == ["correct", "correct", "wrong"]


def test_a_basis_typed_as_columns_can_be_built_on():
    span = kinds.named("span")
    truth = span.truth("(1, 0, 1), (0, 1, 1)")
    assert span.value(span.read("[1 0; 0 1; 1 1]"), truth) == truth
