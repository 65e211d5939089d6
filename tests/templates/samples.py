"""Views made by hand, with one of everything that a page shows."""

from base64 import b64encode
from dataclasses import replace

from templates.views import MarkView, PartView, ProblemView, SheetView

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><circle r="30"/></svg>'
FIGURE = rf"![A \[round\] <dot>](data:image/svg+xml;base64,{b64encode(SVG.encode()).decode()})"
MATRIX = r"\begin{bmatrix} 1 & -2 \\ \frac{1}{2} & 30 \\ 0 & 1 \\ 5 & 6 \end{bmatrix}"
WIDE = " + ".join(f"{n}^2" for n in range(40))
QUESTION = f"""Let $A = {MATRIX}$. Then
$${WIDE}$$
is wide, as is ${WIDE}$.

| | word |
|---|--:|
| $\\|x\\|$ | 2 |

{FIGURE}"""

SHEET = SheetView(
    quiz="hw1",
    title="Homework 1",
    student="akim",
    name="Alex Kim",
    code="7kq2",
    rounding="Keep 3 figures.",
    instructions="Work *alone*.",
    due="Monday",
    problems=(
        ProblemView(
            1,
            QUESTION,
            (
                PartView("1a", r"Find $\det A$.", "number", "A number.", 1, exact=True),
                PartView("1b", "Find $A^{-1}$.", "matrix", "One row\na line.", 1.5),
            ),
        ),
        ProblemView(
            2,
            "Choose.",
            (
                PartView("2a", "", "choice 2", "A letter.", 1, options=(f"${MATRIX}$", "No")),
                PartView(
                    "2b", "Which?", "choice 3", "Letters.", 1, options=tuple("xyz"), several=True
                ),
            ),
        ),
        ProblemView(3, "Write `std(x)`.", (PartView("3", "", "code", "", 1),)),
        ProblemView(4, "Find the angle.", (PartView("4", "", "angle degrees", "An angle.", 1),)),
    ),
)


def _each_part(sheet, change, **fields):
    problems = (replace(p, parts=tuple(map(change, p.parts)), **fields) for p in sheet.problems)
    return replace(sheet, problems=tuple(problems))


MARKS = {
    "1a": MarkView("1/4x", "", "unreadable", 0, "Add brackets:\n1/4x\n   ^"),
    "1b": MarkView("[0 -2\n-3 0]", MATRIX, "wrong", 0, "Not the inverse.", r"Divide by $\det A$."),
    "2a": MarkView("A", "A", "correct", 1, ""),
    "2b": MarkView("", "", "blank", 0, ""),
    "3": MarkView("code.py", "", "unmarked", None, "It was not run."),
    "4": MarkView("45", "45", "follows", 1, "Right, given 1a."),
}
SOLVED = _each_part(SHEET, lambda part: replace(part, answer="$4096$"), solution=QUESTION)
MARKED = replace(
    _each_part(SHEET, lambda part: replace(part, mark=MARKS[part.label])), score=2, notes=("Late.",)
)
