"""The base of every exercise that is answered with code."""

import inspect
from collections.abc import Mapping, Sequence
from importlib.util import decode_source
from sys import modules
from typing import ClassVar

from exercises.code import listing
from exercises.code.function import Function
from exercises.exercise import Exercise, as_author_error


class CodeExercise(Exercise):
    """A subclass asks for each `@function` above it in its file, in order."""

    is_code: ClassVar[bool] = True
    functions: ClassVar[Mapping[str, Function]]
    _source: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        members = vars(modules[cls.__module__]).values()
        cls.functions = {each.name: each for each in members if isinstance(each, Function)}
        if not cls.functions:
            raise TypeError("put at least one @function above the class")
        cls._source = decode_source(cls.path.read_bytes())
        cls.parts = cls.functions
        cls.mistakes = {name: each.mistakes for name, each in cls.functions.items()}

    @classmethod
    def filename(cls) -> str:
        """The name of the starter file."""
        return f"{cls.name.replace('-', '_')}.py"

    @classmethod
    def starter(cls, part_names: Sequence[str]) -> str:
        """The source of the file in a handout: signatures, docstrings and examples."""
        with as_author_error(cls.path):
            return listing.starter(*cls._asking(part_names))

    @classmethod
    def model(cls, part_names: Sequence[str]) -> str:
        """The source of a file that earns full marks."""
        with as_author_error(cls.path):
            return listing.model(*cls._asking(part_names), cls._source)

    @classmethod
    def _asking(cls, names: Sequence[str]) -> tuple[str, tuple[Function, ...]]:
        title = inspect.cleandoc(cls.__doc__ or cls.name).split("\n")[0]
        return title, tuple(each for name, each in cls.functions.items() if name in names)
