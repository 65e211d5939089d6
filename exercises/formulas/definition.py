"""A problem that is written with formulas, as the key stores it."""

from msgspec import Struct

from exercises.errors import PlacedError


class Source(Struct, frozen=True, array_like=True):
    """A formula or some Markdown, and where its author wrote it."""

    text: str
    file: str
    line: int

    def error(self, message: str) -> PlacedError:
        """An error that names this place."""
        return PlacedError(f"{self.file}, line {self.line}: {message}")


class MistakeDefinition(Struct, frozen=True):
    name: str
    value: Source
    advice: str


class PartDefinition(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Source
    prompt: Source
    value: Source | None = None
    answer: Source | None = None  # in students' notation, where nothing is drawn
    accept: Source | None = None
    mistakes: tuple[MistakeDefinition, ...] = ()
    uses_givens: bool = False


class Definition(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    prompt: Source
    solution: Source
    parts: tuple[PartDefinition, ...]
    let: tuple[tuple[str, Source], ...] = ()
    where: tuple[Source, ...] = ()
    givens: tuple[tuple[str, str], ...] = ()  # the names that sheets store, with their types
    draws: bool = False  # whether any of them is random
