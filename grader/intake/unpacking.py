"""The files in folders and zips. Nothing is extracted, so a path in a zip is only ever a name."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import IO
from unicodedata import normalize

from exercises.errors import InputError
from grader.intake.answers_file import MAX_BYTES

CODE = (".py", ".ipynb")
TEXT = (".txt", ".text", ".json", ".md", ".html", ".htm", "")
_LIMITS = dict.fromkeys([*TEXT, *CODE], MAX_BYTES) | {
    ".ipynb": 20_000_000,  # with its pictures
    ".zip": 50_000_000,
    ".yml": 200_000_000,  # Gradescope's list of the whole class
}
_DEPTH = 3  # of zips in zips
_JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_UTF8_FLAG = 0x800


@dataclass(frozen=True)
class File:
    shown: str  # its whole path, for messages
    names: tuple[str, ...]  # of the folders and zips that hold it, outermost first, then its own
    data: bytes | None = None  # None if it is of a type that is never read
    fault: str = ""  # why it cannot be read, and the cure
    junk: bool = False
    archive: str = ""  # a digest of the outermost zip's list of files, with their times

    def inner(self, *names: str) -> "File":
        tidy = [normalize("NFC", name.encode(errors="replace").decode()) for name in names]
        junk = any(name.startswith(".") or name.lower() in _JUNK for name in tidy)
        return File(
            "/".join([self.shown, *tidy]), (*self.names, *tidy), junk=junk, archive=self.archive
        )


@dataclass
class _Allowance:
    """What one zip may hold, with the zips inside it."""

    files: int
    size: int
    text: int = 200_000_000  # bytes of answers files, which cost far more to read than code


def suffix(name: str) -> str:
    """The file's ending, in small letters. A browser may add `.json` to a notebook's."""
    return PurePosixPath(name.lower().replace(".ipynb.json", ".ipynb")).suffix


def files_in(path: Path) -> Iterator[File]:
    if not path.exists():
        raise InputError(f"{path}: No such file or folder. Check the path and try again.")
    whole = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps the name that it was given)
    names = File("", ()).inner(whole.parent.name, whole.name).names
    yield from _on_disk(path, File(str(path).encode(errors="replace").decode(), names))


def _on_disk(path: Path, file: File) -> Iterator[File]:
    try:
        if not path.is_dir():
            if suffix(path.name) == ".zip":
                yield from _in_zip(path, file, _Allowance(100_000, 1_000_000_000), 1)
            else:
                yield _read(file, lambda: path.open("rb"))
        elif (path / "key.json").exists() and (path / "solutions").exists():
            yield replace(file, fault="it is a built quiz. Name the folder that holds the work.")
        else:
            for entry in sorted(os.scandir(path), key=lambda entry: _natural(entry.name)):
                inner = file.inner(entry.name)
                if inner.junk:
                    yield inner
                elif entry.is_symlink() or not (entry.is_file() or entry.is_dir()):
                    yield replace(inner, fault="it is a link, not a file. Name the file itself.")
                else:
                    yield from _on_disk(Path(entry.path), inner)
    except OSError as error:
        yield replace(file, fault=f"it cannot be read ({error.strerror}). Check its permissions.")


def _in_zip(source: Path | IO[bytes], file: File, left: _Allowance, depth: int) -> list[File]:
    try:
        with zipfile.ZipFile(source) as archive:
            members = [(m, _names(m)) for m in archive.infolist() if not m.is_dir()]
            listed = ascii([(m.filename, m.CRC, m.date_time) for m, _ in members]).encode()
            file = replace(file, archive=file.archive or sha256(listed).hexdigest())
            left.files -= len(members)
            read = [(m.file_size, suffix(at[-1])) for m, at in members if _is_read(m, at[-1])]
            left.size -= sum(size for size, _ in read)
            left.text -= sum(size for size, ending in read if ending in TEXT)
            if min(left.files, left.size, left.text) < 0 or depth > _DEPTH:
                fault = "it is over the limits on a zip's files, size or depth. Unpack it first."
                return [replace(file, fault=fault)]
            files = []
            for member, names in sorted(members, key=lambda m: [_natural(name) for name in m[1]]):
                inner = _member(archive, member, file.inner(*names))
                if suffix(names[-1]) == ".zip" and inner.data is not None:
                    # A student's zip has its own allowance, so that it cannot use up the class's.
                    own = _Allowance(1_000, _LIMITS[".zip"]) if depth == 1 else left
                    files += _in_zip(io.BytesIO(inner.data), inner, own, depth + 1)
                else:
                    files.append(inner)
    except _DAMAGE as error:
        return [File(file.shown, file.names, fault=f"it is damaged ({error}). Get the zip again.")]
    return files or [File(file.shown, file.names, fault="the zip is empty. Get it again.")]


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: File) -> File:
    if file.junk:
        return file
    if stat.S_ISLNK(member.external_attr >> 16):
        return replace(file, fault="it is a link, not a file. Ask for the file itself.")
    # Other methods unpack with no regard for the size that is asked for.
    if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
        return replace(
            file, fault="it has a password or unusual compression. Unpack the zip first."
        )
    try:
        return _read(file, lambda: archive.open(member), member.file_size)
    except _DAMAGE as error:
        return replace(file, fault=f"it is damaged ({error}). Get the zip again.")


def _read(file: File, opener: Callable[[], IO[bytes]], size: int = 0) -> File:
    if (limit := _LIMITS.get(suffix(file.names[-1]))) is None:
        return file
    if size <= limit:
        with opener() as stream:
            if len(data := stream.read(limit + 1)) <= limit:
                return File(file.shown, file.names, data, archive=file.archive)
    return replace(file, fault=f"it is over the limit of {limit:,} bytes. Ask for a smaller file.")


def _is_read(member: zipfile.ZipInfo, name: str) -> bool:
    return member.file_size <= _LIMITS.get(suffix(name), -1)


def _names(member: zipfile.ZipInfo) -> list[str]:
    path = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # many programs write UTF-8 without saying so
            path = path.encode("cp437").decode()
    names = [name for name in re.split(r"[/\\]", path) if name.strip(".")] or ["unnamed"]
    # No real path is cut short, and an absurd one costs nothing to match.
    return [name[:-20][:300] + name[-20:] for name in names[:-1][:30] + names[-1:]]


def _natural(name: str) -> tuple[str, str]:
    """Puts `a.txt` before `a (2).txt`, and that before `a (10).txt`."""
    stem = name.casefold().rsplit(".", 1)[0]
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), stem), name
