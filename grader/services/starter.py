"""The starter course, written out for `init`, with its dates set around today."""

import re
from datetime import date, timedelta
from pathlib import Path

from exercises.errors import InputError
from exercises.files import write_if_changed
from templates.pages import LAYOUTS

STARTER = LAYOUTS.with_name("starter")
COURSE = "course.toml"
_DAY = re.compile(rb"\{today([-+]\d+)?\}")


def init(folder: Path, today: date) -> list[Path]:
    """Write the course, but never over a file that someone has changed. Returns its files."""
    before = _files(folder, _day_of(folder / COURSE) or today)
    if changed := [path for path in before if path.exists() and path.read_bytes() != before[path]]:
        names = ", ".join(sorted(path.name for path in changed))
        raise InputError(f"{folder} has its own {names}. Choose another folder.")
    files = _files(folder, today)
    for path, content in files.items():
        write_if_changed(path, content)
    return sorted(files)


def _files(folder: Path, today: date) -> dict[Path, bytes]:
    def dated(found: re.Match[bytes]) -> bytes:
        return str(today + timedelta(days=int(found[1] or 0))).encode()

    sources = [each for each in (*STARTER.iterdir(), *STARTER.glob("*/*.toml")) if each.is_file()]
    return {folder / s.relative_to(STARTER): _DAY.sub(dated, s.read_bytes()) for s in sources}


def _day_of(course: Path) -> date | None:
    """The day on which an earlier `init` wrote this course file, as its first line says."""
    try:
        return date.fromisoformat(course.read_bytes().splitlines()[0][-11:-1].decode())
    except (OSError, ValueError, IndexError):
        return None
