"""Model-labelled expressions: for each key, answers that are right, wrong and unreadable."""

import pytest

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


@pytest.mark.parametrize(("key", "right", "wrong", "unreadable"), READING)
def test_each_answer_gets_its_status(key, right, wrong, unreadable):
    groups = {"correct": [key, *right], "wrong": wrong, "unreadable": unreadable}
    expected = {answer: name for name, answers in groups.items() for answer in answers}
    assert {answer: status("expression", key, answer) for answer in expected} == expected


def test_the_reciprocal_functions_take_degrees():
    assert status("number", "3", "sec(60°) + cot(45°)") == "correct"
