"""Model-labelled answers as hurried students type them: (kind, true value, right, no credit).

Answers are set apart by ` ¦ ` or by a line break, and `⏎` is a line break within one.
"""

# ruff: noqa: E501
INVERSE = "[3 -1; -5 2]"
TABLE = [
    (
        "number",
        "7",
        r"""
        sqrt(49)=7 ¦ ||x|| = sqrt(4+9+36) = sqrt49 = 7 units ¦ 7 units long ¦ about 7 ¦ I got 7
        its 7 ¦ it's 7. ¦ the length of x is 7 ¦ x^2 = 49 -> x = 7 ¦ 49 => 7 ¦ 7 (exact)
        4+9+36 = 49⏎sqrt(49) = 7 ¦ sum = 49⏎norm = 7 ¦ norm⏎= sqrt(49)⏎= 7 ¦ 7, since 7^2 = 49
        \|x\| = \sqrt{49} = 7 \text{ units} ¦ $x^2 = 49 \Rightarrow x = 7$ ¦ 7 m ¦ 7cm ¦ 7 cm^2
        7 by Pythagoras ¦ 7 using a = 2 ¦ 7 - by the formula ¦ det = 7 so A is invertible
        7 (not singular) ¦ 7 != 0 ¦ 7, so not orthogonal ¦ 7 (= 14/2) ¦ 7 is the answer
        Final answer: 7 ¦ x - y = (2,3,6), distance = 7 ¦ λ = 7 so v = (1,2) ¦ 7 = λ ¦ det 7
        The squares sum to 49. The norm is 7. ¦ A has rank 7 ¦ 7 square units ¦ 7, positive
        n = 6, mean = 42/6 = 7 ¦ 7 (42/6 = 7) ¦ 7 because 3 squared is 9 ¦ 7 as expected
        det(A) = ad - bc = 11 - 4 = 7 ¦ 7⏎(by hand) ¦ 7. I used the formula. ¦ 7 (not 49)
        7 (row 2, col 1) ¦ a distance of 7 ¦ 7 (the square root of 49)
        7 free variables ¦ 7 (variance is 49) ¦ 7 sq cm ¦ 7 at x = 2
        we get 7 ¦ 7 pixels per patch ¦ there are 7 numbers ¦ 7 (sum of the diagonal)
        7 (cofactor expansion along row 1) ¦ 7, the dot product ¦ exactly 7 ¦ 7 exactly
        """,
        r"""
        7 thousand ¦ 7 squared ¦ not 7 ¦ it is not 7 ¦ at least 7 ¦ 7 (or 6) ¦ 6 or 7 ¦ 7 or more
        7? ¦ maybe 7 ¦ 7 i guess ¦ 7 halves ¦ 7 tenths ¦ 7 dozen ¦ 7k ¦ 7 (negative) ¦ 7 ish
        half of 7 ¦ twice 7 ¦ 7 over 2 ¦ 7 out of 10 ¦ 7 to 8 ¦ between 6 and 7 ¦ 7 factorial
        x = 6, x = 7 ¦ x = 6 or x = 7 ¦ x = 6⏎x = 7 ¦ 7 = 8 ¦ 7 so 8 ¦ 7, no 8 ¦ 7, I mean 8
        7 is wrong ¦ 7 is not the answer ¦ 7 (could be 8) ¦ 7 if x = 2 ¦ 7, 8 also works ¦ 6? 7
        7 with a minus sign ¦ 7 (in thousands) ¦ 7 then square it ¦ 7 so the answer is 8 ¦ 7 percent
        more than 7 ¦ 7 max ¦ 7 and a bit ¦ 7 (approx 8) ¦ 8 because 7 is too small ¦ 7 = 1 2/3
        up to 7 ¦ close to 7 ¦ 7 cubed ¦ 7 root 2 ¦ 7 e ¦ 7 to the power of two ¦ 7 (8) ¦ 7 by 2
        x > 7 ¦ x ≠ 7 ¦ x isn't 7 ¦ 7 inverse ¦ rank = 2, nullity = 7 ¦ 7, or eight ¦ 7 hundreds
        7, make that 8 ¦ 7 (it's 8) ¦ 7 (-7 is fine) ¦ 7 (not 7) ¦ 7 in base 8 ¦ square root of 7
        7 sq ¦ 7 (neg) ¦ 7 in the denominator ¦ 7 at most ¦ 7 at best ¦ 7 million units
        7 units or 8 units ¦ 7 units, 8 units ¦ 7 so we end up with 8 ¦ negative 7 ¦ 7 (undefined)
        """,
    ),
    ("number", "0", "det = 0 so singular ¦ 0 (not invertible) ¦ 0, no inverse", "singular ¦ not 0"),
    (
        "number",
        "-9/10",
        "-0.9 (strong negative) ¦ -0.9, highly anti-correlated ¦ ρ = -18/20 = -.9 ¦ -9/10 (-0.9)",
        "-0.9 in absolute value ¦ 0.9 (negative) ¦ 0.9 negative",
    ),
    (
        "number",
        "sqrt(90)",
        """
        sqrt(90) = 9.5 ¦ sqrt(90) ~ 9 ¦ sqrt(90) (9.49) ¦ sqrt(90) (≈ 9.5) ¦ 9.49 (sqrt(90))
        3sqrt(10) or 9.49 ¦ sqrt(90) which is about 9.5 ¦ sqrt(90) so 9.5 ¦ 9.49 to 2 dp ¦ 9.49 (3sf)
        sqrt(90) = 9.487 = 9.5 ¦ 9.487 (rounded) ¦ sqrt(90), about 9.5 ¦ approx. 9.49
        """,
        "sqrt(90) = 9.6 ¦ sqrt(90) = 9.4 ¦ sqrt(91) = 9.5 ¦ sqrt(90) or 9.6 ¦ 9.5 ¦ sqrt(90) = 90",
    ),
    ("number", "9600000", "9,600,000 bits ¦ 30,000*320 = 9,600,000", "9.6 million ¦ 9,600"),
    ("ratio", "25", "25 times smaller ¦ about 25x ¦ ratio = 50:2 = 25:1 ¦ 25 to 1", "25 times 2"),
    (
        "angle degrees",
        "60",
        "cos θ = 1/2 so θ = 60 ¦ 60 (acute) ¦ 60° = pi/3 ¦ 1.047 in radians ¦ 60° (1.05 rad) ¦ 60° (π/3)",
        "60 radians ¦ 60 (radians) ¦ 60 or 120 ¦ 60 rad",
    ),
    ("index", "2", "z2, distance 5 ¦ the nearest is z_2 ¦ point 2 (d = 5) ¦ the 2nd point", "z2 is the farthest"),
    ("pair", "2, 4", "documents 2 and 4 ¦ d2-d4 ¦ 2 and 4 (distance 3)", "2 or 4 ¦ not 2 and 4"),
    (
        "vector",
        "[4, -1]",
        r"""
        x, y = 4, -1 ¦ (x = 4, y = -1) ¦ x = 8/2 = 4, y = -1 ¦ 8/2, -2/2 = 4, -1 ¦ x=4 y=-1
        x = 4 and y = -1 ¦ 4 cm, -1 cm ¦ (4,-1) for λ = 2 ¦ Av = (4,-1), λ = 3 ¦ (4,-1) = -2 v
        a = (8,-2)⏎a/2 = (4,-1) ¦ ||x|| = 7, u = (4,-1) ¦ (4,-1) (as a column) ¦ (4, -1) (x, y)
        Av = (4,-1) so v is an eigenvector ¦ the mean is (4,-1). ¦ {x -> 4, y -> -1}
        \begin{aligned} x &= (8,-2)/2 \\ &= (4,-1) \end{aligned} ¦ (8/2 = 4, -1) ¦ (4,-1) column vector
        """,
        """
        y = 4, x = -1 ¦ y, x = 4, -1 ¦ (4, -1) = (y, x) ¦ (4, -1) for (y, x) ¦ (4,-1) reversed
        4 for y, -1 for x ¦ 4, -1 (y then x) ¦ (4,-1) or (-1,4) ¦ (4,-1) (each entry doubled)
        second = 4, first = -1 ¦ (4,-1) divided by 2 ¦ (4,-1) + v ¦ x = 4, x = -1 ¦ y = -1, x = 4
        (4,-1) as a unit vector ¦ (4,-1) from bottom to top
        (4,-1) in any order ¦ (4,-1) = (4,1) ¦ the opposite of (4,-1) ¦ (4,-1) in reverse order ¦ (y = 4, x = -1)
        """,
    ),
    (
        "vector",
        "[3/5, 4/5]",
        "(3,4)/5 (normalized) ¦ (0.6, 0.8), length 1 ¦ (0.6, 0.8) (unit vector)",
        "(3, 4) normalized",
    ),
    ("vector x y", "[4, -1]", "y = -1, x = 4 ¦ (y, x) = (-1, 4)", "(y, x) = (4, -1)"),
    (
        "vector a1 a2 a3",
        "[1/2, -1, 0]",
        r"""
        x = 1/2 a1 - a2 ¦ -a_2 + 0.5a_1 + 0a_3 ¦ a1/2 - 1*a2 ¦ β2 = -1, β1 = 1/2, β3 = 0
        \frac{1}{2}a_1 - a_2 ¦ (1/2)a1 + (-1)a2 ¦ a1/2 = a2 ¦ (b3, b2, b1) = (0, -1, 1/2)
        """,
        "1/2 a2 - a1 ¦ 1/2 a1 - a2 + a4 ¦ a3 = 1/2 a1 - a2 ¦ 1/2 a1 - a2 + 3",
    ),
    (
        "percentages a b",
        "[7, 3]",
        "b: 3%, a: 7% ¦ 3 for b, 7 for a ¦ risk of a = 7, risk of b = 3 ¦ 7, 3 (in percent)",
        "7 (b), 3 (a) ¦ asset b: 7, asset a: 3 ¦ avg(b) = 7, avg(a) = 3 ¦ b is 7 and a is 3",
    ),
    (
        "indices x1 x2 x3",
        "[2, 1, 1]",
        "x3->1, x1->2, x2->1 ¦ 1->2, 2->1, 3->1 ¦ x1: z2, x2: z1, x3: z1 ¦ x1 → 2⏎x2 → 1⏎x3 → 1",
        "3->2, 2->1, 1->1 ¦ x2 is 2, x1 is 1, x3 is 1",
    ),
    (
        "matrix",
        INVERSE,
        f"""
        det = 1, A^-1 = {INVERSE} ¦ det = 1 so inverse is {INVERSE} ¦ {INVERSE} (2x2)
        1/(ad-bc) [d -b; -c a] = {INVERSE} ¦ A = [2 1; 5 3]⏎inv = {INVERSE} ¦ {INVERSE} = A^-1
        [2 1|1 0; 5 3|0 1] -> {INVERSE} ¦ row 1: 3 -1⏎row 2: -5 2 ¦ col 1 = (3,-5), col 2 = (-1,2)
        {INVERSE}, checked by multiplying ¦ inverse =⏎3 -1⏎-5 2 ¦ {INVERSE} since AB = I
        {INVERSE}, a 2x2 matrix ¦ {INVERSE} (2 by 2)
        """,
        f"""
        inverse of {INVERSE} ¦ {INVERSE} (as columns) ¦ {INVERSE} inverted ¦ {INVERSE} = [3 1; 5 2] ¦ {INVERSE} times det
        row 2: 3 -1⏎row 1: -5 2 ¦ {INVERSE} (transpose) ¦ {INVERSE} so undefined ¦ {INVERSE} inverse
        """,
    ),
    ("matrix q1 q2", "[1 2; 3 4]", "q2 = [3;4], q1 = [1;2] ¦ q1 = (1,2) q2 = (3,4)", "q1 = [1;3], q2 = [2;4]"),
    ("matrix", "[1 0; 0 1]", "I ¦ G = I_2 ¦ identity ¦ [1 0; 0 1] = I ¦ [1 0; 0 1] (identity)", "I_3 ¦ -I ¦ not I"),
    (
        "matrix",
        "undefined",
        """
        det = 0, no inverse ¦ A is 2x3 and B is 2x2 so undefined ¦ can't multiply, 3 != 2
        undefined (3 ≠ 2) ¦ undefined: det = 0 ¦ not possible as the sizes differ ¦ it isn't invertible
        sizes don't match, undefined ¦ since det = 0, A is singular ¦ DNE bc det is zero
        (undefined) ¦ undefined - singular matrix ¦ AB is not defined ¦ undefined, 2x3 times 2x2
        """,
        "(=undefined) ¦ undefined? ¦ probably undefined ¦ undefined, [1 2; 3 4] ¦ [1 2; 3 4], undefined ¦ defined",
    ),
    (
        "multiset",
        "2, 5",
        """
        λ^2-7λ+10 = 0⏎(λ-2)(λ-5) = 0⏎λ = 2, 5 ¦ trace = 7, det = 10, λ = 2, 5 ¦ λ = 2 or λ = 5
        eigenvalues 2 and 5 ¦ 2, 5 (both real) ¦ (7±3)/2 = 5, 2 ¦ λ1 = (7+3)/2 = 5, λ2 = 2
        2 and 5 since A is triangular ¦ the eigenvalues are λ1 = 2 and λ2 = 5 ¦ 2, 5, the diagonal
        """,
        "2, 5 (or 6) ¦ 2, 5 and zero ¦ 2, 5 (each twice) ¦ 2, 5 and their negatives ¦ 2, not 5",
    ),
    ("multiset", "2+sqrt(3), 2-sqrt(3)", "2 ± √3 = 3.7, 0.27 ¦ l1 = 2+√3 = 3.7, l2 = 2-√3 = 0.3", "2 ± √3 = 3.7, 0.4"),
    ("multiset", "4, 4", "(t-4)^2 = 0 so 4 (twice) ¦ 4 (repeated) ¦ 4 with multiplicity 2", "4 (once)"),
    (
        "span",
        "(3, 1)",
        r"""
        t(3,1), t in R ¦ (3,1) or any multiple ¦ v = t[3; 1], t ≠ 0 ¦ x = 3y so v = (3,1) ¦ (3,1)t
        x2(3,1) ¦ λ = 4: (3,1) ¦ t(3,1) for any t ¦ (3t, t) ¦ spanned by (3,1) ¦ any multiple of (3,1)
        """,
        "t(1,3) ¦ perpendicular to (3,1) ¦ (3,1) + t(1,0) ¦ (3,1) or (1,3) ¦ (3t, t^2) ¦ (3t, 1)",
    ),
    ("axis", "[3/5, 4/5]", "(0.6, 0.8) or its negative ¦ (3,4)/5 normalized", "t(0.6, 0.8) ¦ (3,4) normalized"),
    ("partition", "{1,3},{2}", "G1: 1, 3, G2: 2 ¦ {1,3}, {2} after 2 rounds ¦ {1,3} and {2} (converged)", "{1,3},{2} or {1},{2,3}"),
    ("shape", "m x d", "(m x p)(p x d) = m x d ¦ m x d since the inner sizes match ¦ it is m by d", "not m x d ¦ m x d transposed"),
    (
        "polynomial",
        "t^2 - 7t + 10",
        "t^2-7t+10 = 0 so t = 2, 5 ¦ t^2-7t+10 = (t-2)(t-5) ¦ t^2 - 7t + 10 (expanded) ¦ (t-2)(t-5) = p(t)",
        "t^2-7t+10 = t^2+7t+10 ¦ t^2-7t+10 squared",
    ),
    ("expression", "a*x + b*y", "ax + by ¦ f = x a + y b ¦ ax + by by linearity ¦ so ax + by", "ax + by cm ¦ ax + by or ax"),
    ("expression", "0", "f(x) = 0 ¦ y = 0 ¦ x - x = 0", "y = 1"),
    (
        "truth independent",
        "no",
        """
        dependent ¦ linearly dependent ¦ No, they are dependent. ¦ not independent ¦ nope ¦ no det = 0
        det = 0 so dependent ¦ they aren't ¦ independent: no ¦ Are they independent? No ¦ false, a3 = 2a1
        no - a1 and a2 are independent but a3 = a1 + a2 ¦ the vectors are not linearly independent
        no because one is a multiple of another ¦ dependent (a3 = a1+a2) ¦ no they are not
        """,
        """
        independent ¦ not dependent ¦ no, they are ¦ no, because they are independent ¦ yes and no
        neither yes nor no ¦ no? ¦ no idea ¦ almost dependent ¦ dependent or independent ¦ yes/no ¦ dependent: no ¦ no if a = 1
        """,
    ),
    (
        "truth basis",
        "yes",
        "yes, no free variables ¦ it is a basis of R^3 ¦ they form a basis ¦ yes, det = 5 ¦ Yes (rank 3)",
        "yes, but not a basis ¦ yes it isn't ¦ yes except a3 ¦ yes, I think ¦ no basis ¦ yes not",
    ),
    ("truth commute", "no", "no, AB != BA ¦ not commutative ¦ do not commute", "AB = BA"),
    (
        "word acute|right|obtuse",
        "obtuse",
        "obtuse (cos < 0) ¦ cos is negative so obtuse ¦ it's an obtuse angle ¦ obtuse, more than a right angle",
        "obtuse (acute) ¦ obtuse, no acute ¦ not obtuse ¦ acute/obtuse ¦ nearly obtuse",
    ),
    (
        "word always|sometimes|never",
        "sometimes",
        "sometimes, only if A = I ¦ sometimes true, not always ¦ sometimes (e.g. A = I)",
        "sometimes or never ¦ always, sometimes",
    ),
    (
        "word a|b|none -> dominates",
        "a",
        "A dominates ¦ asset a, higher return and lower risk than b ¦ a (b has more risk)",
        "b dominates a ¦ a is dominated ¦ a dominates neither ¦ a, b",
    ),
    (
        "choice 4",
        "B",
        "B because A is not symmetric ¦ B (it is symmetric) ¦ A is false so B ¦ it's B ¦ B is correct",
        "B and ¦ B or C ¦ B, maybe C ¦ B is wrong ¦ B, C is also right ¦ B (and C)",
    ),
    (
        "number, simplest",
        "sqrt(2)/2",
        "1/sqrt(2) ¦ sqrt(2)/2 ¦ 0.707 ¦ sqrt(8)/4 = sqrt(2)/2 ¦ 0.5sqrt(2) ¦ (1/2)sqrt(2)",
        "sqrt(8)/4 ¦ 2sqrt(2)/4 ¦ sqrt(2) - sqrt(2)/2 ¦ sqrt(8)/4 = 0.7 ¦ sqrt(6)/sqrt(12) ¦ 2^(-1)sqrt(2)",
    ),
    ("span", "(3, 1)", "e.g. (6,2) ¦ (x, y) = (3, 1) ¦ x = 3, y = 1", "(y,x)=(3,1) ¦ y = 3, x = 1 ¦ x2 = 3, x1 = 1"),
    ("multiset", "2, 5", "2, 5 (each with multiplicity 1)", "2, 5 (each with multiplicity 2)"),
    ("solutions", "(1, 0) + t(2, 1)", "(1, 0) + t(2, 1) (by hand)", "(1, 0) + t(2, 1) (negated) ¦ (1, 0) + t(2, 1), or not"),
    ("truth", "no", "I got no", "I got no idea"),
    ("number", "7", "positive 7", "negative 7"),
    ("number, simplest", "1+sqrt(2)", "sqrt(2) + 1", "(2+2sqrt(2))/2 ¦ 2 - 1 + sqrt(2)"),
    ("vector, simplest", "[1/2, 1]", "1/2 [1 2] ¦ [1, 2]/2 ¦ [0.5 1]", "[2/4, 1] ¦ 2/4 [1 2] ¦ [1, 1+1]/2"),
    ("vector a1 a2 a3, simplest", "[-1, 2, 1]", "a3 = a1 - 2a2", "a3 = a1 - 4/2 a2"),
    ("expression, simplest", "5x", "5x", "2x + 3x ¦ 10x/2"),
]  # fmt: skip
CASES = [
    (kind, truth, answer.replace("⏎", "\n"), is_right)
    for kind, truth, *groups in TABLE
    for is_right, group in zip((True, False), groups, strict=True)
    for line in group.strip().split("\n")
    for answer in line.strip().split(" ¦ ")
]
