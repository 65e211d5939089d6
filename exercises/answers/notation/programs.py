"""What numpy, sympy, R, MATLAB, Julia, Mathematica and spreadsheets put around their numbers."""

import re

from exercises.answers.unreadable import Unreadable

_DRESSING = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        # Prompts
        (r"\AOut ?\[\d+\](?://\w+)? ?[:=]", ""),
        (r"^>>+(?: \w+)? *$", ""),
        # WolframAlpha and calculators cut a decimal short, and MATLAB and Octave add headings
        (r"(?<=\.\d\d)(\d*)\.\.\.", r"\1"),
        (r"(?<=\d)[xX](?=10 ?\^)", "*"),
        (r"^(?:Diagonal|Permutation) Matrix$|(?<== )\d+×\d+(?: [a-z ]+)?(?=\n\s*-?\d)", ""),
        # Python
        (r"\b(?:np|numpy|sp|sym|sympy|math|cmath|torch|linalg)\.(?=[A-Za-z])", ""),
        (r"\b(?:Immutable|Mutable)(?:Dense)?(?=Matrix)", ""),
        (r"\b(?:matrix|mat)\(['\"]([^'\"]*)['\"]\)", r"[\1]"),
        (r",\s{0,40}(?:dtype=[\w.']+|shape=\([\d, ]*\))", ""),
        (r"\b(?:(?:as)?array|tensor|(?:u?int|float|complex)\d+|float|Integer|Float|list)\(", "("),
        # Julia's heading, and its name for a type before a list
        (r"^(?:\d+ ?[×x] ?\d+|\d+-element) [A-Za-z].*: *$", ""),
        (r"\b(?:Int|Float|ComplexF)\d\d\[", "["),
        # Mathematica
        (r"// ?MatrixForm\b", ""),
        (r"(?<=[\d.])\*\^(?=-?\d)", "e"),
        # R numbers its rows and columns
        (r"^ *(?:\[,\d+\] *)+$", ""),
        (r"^ *\[\d+,\] +(?=[-\d])", ""),
        (r"(?<=\d)L\b", ""),
    ]
]
_MAY_BE_DRESSED = re.compile(r"[A-Za-z]|\*\^|,\]|\.\.\.|>>")
_R_VECTOR = re.compile(r"\A\[1\] +(?=-?\d)")
_R_INDEX = re.compile(r"(?:\A|\n) *\[\d+\] +")
_R_MATRIX = re.compile(r"\bmatrix\( ?c\(([^=]*)\)((?: ?, ?(?:\w+ ?= ?)?\w+)+) ?\)")
_COMMON_FACTOR = re.compile(r"(1\.0e[-+]\d+) \*\n([^\[]*)\Z")  # MATLAB, above a matrix
_BROKEN_LINE = re.compile(r"(?m)^([-+\d.ej \[]{40,75})\n(?= )")
_JULIA_SPARSE = re.compile(r"\d+×\d+ \w*(?:Diagonal|Triangular)")  # its zeros are dots
_CELL_ERROR = re.compile(r"#[A-Z][A-Z/0]*[!?]?")


def without_dressing(text: str) -> str:
    if "#" in text and (error := _CELL_ERROR.search(text)):
        raise Unreadable(
            f"{error[0][:12]} is a spreadsheet's error. Repair that cell, and paste again."
        )
    if "\t\t" in text and "[" not in text and re.search(r"\d\t\t+[-\d]", text):
        raise Unreadable("A cell between two others is empty. Put a value in each, such as 0.")
    if text.startswith("[["):
        text = unwrapped(text)
    if _JULIA_SPARSE.match(text):
        text = re.sub(r"(?<=\s)\*(?=\s|$)", "0", text)
    if text[:1] == "(" and " | " in text and ";" not in text:  # WolframAlpha's columns
        text = re.sub(r"(?<=[\w)]) \| (?=[-\w(])", "\t", text)
    if _R_VECTOR.match(text):
        text = _R_INDEX.sub(" ", text)
    if _MAY_BE_DRESSED.search(text):
        for pattern, replacement in _DRESSING:
            text = pattern.sub(replacement, text)
        text = _COMMON_FACTOR.sub(r"\1*[\2]", _R_MATRIX.sub(_r_matrix, text, count=1))
    return text.strip()


def unwrapped(text: str) -> str:
    """With the long lines that numpy breaks made whole again."""
    return _BROKEN_LINE.sub(r"\1 ", text) if text.startswith("[") else text


def _r_matrix(call: re.Match[str]) -> str:
    """R fills a matrix column by column, unless it is told otherwise."""
    entries = call[1].split(",")
    settings = {}
    for default, argument in zip(("nrow", "ncol", "byrow"), call[2].split(",")[1:], strict=False):
        name, _, value = argument.replace(" ", "").rpartition("=")
        settings[name or default] = value
    by_row = settings.pop("byrow", "F") in ("T", "TRUE")
    for rows in range(1, len(entries) + 1):
        columns, left_over = divmod(len(entries), rows)
        shape = {"nrow": str(rows), "ncol": str(columns)}
        if settings and not left_over and settings.items() <= shape.items():
            cuts = (
                entries[row * columns : (row + 1) * columns] if by_row else entries[row::rows]
                for row in range(rows)
            )
            return f"[{';'.join(map(','.join, cuts))}]"
    raise Unreadable("The entries in matrix(…) do not fill its rows. Type it as [1 2; 3 4].")
