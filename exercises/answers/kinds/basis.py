"""A basis of a subspace that may be the zero space."""

import re
from dataclasses import replace
from typing import Any

from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds.subspaces import Span
from exercises.answers.kinds.typed import Read
from exercises.answers.notation.cleaning import clean
from exercises.printing import latex
from solutions.values import UNDEFINED, Vectors

_ACROSS = 3  # columns that fit across a phone
_NONE = Read(UNDEFINED, "none", r"\text{none}")
_ZERO_SPACE = re.compile(
    r"(?i)(?:(?:^|(?<=[=:] )|(?<==)|(?<=is ))(?:only |just )?(?:the )?)"
    r"(?:(?:span ?)?\{ ?(?:vec ?\{?0\}?|0)? ?\}|\[ ?\]|[∅Ø]|varnothing|empty(?: ?set| basis)?"
    r"|no (?:basis|vectors)|(?:zero|trivial) (?:(?:sub)?space|vector|solution)|trivial)"
    r"(?: only)?(?= *(?:$|[.,(]|since|because))"
)


class Basis(Span):
    """A span, or `none` for the zero space, which is undefined as a value."""

    word = "basis"

    @property
    def hint(self) -> str:
        return "Vectors, each in its own brackets: (1, 0, …), … For the zero space, type: none."

    def read(self, text: str) -> Reading:
        read = super().read(_ZERO_SPACE.sub("none", clean(text), count=1))
        assert isinstance(read, Read)
        rows = read.content
        if rows is UNDEFINED or (len(rows) == 1 and not any(entry.value for entry in rows[0])):
            return replace(_NONE, set_aside=read.set_aside)
        return read

    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        verdict = super().judge(reading, truth, rules)
        if not verdict.right and reading.text == _NONE.text:
            return replace(verdict, feedback="The subspace holds more than the zero vector.")
        if not verdict.right and truth is UNDEFINED:
            return replace(verdict, feedback="No vector here but 0 is in the subspace.")
        return verdict

    def convert(self, value: Any) -> Any:
        return Vectors(value) or UNDEFINED

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return _NONE.text if truth is UNDEFINED else super().write(truth, decimals=decimals)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        if truth is UNDEFINED:
            return _NONE.latex
        if len(truth) <= _ACROSS:
            return super().latex(truth, decimals=decimals)
        rows = (rf"\left({latex(tuple(each), decimals=decimals)}\right)" for each in truth)
        return r"\begin{array}{l} " + r", \\ ".join(rows) + r" \end{array}"
