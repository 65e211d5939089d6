"""Model-labelled expressions: for each key, answers that are right, wrong and unreadable."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.answers import kinds
from tests.answers.support import status

READING = [
    ("exp(t)", ["e^t", "e^{t}", "e^(t)", "e^ t", "eᵗ", "e^T"], ["e*t", "t^e"], ["e'"]),
    ("3exp(t) - exp(2t)", ["3e^{t} - e^{2t}", "3eᵗ − e²ᵗ", "e^t(3 - e^t)"], ["2e^t"], []),
    ("exp(-x)*2^k", ["2ᵏe⁻ˣ", "2^k/eˣ"], ["2ke^-x"], []),
    ("5*(9/10)^t", ["5(0.9)^t", "5*0.9^t"], ["4.5^t"], []),
    ("T*(a + b)", ["(a+b)T"], ["a + b"], []),
    ("(exp(t) + exp(-t))/2", ["cosh(t)", r"\cosh t", "cosht"], ["sinh(t)", "cos(t)"], []),
    ("tanh(x)", ["sinh x/cosh x", "1/coth(x)", "1 - 2/(e^(2x) + 1)"], ["tan(x)"], []),
    ("sec(x)^2", ["1 + tan^2 x", "1/cos(x)^2", "sec^2(x)"], ["csc(x)^2"], ["sec x^2"]),
    ("csc(x)", ["cosec x", "1/sin x"], ["asin(x)", "sin^-1(x)"], ["csc(0)", "cot(pi)"]),
    ("c*o*t^2", ["t^2 c o"], ["cot(t)"], []),
    ("t*sin(h)", ["t sin h"], ["sinh(t)"], []),
    ("1/sinh(x)", ["sinh(x)^-1"], [], ["sinh^-1(x)", "csch(x)"]),
    ("m*a*x^2", ["a m x^2"], [], ["max(x)", "Max(x)"]),
    ("a*sinh(x)", ["a sinh x"], [], ["asinh(x)", "arcsinh(x)"]),
    ("s*g*n*x", [], [], ["sgn(x)"]),
]
LETTERS = [
    ("L^2 - 2L - 1", ["(L-1)^2 - 2", "l^2-2l-1"], ["L^2 - 3"], []),
    ("L_1/(2*L)", ["L1/(2L)", "0.5L1/L"], ["L1/2"], ["L1/2L"]),
    ("3f + 2g - 4j", ["2g + 3f - 4j"], ["3 + 2g - 4j", "3f + 2g - 4i"], []),
    ("P*L^3/(3*E*I)", ["PL^3/(3EI)", "pl³/(3ei)"], ["-PL^3 I/(3E)", "PL^3/(3 exp(1) I)"], []),
    ("I^2*r", ["r I I", "i^2 r"], ["-r"], []),
    ("v/I", ["v I^-1"], ["-vI"], []),
    ("E*exp(-t)", ["E e^-t", "E/e^t"], ["e^(1-t)", "E^(1-t)"], []),
    ("E*cosh(t)", ["E(e^t + e^-t)/2"], [], []),
    ("n^2*k", ["N^2 K", "N n k"], ["m^2 k"], []),
    ("x_1/3", ["X1/3", "0.333X_1"], ["x/3", "x_2/3"], []),
    ("R^2 - r^2", ["(R-r)(R+r)"], ["r^2 - R^2", "0"], []),
    ("σ^2", ["sigma^2", r"\sigma^2", "Sigma^2"], ["Σ^2", r"\Sigma^2", "s^2"], []),
    ("Δ*x + δ", [r"\Delta x + \delta"], ["δ x + Δ", "δ(x + 1)"], []),
    ("a*e - b*d", ["ea - db", "AE - BD"], ["a - bd"], []),
]
REGIONS = [
    ("abs(t - 100)", ["|100 - t|", "sqrt((t-100)^2)"], ["100 - t", "t - 100"], []),
    ("abs(t + 10^12)", ["sqrt((t + 10^12)^2)"], ["t + 10^12"], []),
    ("abs(t - 10^40)", ["|10^40 - t|"], ["10^40 - t"], []),
    ("5000 - t", [], ["|t - 5000|", "sqrt(t^2 - 10000t + 25000000)"], []),
    ("abs(x-100) + abs(x-101)", ["|101-x| + |100-x|"], ["|2x - 201|"], []),
    ("x^2 - 2001x + 1001000", ["(x-1000)(x-1001)"], ["|x^2 - 2001x + 1001000|"], []),
    ("abs(x*(x - 1/1000))", ["|x||x - 0.001|"], ["x(x - 0.001)"], []),
    ("abs(abs(x) - 700)", ["||x| - 700|", "|700 - |x||"], ["|x - 700|", "700 - |x|"], []),
    ("abs(x - y)", ["|y - x|"], ["x - y", "y - x", "||x| - |y||"], []),
    ("abs(x*y*z)", ["|x||y||z|"], ["|x| y z", "|xy| z", "|z| x y", "|y| x z"], []),
    ("abs(a + b - 900)", [], ["900 - a - b"], []),
    ("abs(x - 90)*exp(-x)", ["|90 - x|/e^x"], ["(90 - x)e^-x"], []),
    ("abs(t - 5000)*exp(-t)", ["|5000 - t|/e^t"], ["(5000 - t)e^-t"], []),
    ("sqrt(t - 2000)*2^t", ["2^t (t - 2000)^.5"], ["2^t sqrt(t - 2000)/2"], []),
    ("exp(-1000t)", ["1/e^(1000t)"], ["0", "2e^(-1000t)", "e^(-400t)"], []),
    ("x + exp(-1000x^2)", [], ["x"], []),
    ("abs(x - 900)", ["|x - 900|(cosh(x)^2 - sinh(x)^2)", "|x - 900| + e^x - e^x"], [], []),
    ("0", ["sin(x)^2 + cos(x)^2 - 1", "(x + 0.1)^2 - x^2 - x/5 - 0.01"], ["x/10^50"], []),
    ("abs(2^x - 10^6)", [], ["10^6 - 2^x"], []),
    ("abs(log(x) - 30)", [], ["30 - ln x"], []),
    ("abs(sin(x/500))", ["sqrt(1 - cos(x/500)^2)"], ["sin(|x|/500)"], []),
    ("sqrt(t - 1000)", ["(t-1000)^(1/2)", "(t-1000)^0.5"], ["sqrt(1000 - t)", "sqrt(t - 999)"], []),
    ("sqrt(-t - 10^6)", ["(-10^6 - t)^0.5"], ["-sqrt(-t - 10^6)"], []),
    ("sqrt((t-500)*(501-t))", ["sqrt(t-500)sqrt(501-t)", "sqrt(1001t - t^2 - 250500)"], ["0"], []),
    ("sqrt(x-900)*log(y-800)", ["ln(y-800)(x-900)^.5"], ["sqrt(x-900)ln(y-801)"], []),
    ("sqrt(1 - x^2 - y^2 - z^2)", ["(1 - (x^2+y^2+z^2))^(1/2)"], ["sqrt(1 - x^2 - y^2)"], []),
    ("sqrt(1 - (x-50)^2 - (y-70)^2)", ["(1 - (50-x)^2 - (70-y)^2)^.5"], ["1"], []),
    ("abs(sqrt(x - 1000) - 1)", [], ["sqrt(x - 1000) - 1"], []),
    ("log(p/(1-p))", ["ln p - ln(1-p)", "-ln(1/p - 1)"], ["log(1-p) - log(p)"], []),
    ("log(x^2)", ["2 ln x", "2ln|x|"], ["ln x", "(ln x)^2"], ["ln x^2"]),
    ("log(x - 300) - log(x - 400)", ["ln((x-300)/(x-400))"], ["ln((x-400)/(x-300))"], []),
    ("sqrt(x*y)", ["sqrt(x)sqrt(y)"], ["x sqrt(y/x)"], []),
    ("sqrt(x^2 - 1)", ["sqrt(x-1)sqrt(x+1)"], ["x sqrt(1 - 1/x^2)", "sqrt(1 - x^2)"], []),
    ("sqrt(x)", ["x/sqrt(x)", "e^(ln(x)/2)"], ["sqrt(-x)"], []),
    ("x", ["sqrt(x)^2", "e^ln(x)", "cbrt(x^3)"], ["asin(sin x)", "1000atan(tan(x/1000))"], []),
    ("abs(x^2 + y^2 + z^2 - 1)", [], ["x^2 + y^2 + z^2 - 1"], []),
    ("cbrt(x)", ["x^(1/3)"], ["(x^2)^(1/6)"], []),
    ("asin(x - 80)", ["pi/2 - acos(x - 80)"], ["acos(x - 80)"], []),
    ("atan(x - 600) + atan(1/(x - 600))", [], ["-pi/2"], []),
    ("tanh(x - 1000)", ["-tanh(1000 - x)"], ["-1"], []),
    ("exp(t - 1000)", ["1/e^(1000 - t)"], ["0", "e^(t - 999)"], []),
    ("abs(2^x - 3)", ["|3 - 2^x|"], [], ["x/0", "x/(x - x)", "±x/0"]),
]
WHOLE_EXPONENTS = [
    ("(-1/5)^n", ["1/(-5)^n", "(-0.2)^n", "(-1)^n/5^n", "(-5)^-n"], ["1/5^n", "-1/5^n"], []),
    ("(-2)^n", ["(-1)^n 2^n", "2^n cos(pi n)", "-2(-2)^(n-1)"], ["2^n", "-2^n", "(-2)^(n+1)"], []),
    ("n*2^(n - 1)", ["n 2^(n-1)", "n·2ⁿ⁻¹"], ["n 2^n"], ["1/n 2^n", "n 2"]),
    ("4^n", ["(-2)^(2n)"], ["(-4)^n"], []),
    ("(3^k + (-1)^k)/2", ["(3^k - (-1)^(k+1))/2"], ["(3^k + 1)/2", "(3^k - 1)/2"], []),
    ("(-1)^(m + n)", ["(-1)^(m - n)"], ["(-1)^m", "(-1)^n", "(-1)^(mn)", "1", "-1"], []),
    ("(-1)^(j + k)", ["(-1)^j (-1)^k"], ["(-1)^j", "1", "-1"], []),
    ("(-1)^(n*(n+1)/2)", [], ["(-1)^(n(n-1)/2)", "(-1)^n"], []),
    ("((1 - sqrt(5))/2)^n", ["(-2/(1 + sqrt(5)))^n"], ["((sqrt(5) - 1)/2)^n"], []),
    ("(-x)^n", ["(-1)^n x^n"], ["x^n", "-x^n"], []),
    ("x^n", ["x x^(n-1)", "e^(n ln x)"], ["|x|^n"], []),
    ("(-1)^n*abs(n - 300)", [], ["(-1)^n (300 - n)"], []),
    ("(-1)^n*sqrt(n - 300)", ["cos(pi n)(n - 300)^.5"], ["sqrt(n - 300)"], []),
    ("(-1)^n*sqrt(n - 1)", [], ["(-1)^n sqrt(1 - n)"], []),
]
COMPLEX = [
    ("cos(3t) + i*sin(3t)", ["exp(3it)", "e^(3 I t)", "E^(3it)"], ["e^(-3it)", "cos(3t)"], []),
    ("exp(I*t)", ["cos t + i sin t", "cos(t) + I*sin(t)"], ["cos t - i sin t"], []),
    ("sin(t)", ["(e^(it) - e^(-it))/(2i)"], ["(e^(it) - e^(-it))/2", "sin t + i"], []),
    ("a^2 + b^2", ["(a + bi)(a - bi)", "|a + bi|^2"], ["(a + bi)^2"], []),
    ("1/(a + b*i)", ["(a - bi)/(a^2 + b^2)"], ["(a + bi)/(a^2 + b^2)"], []),
    ("(1 + i)^n", ["2^(n/2) e^(i pi n/4)"], ["(1 - i)^n"], []),
    ("i*(-1)^n", ["i cos(pi n)"], ["i"], []),
    ("i*abs(x - 400)", ["sqrt(-(x - 400)^2)"], ["i(400 - x)"], []),
    ("x/3 + i", ["0.333x + i"], ["x/3 - i"], []),
]


@pytest.mark.parametrize(
    ("key", "right", "wrong", "unreadable"),
    [*READING, *LETTERS, *REGIONS, *WHOLE_EXPONENTS, *COMPLEX],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_answer_gets_its_status(key, right, wrong, unreadable):
    groups = {"correct": [key, *right], "wrong": wrong, "unreadable": unreadable}
    expected = {answer: name for name, answers in groups.items() for answer in answers}
    assert {answer: status("expression", key, answer) for answer in expected} == expected


def test_the_reciprocal_functions_take_degrees():
    assert status("number", "3", "sec(60°) + cot(45°)") == "correct"


corners = st.lists(st.integers(-(10**7), 10**7), min_size=2, max_size=3, unique=True)


@settings(max_examples=40)
@given(corners)
def test_a_difference_between_two_corners_is_found_wherever_they_are(places):
    low, high = sorted(places[:2])
    rest = "".join(f" + abs(x - ({each}))" for each in places[2:])
    key = f"abs(x - ({low})) + abs(x - ({high})){rest}"
    assert status("expression", key, f"sqrt(({high} - x)^2) + |{low} - x|{rest}") == "correct"
    assert status("expression", key, f"|2x - ({low + high})|{rest}") == "wrong"


@settings(max_examples=40)
@given(st.integers(-(10**6), 10**6), st.integers(1, 50))
def test_a_narrow_domain_is_found_wherever_it_is(start, width):
    key, end = f"log(x - ({start})) + log({start + width} - x)", start + width
    product = f"-x^2 + ({start + end})x - ({start * end})"
    assert status("expression", key, f"ln({product})") == "correct"
    assert status("expression", f"log({product})", f"ln({product}) + 1/10^30") == "wrong"


def test_a_later_part_gets_the_answer_in_the_keys_letters():
    kind = kinds.Expression()
    assert kind.value(kind.read("3N"), kind.truth("2n")) == kind.truth("3n")
