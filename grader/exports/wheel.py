"""linquiz as a wheel, packed from the copy that is running, since no registry has it."""

from base64 import urlsafe_b64encode
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

from exercises.errors import InputError
from grader.built_quiz import PACKAGES

_ROOT = Path(__file__).parents[2]
_WHEEL = "Wheel-Version: 1.0\nGenerator: linquiz\nRoot-Is-Purelib: true\nTag: py3-none-any\n"

# What works an exercise out, and the files among those that reading an answer needs.
_ANSWERS = ("exercises/bank/", "solutions/", "templates/starter/")
_FOR_READING = [
    f"solutions/{name}.py"
    for name in (
        *("__init__", "diagonalization", "eigen", "elimination", "matrices", "parameters"),
        *("polynomials", "sums", "systems", "values", "vectors"),
    )
]


def wheel(*, for_students: bool = False) -> tuple[str, bytes]:
    """Its file name and its content. The students' can run `check`, and has no exercises."""
    files = {
        name: content
        for package in PACKAGES
        for name, content in files_under(_ROOT / package, package)
        if not (for_students and name.startswith(_ANSWERS)) or name in _FOR_READING
    }
    installed = distribution("linquiz")
    stem = f"linquiz-{installed.version}"
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    record = f"{stem}.dist-info/RECORD"
    rows = (f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[record] = f"{''.join(rows)}{record},,\n".encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def files_under(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        names = path.relative_to(folder).parts
        if path.is_file() and not any(name.startswith((".", "__pycache__")) for name in names):
            yield "/".join([prefix, *names]), path.read_bytes()


def zip_path(output: Path, name: str) -> Path:
    """Where to write a zip: `output` or, in a folder, `name`. It may replace only a zip."""
    if output.is_dir():
        output /= name
    if output.is_file() and output.stat().st_size and not is_zipfile(output):
        raise InputError(f"{output} exists, and is not a zip. Give a name such as {name}.")
    return output


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, on any system. Scripts can be run."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode is ignored
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
