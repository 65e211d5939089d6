"""Reading what people saved, and writing so that a crash leaves the old file or the new one."""

import os
import threading
from pathlib import Path

from exercises.errors import InputError


def decode(data: bytes) -> str:
    """Text from bytes in any encoding that editors and spreadsheets save."""
    from bs4 import UnicodeDammit  # slow to import, and many commands read no user's file

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content. Raises `InputError` if it is unreadable or has over `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path and try again.") from None
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit:,} bytes. Is it the right file?")
    return data


def write_atomically(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Replace the file in one step.

    A `private` file holds secrets that cannot be made again: only its owner may read it, and it
    reaches the disk before it takes the old one's place.
    """
    if not (folder := path.parent).is_dir():
        folder.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.partial")
    mode = 0o600 if private else 0o666
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            if private:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except BaseException as error:
        partial.unlink(missing_ok=True)
        if isinstance(error, OSError):  # the user knows nothing of the partial file
            error.filename, error.filename2 = str(path), None
        raise


def write_if_changed(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace the file in one step, unless it already has this content."""
    if not (path.is_file() and path.read_bytes() == content):
        write_atomically(path, content, private=private)
