"""Reading, showing and judging numbers entry by entry, for the kinds that hold several."""

import re
from collections.abc import Sequence

from exercises.answers.kind import Verdict
from exercises.answers.kinds.typed import Read
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.grid import Entry, Grid, arrange
from exercises.answers.notation.parser import parse
from exercises.answers.notation.programs import unwrapped
from exercises.answers.notation.showing import as_latex, as_text
from exercises.answers.numbers import Fit, Target, fit, rule, target
from exercises.answers.prose.names import NAME
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from solutions.values import Scalar

Rows = list[list[Entry]]

OTHER_SHAPE = "It has another shape."
LIST = Grammar()
_NAMED_ENTRIES = 6  # in feedback, before the rest are only counted
_COMMA_NUMBER = re.compile(r"[-+]?\d+,\d+")
_PLAIN_CELLS = re.compile(r"[-+\d,\s]*")


def grid_of(text: str) -> Grid:
    return arrange(parse(with_decimal_points(text), LIST))


def with_decimal_points(text: str) -> str:
    """Spreadsheet cells may have decimal commas. Elsewhere a comma parts two entries."""
    if "," not in text:
        return text
    cells = text.strip("[]()").split()
    if re.search(r"\d\t+-?\d", text) and _PLAIN_CELLS.fullmatch(text):
        if all("," not in cell or _COMMA_NUMBER.fullmatch(cell) for cell in cells):
            return re.sub(r"\S+", lambda cell: decimal_comma(cell[0]), text)
    elif "\n" not in text:
        _refuse_comma_pairs(cells)
    return text


def _refuse_comma_pairs(cells: list[str]) -> None:
    if len(cells) > 1 and all(map(_COMMA_NUMBER.fullmatch, cells)):
        raise Unreadable(
            f"{cells[0][:20]} could be one number or two. Type decimals with a point, and put "
            "commas between entries, as in [1.5, 2.5]."
        )


def decimal_comma(text: str) -> str:
    """One number, in which commas mark the decimals or the thousands."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise Unreadable(
            f"{text} could be {text.replace(',', '')} or {text.replace(',', '.')}. Type which."
        )
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        return text.replace(",", "")
    if re.fullmatch(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+([eE][-+]?\d+)?", text):
        return text.replace(".", "").replace(",", ".")
    return text


def as_one_vector(text: str) -> str:
    """Lines that could be the rows of a matrix, where a matrix is not asked for."""
    if "\t" not in text:
        _refuse_comma_pairs(re.split(r"[;\s]+", text.strip("()")))
    return unwrapped(text)


def vector_rows(grid: Grid) -> Rows:
    """A row or a column becomes one row. Anything else stays as it is, to be marked wrong."""
    rows = grid.rows()
    return [grid.entries] if grid.is_vector else rows


def shown_matrix(rows: Rows) -> Read[Rows]:
    body = r" \\ ".join([" & ".join([as_latex(entry.node) for entry in row]) for row in rows])
    text = "; ".join([listed(row) for row in rows])
    return Read(rows, f"[{text}]", rf"\begin{{bmatrix}} {body} \end{{bmatrix}}", has_decimals(rows))


def shown_vectors(rows: Rows, brackets: str = "()") -> Read[Rows]:
    left, right = (rf"\{each}" if each in "{}" else each for each in brackets)
    text = ", ".join(f"{brackets[0]}{listed(row)}{brackets[1]}" for row in rows)
    latex = r",\ ".join(rf"\left{left}{listed_latex(row)}\right{right}" for row in rows)
    return Read(rows, text, latex, has_decimals(rows))


def listed(entries: Sequence[Entry]) -> str:
    return ", ".join([as_text(entry.node) for entry in entries])


def listed_latex(entries: Sequence[Entry]) -> str:
    return ", ".join([as_latex(entry.node) for entry in entries])


def has_decimals(rows: Rows) -> bool:
    return any(entry.decimal for row in rows for entry in row)


def entrywise(
    entries: Sequence[Entry], truths: Sequence[Target], digits: int, columns: int = 0
) -> Verdict:
    """Of as many entries as there are true values. `columns` is a matrix's."""
    fits = [fit(entry, truth, digits) for entry, truth in zip(entries, truths, strict=True)]
    worst = min(fits)
    if worst.is_right:
        return Verdict(True, rule(worst, digits), rounded=worst is Fit.CLOSE)
    wrong = [place for place, each in enumerate(fits) if not each.is_right]
    flipped = all(fit(entries[place], -truths[place], digits).is_right for place in wrong)
    advice = "Check the sign." if flipped else ""
    if worst is Fit.COARSE:
        advice = more_digits(digits)
    feedback = f"{_which(wrong, len(fits), columns)} {advice}".strip()
    credit, coarse = 1 - len(wrong) / len(fits), worst is Fit.COARSE
    return Verdict(False, rule(worst, digits), feedback, credit, len(wrong), coarse=coarse)


def all_fit(rows: Rows, truths: Sequence[Sequence[Scalar]], digits: int) -> bool:
    return list(map(len, rows)) == list(map(len, truths)) and all(
        fit(entry, target(truth), digits).is_right
        for pair in zip(rows, truths, strict=True)
        for entry, truth in zip(*pair, strict=True)
    )


def more_digits(digits: int) -> str:
    return (
        f"Give more digits: at least {digits} significant figures and every digit before the "
        "point, or the exact value."
    )


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def _which(wrong: list[int], total: int, columns: int) -> str:
    if total == 1:
        return ""
    if len(wrong) == total:
        return "Every entry is off."
    if len(wrong) > _NAMED_ENTRIES:
        return f"{len(wrong)} of the {total} entries are off."
    *others, last = (
        f"({place // columns + 1}, {place % columns + 1})" if columns else str(place + 1)
        for place in wrong
    )
    return f"Entries {', '.join(others)} and {last} are off." if others else f"Entry {last} is off."


def listed_names(detail: str) -> list[str]:
    """The names that follow a kind's word, as in `vector x y z`."""
    if not all(re.fullmatch(NAME, name) for name in detail.split()):
        raise InputError(f'"{detail}" is not a list of names. Type one as in "vector x y z".')
    return detail.split()
