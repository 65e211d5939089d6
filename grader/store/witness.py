"""A count of what the record holds, kept outside it, so that a loss never passes for no work."""

import os
from pathlib import Path

from exercises.errors import InputError

FILE = ".submissions-count"
RESCUED = "submissions.rescued.sqlite"


def noted(folder: Path) -> int:
    """How many entries the record has had at least, or 0 if nothing says so."""
    try:
        return int((folder / FILE).read_bytes())
    except FileNotFoundError:  # as in a folder of format 1, where only the results can tell
        results = folder / "results" / "results.json"
        return int(results.is_file() and b'"answer":"' in results.read_bytes())
    except ValueError:  # a crash came before its first write reached the disk
        return 0


def note(folder: Path, count: int) -> None:
    """Write the count in place: it follows every save, and may lag, but must never run ahead."""
    with os.fdopen(os.open(folder / FILE, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(b"%020d" % count)


def lost(path: Path) -> InputError:
    """The error for a record that holds less than it did."""
    rescued = path.with_name(RESCUED)
    cure = (
        f"The server kept a whole copy: stop it, and rename {rescued} to {path.name}."
        if rescued.exists()
        else f"Put it back, with any {path.name}-wal, or restore it from a backup."
    )
    return InputError(
        f"{path} is missing, or lacks work that was on record. {cure} If an older backup is all "
        f"that there is, `linquiz grade {path.parent} --accept-loss` goes on from it."
    )
