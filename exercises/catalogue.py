"""Finding exercises: the bank's by name, and a course's own by path."""

import sys
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType

from exercises.errors import AuthorError, InputError, suggest
from exercises.exercise import Exercise, as_author_error

BANK = Path(__file__).parent / "bank"
TOPICS = {  # each one's title, by its name, in the order shown
    "vectors": "Vectors",
    "matrices": "Matrices",
    "systems": "Linear systems",
    "maps": "Linear maps",
    "eigen": "Eigenvalues and eigenvectors",
    "bases": "Bases",
    "least-squares": "Least squares",
    "spectra": "Diagonalization and the SVD",
    "clustering": "Clustering",
    "pca": "Compression and PCA",
    "concepts": "Concepts",
    "understanding": "Understanding",
    "data": "Data sets",
    "code": "Code",
}


@cache
def bank() -> dict[str, str]:
    """Each bundled exercise's topic, by its name. Nothing is imported to find out."""
    return {
        wording.name.removesuffix(".md.j2").replace("_", "-"): topic
        for topic in TOPICS
        for wording in sorted((BANK / _python_name(topic)).glob("[!_]*.md.j2"))
    }


def is_custom(name: str) -> bool:
    """Whether the name is the path of a course's own exercise."""
    return name.lower().endswith(".py")


def wording_of(path: Path) -> Path:
    """The path of the wording that goes with an exercise's Python file."""
    return path.with_suffix(".md.j2")


def find(name: str, folder: Path = Path()) -> type[Exercise]:
    """The exercise with this name, or in this `.py` file, relative to `folder`."""
    if not is_custom(name):
        return _bundled(name)
    path = (folder / name).absolute()
    try:
        return _custom(path, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the exercise's path.") from None


@cache
def _bundled(name: str) -> type[Exercise]:
    spelled = "-".join(name.lower().replace("_", " ").split())
    if spelled not in bank():
        raise InputError(
            f'there is no exercise "{name}". {suggest(spelled, bank())} '
            "`linquiz list` shows them all."
        )
    return _defined_in(import_module(_python_name(f"exercises.bank.{bank()[spelled]}.{spelled}")))


def _python_name(name: str) -> str:
    """A topic's or an exercise's name as its folder or module spells it."""
    return name.replace("-", "_")


@cache
def _custom(path: Path, source: bytes) -> type[Exercise]:
    # Run from source, so that no bytecode is left in a course's folder or goes stale there.
    module = ModuleType(f"linquiz_custom_{sha256(bytes(path) + source).hexdigest()[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with as_author_error(path):
        exec(compile(source, path, "exec"), vars(module))
    return _defined_in(module)


def _defined_in(module: ModuleType) -> type[Exercise]:
    found = [
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Exercise)
        and each.__module__ == module.__name__
    ]
    if not found or not found[-1].parts:
        raise AuthorError(f"{module.__file__}: define a subclass of Exercise with a @part.")
    if not (wording := wording_of(found[-1].path)).is_file():
        raise AuthorError(f"{wording} is missing. It holds the wording of {module.__file__}.")
    return found[-1]
