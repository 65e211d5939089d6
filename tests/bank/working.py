"""A second reader for worked solutions, which redoes the arithmetic that they print."""

import re
from itertools import pairwise

import numpy as np
import sympy

from templates.wording import solution
from tests.bank.support import array

_SLIPS = re.compile(r"[-+] -|(?<![\d._^{])1 ?(?:[a-zA-Z]\b|\\lambda|\\beta)|None|nan|\\infty")
_TABLE = re.compile(r"\\begin\{([bv])matrix\}(.*?)\\end\{[bv]matrix\}")
_RESPELLED = {
    r"\\left|\\right|\\,|&": " ",
    r"\\cdot": "*",
    r"\^\\circ": "*degree",
    r"\\(pi|lambda|arccos|max)": r" \1_",
}
_NAMES = {
    "b": sympy.Matrix,
    "v": lambda rows: complex(np.linalg.det(array(rows))),
    "sqrt": np.emath.sqrt,
    "arccos_": np.arccos,
    "max_": max,
    "degree": np.pi / 180,
    "pi_": np.pi,
    "e": np.e,
    "i": 1j,
    "lambda_": 1.7,  # polynomials that agree here are as good as equal
}


def checked_steps(problem):
    """Asserts that each displayed equality between numbers holds, and says how many there were."""
    text = re.sub(r"\(data:image[^)]*\)", "", solution(problem))
    for formula in re.findall(r"\$+([^$]+)\$+", text):
        assert not _SLIPS.search(formula), formula
    count = 0
    for display in re.findall(r"\$\$([^$]+)\$\$", text):
        for equation in _equations(display):
            sides = [_value(side) for side in re.split(r"=|\\approx", equation)]
            rough = r"\approx" in equation or re.search(r"\.\d{3}", equation)
            for left, right in pairwise(side for side in sides if side is not None):
                assert np.shape(left) == np.shape(right), display
                assert np.allclose(left, right, *[2e-3 if rough else 1e-9] * 2), display
                count += 1
    return count


def _equations(display):
    def table(found):
        rows = (f"[{row.replace('&', ',')}]" for row in found[2].split(r"\\"))
        return f" {found[1]}([{','.join(rows)}])"

    text = _TABLE.sub(table, " ".join(display.split()))
    text = re.sub(r"\\(?:begin|end)\{aligned\}|\\\\ ?&(?:\\quad)?", " ", text)
    return re.split(r"\\\\|\\q?quad|\\ne\b", text)


def _value(side):
    """None where it has a name in it, and so is no number."""
    text = side.strip(" .,")
    if text == r"\lambda":  # being solved for
        return None
    for spelling, python in _RESPELLED.items():
        text = re.sub(spelling, python, text)
    while (simpler := _innermost_group(text)) != text:
        text = simpler
    text = re.sub(r"([\d)]|\bi\b|lambda_|pi_) *(?=[(a-z])", r"\1*", text.replace("^", "**"))
    names = set(re.findall(r"[^\W\d]\w*|\\", text))
    if (
        not re.search(r"\d|lambda", text)
        or not names <= _NAMES.keys()
        or re.search(r"\b[bv]\b(?!\()", text)
    ):
        return None
    return array(eval(text, dict(_NAMES)))


def _innermost_group(text):
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    text = re.sub(r"\\sqrt\{([^{}]*)\}", r" sqrt(\1)", text)
    return re.sub(r"(\^|arccos_)\{([^{}]*)\}", r"\1(\2)", text)
