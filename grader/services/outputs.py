"""A folder of files that are made from the record, and written again only when out of date."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from exercises.files import write_atomically
from grader.store.record import Record


@dataclass(frozen=True)
class Outputs:
    record: Record
    folder: Path

    def stale(self, stamps: Mapping[str, str]) -> list[str]:
        """The names of the files that were not made from these digests, or were changed since."""
        known = self.record.cached("output", stamps)
        return [name for name in stamps if known.get(name) != self._status(name)]

    def note(self, stamps: Mapping[str, str]) -> None:
        """Remember that these files, as they now are, were made from these digests."""
        self.record.cache("output", {n: (stamp, self._status(n)) for n, stamp in stamps.items()})

    def write(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            write_atomically(self.folder / name, content)

    def _status(self, name: str) -> bytes:
        try:
            status = (self.folder / name).stat()
        except FileNotFoundError:
            return b""
        return b"%d %d" % (status.st_size, status.st_mtime_ns)
