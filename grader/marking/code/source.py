"""A handed-in file as Python source, whether it is a script or a notebook."""

import re
from pathlib import PurePath

import msgspec
from msgspec import Struct

from exercises.errors import InputError
from exercises.files import decode

# What only IPython understands: %magic, !command, x = !command, and help?
_IPYTHON = re.compile(
    r"^([ \t]*)((?:\w+ *= *)?(?:%[A-Za-z]|![A-Za-z./]).*|\??[\w.]+\?+|\?+[\w.]+)$"
)
_PYLAB = re.compile(r"^([ \t]*)%pylab\b.*")
_PYTHON_CELLS = ("%%time", "%%capture", "%%prun", "%%writefile", "%%file")


class _Cell(Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(Struct):
    cells: list[_Cell]


def source_of(name: str, data: bytes) -> str:
    """The Python in a script or a notebook, or raise `InputError` if the file is neither."""
    text = decode(data)
    # A browser may save a notebook under another ending.
    if PurePath(name).suffix.lower() == ".ipynb" or re.match(r'\s*\{\s*"(cells|nbformat)"', text):
        text = _cells(name, text)
    elif "\0" in text or text.startswith("{\\rtf"):
        raise InputError(f"{name} is not plain text. Save it from a code editor, as a .py file.")
    return re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").replace("\ufeff", "")


def _cells(name: str, text: str) -> str:
    try:
        cells = msgspec.json.decode(text, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{name} is not a notebook that can be read ({error}). Save it again from Jupyter, or "
            "hand in a .py file."
        ) from None
    sources = ("".join(cell.source) for cell in cells if cell.cell_type == "code")
    return "".join(f"# %% cell {n}\n{_python(each)}\n" for n, each in enumerate(sources, 1))


def _python(cell: str) -> str:
    """A cell as plain Python: less its margin, and with IPython's commands as comments."""
    lines = cell.lstrip("\r\n").splitlines()
    if lines and (first := lines[0].lstrip()).startswith("%%"):
        if not first.startswith(_PYTHON_CELLS):
            return ""
        del lines[0]
    start = next((line for line in lines if line.strip()[:1] not in ("", "#")), "")
    margin = start.removesuffix(start.lstrip())
    kept, depth = [], 0
    for line in lines:
        line = _PYLAB.sub(r"\1from pylab import *", line.removeprefix(margin))
        # Within brackets, a line that starts with % goes on with a sum.
        kept.append(line if depth > 0 else _IPYTHON.sub(r"\1pass  # \2", line))
        code = kept[-1].partition("#")[0]
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
    return "\n".join(kept)
