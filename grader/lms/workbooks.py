"""Reading the cells of an Excel or OpenDocument workbook."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from pathlib import Path
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from exercises.errors import InputError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNPACKED_BYTES = 500_000_000
_DATE_AND_TIME = "22"  # the id of Excel's built-in format m/d/yy h:mm
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')  # in a number format


def worksheets(path: Path, data: bytes) -> Iterator[Sequence[Sequence[object]]]:
    """The rows of each worksheet. A cell that shows 00:00 is a time, and not a whole day."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive and sum(each.file_size for each in archive.infolist()) > _UNPACKED_BYTES:
            raise InputError(f"{path} unpacks to over {_UNPACKED_BYTES:,} bytes. Use CSV.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            days = [
                (row, column, cell)
                for row, cells in enumerate(rows)
                for column, cell in enumerate(cells)
                if type(cell) is date
            ]
            if days and archive and "xl/styles.xml" in archive.namelist():
                timed = _cells_showing_a_time(archive, name)
                for row, column, day in days:
                    if (row, column) in timed:
                        rows[row][column] = datetime.combine(day, time())
            yield rows
    except (CalamineError, BadZipFile, ParseError, KeyError) as error:
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Save it as CSV or xlsx, with no "
            "password."
        ) from None


def _cells_showing_a_time(archive: ZipFile, sheet: str) -> set[tuple[int, int]]:
    """The row and column of each cell whose format has hours, which calamine does not tell."""

    def elements(member: str, path: str) -> list[dict[str, str]]:
        found = fromstring(archive.read(member)).iterfind(path)
        return [{k.rpartition("}")[2]: v for k, v in each.attrib.items()} for each in found]

    formats = {_DATE_AND_TIME} | {
        each["numFmtId"]
        for each in elements("xl/styles.xml", "{*}numFmts/*")
        if "h" in _LITERAL.sub("", each["formatCode"]).lower()
    }
    styles = enumerate(elements("xl/styles.xml", "{*}cellXfs/*"))
    timed = {str(place) for place, each in styles if each.get("numFmtId") in formats}
    ids = {each["name"]: each["id"] for each in elements("xl/workbook.xml", "{*}sheets/*")}
    links = {each["Id"]: each["Target"] for each in elements("xl/_rels/workbook.xml.rels", "*")}
    cells = elements(f"xl/{links[ids[sheet]].removeprefix('/xl/')}", "{*}sheetData/*/*")
    return {_place(each["r"]) for each in cells if each.get("s") in timed}


def _place(reference: str) -> tuple[int, int]:
    """The row and column of a cell such as B3, counted from 0."""
    letters = reference.rstrip("0123456789")
    column = sum((ord(each) - 64) * 26**power for power, each in enumerate(reversed(letters)))
    return int(reference[len(letters) :]) - 1, column - 1
