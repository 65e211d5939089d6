"""Tables of text: reading them from CSV or a workbook, and writing them as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias
from unicodedata import normalize

from exercises.errors import InputError
from exercises.files import decode, read_bytes
from grader.lms.workbooks import SIGNATURES, worksheets

Cell: TypeAlias = str | float | None

MAX_BYTES = 50_000_000
_END = "\uffff"  # a last line, which a quote that is never closed would swallow
_SEPARATORS = ",;\t|:"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f\ufeff\u200b\u200e\u200f\u2060]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@\d].*)""")  # how spreadsheets are told so
_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")


def readings(path: Path) -> Iterator[Iterator[list[str]]]:
    """The file's rows, once for each separator or worksheet that might be the one meant."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(SIGNATURES):
        for sheet in worksheets(path, data):
            yield ([_cell_text(cell) for cell in row] for row in sheet)
    else:
        text = decode(data)
        for separator in _SEPARATORS:
            yield _rows(path, text, separator)


def csv_file(rows: Iterable[Sequence[Cell]], *, for_excel: bool = False) -> bytes:
    """Rows as CSV. `for_excel` adds the byte order mark that Excel needs to read accents."""
    out = io.StringIO()
    csv.writer(out).writerows([_csv_cell(cell) for cell in row] for row in rows)
    text = out.getvalue()
    return text.encode("utf-8-sig" if for_excel and not text.isascii() else "utf-8", "replace")


def _rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    csv.field_size_limit(2 * MAX_BYTES)  # a student's whole essay may be one cell
    for row in reader:
        if row == [_END]:
            return
        if row and row[-1].endswith(_END):
            break
        yield [_cell_text(cell) for cell in row]
        start = reader.line_num + 1
    raise InputError(f"{path}, line {start}: a cell has no end. Close or remove its quote mark.")


def _cell_text(cell: object) -> str:
    if isinstance(cell, str) and cell.isascii() and cell.replace(".", "0").isalnum():
        return cell  # as most are
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = " ".join(_INVISIBLE.sub("", normalize("NFC", str(cell))).split())
    guarded = _KEPT_AS_TEXT.fullmatch(text)
    return (guarded[1] or guarded[2] or "") if guarded else text


def _csv_cell(cell: Cell) -> str:
    """A cell as text that a spreadsheet will not run as a formula."""
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return f"{cell:.4f}".rstrip("0").rstrip(".")
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    cell = re.sub(r"([;\t\r\n]\s*)(?=[-+=@])", r"\1'", cell)
    return f"'{cell}" if _FORMULA.match(cell) and cell != "-" else cell  # Moodle's "never"
