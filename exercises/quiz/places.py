"""Where a key is in a TOML file, so that a message can name its line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from exercises.errors import InputError, PlacedError

_ENTRY = re.compile(r"(?im)^[ \t]*\[(?:\[\s*(\w+)\s*\]|\s*(problem|group|staff)\s*)\][ \t]*(#.*)?$")


class BadKey(InputError):
    """An error in a table that is the fault of the first of `keys` that the table has."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


@dataclass(frozen=True)
class Place:
    """One table's stretch of a file: the settings at the top, or an entry such as [[problem]]."""

    path: Path
    text: str  # of the whole file
    span: tuple[int, int]
    name: str = ""  # such as "problem 3"

    @classmethod
    def top(cls, path: Path, text: str) -> "Place":
        first = _ENTRY.search(text)
        return cls(path, text, (0, first.start() if first else len(text)))

    def entries(self, kind: str) -> Iterator["Place"]:
        """The place of each entry of this kind in turn, and then the top, for inline entries."""
        headers = list(_ENTRY.finditer(self.text))
        ends = [each.start() for each in headers[1:]] + [len(self.text)]
        for header, end in zip(headers, ends, strict=False):
            if (header[1] or header[2]).lower() == kind:
                yield replace(self, span=(header.start(), end))
        while True:
            yield self

    def of(self, *keys: str) -> str:
        """The file and the line of the first of these keys that is here, or else of the table."""
        for key in keys:
            spelled = re.escape(key).replace("_", "[-_]")
            pattern = re.compile(rf"""(?im)^[ \t\[]*(\w+\.)?["']?{spelled}["']?[ \t]*[=.\]]""")
            # A key of the top may also head a table further down, as [[staf]] does.
            if found := pattern.search(self.text, *(self.span if self.name else ())):
                return self._at(found.start())
        has_header = self.name and _ENTRY.match(self.text, self.span[0])
        return self._at(self.span[0] if has_header else None)

    def of_item(self, key: str, item: str) -> str:
        """The file and the last line here that has this text in quotes, or else the key's."""
        pattern = re.compile(rf"""(?m)^[^#\n]*["']{re.escape(item)}["']""")
        found = list(pattern.finditer(self.text, *self.span))
        return self._at(found[-1].start()) if found else self.of(key)

    def of_text(self, text: str) -> str:
        """The file and the first line here that has this text, or else the table's."""
        return self._at(found) if (found := self.text.find(text, *self.span)) >= 0 else self.of()

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this place before the message of any `InputError`."""
        try:
            yield
        except PlacedError:
            raise
        except BadKey as error:
            raise InputError(f"{self.of(*error.keys)}: {error}") from None
        except InputError as error:
            raise type(error)(f"{self.of()}: {error}") from None

    def _at(self, offset: int | None) -> str:
        line = "" if offset is None else f"line {self.text.count(chr(10), 0, offset) + 1}"
        return ", ".join(filter(None, [str(self.path), line, self.name]))


@contextmanager
def about(key: str) -> Iterator[None]:
    """Make any `InputError` the fault of this key."""
    try:
        yield
    except InputError as error:
        raise BadKey(str(error), key) from None
