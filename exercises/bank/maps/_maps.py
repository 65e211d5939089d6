"""The maps that `linear-map` describes, read from givens such as "rotation 30"."""

import re
from dataclasses import dataclass
from functools import lru_cache

import sympy

from exercises.authoring import Matrix, Scalar, Vector, require
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from exercises.givens import Unfit, converter
from solutions import maps
from solutions.vectors import squared_norm

_FORMS = {
    "rotation": r"rotation (?P<amount>.+?)(?: about (?P<vector>.+))?",
    "reflection": r"reflection (?P<normal>normal )?(?P<vector>.+)",
    "projection": r"projection (?P<normal>normal )?(?P<vector>.+)",
    "horizontal shear": r"horizontal shear (?P<amount>.+)",
    "vertical shear": r"vertical shear (?P<amount>.+)",
    "scaling": r"scaling (?P<vector>.+)",
}
_LARGEST = 4  # dimension


@dataclass(frozen=True)
class Map:
    """One map: its name, its angle or factor, and its line, normal, axis or scales."""

    name: str
    amount: Scalar
    vector: Vector
    is_normal: bool = False  # the vector is orthogonal to what is projected on

    @property
    def size(self) -> int:
        return len(self.vector) or 2

    @property
    def squared_length(self) -> Scalar:
        return squared_norm(self.vector)

    @cached_property
    def projection(self) -> Matrix:
        """The projection on its line or plane."""
        along = maps.projection(self.vector)
        return maps.complement(along) if self.is_normal else along

    @cached_property
    def matrix(self) -> Matrix:
        match self.name:
            case "rotation" if self.vector:
                return maps.rotation_about(self.vector, self.amount)
            case "rotation":
                return maps.rotation(self.amount)
            case "reflection":
                return maps.reflection(self.projection)
            case "projection":
                return self.projection
            case "scaling":
                rows = zip(Matrix.identity(self.size), self.vector, strict=True)
                return Matrix(row * scale for row, scale in rows)
        sheared = maps.shear(self.amount)
        return sheared if self.name == "horizontal shear" else sheared.T


@lru_cache(maxsize=256)
def described(text: str) -> Map:
    """The map that a given describes, or raise `Unfit`."""
    for name, form in _FORMS.items():
        if found := re.fullmatch(form, " ".join(text.lower().split())):
            fields = found.groupdict()
            amount = converter(Scalar)(fields.get("amount", 0))
            vector = converter(Vector)(fields["vector"]) if fields.get("vector") else Vector(())
            return _checked(Map(name, amount, vector, bool(fields.get("normal"))), text)
    raise Unfit(
        f'"{text}" is not a map. Write it like "rotation 30", "reflection [1, 2]", '
        '"projection normal [1, 2, 2]", "horizontal shear 3" or "scaling [2, 3]".'
    )


def _checked(each: Map, text: str) -> Map:
    require_real(Vector([each.amount, *each.vector]))
    require(2 <= each.size <= _LARGEST, f'in "{text}", give 2 to {_LARGEST} entries.')
    if each.name == "rotation":
        require(not each.amount.has(sympy.pi), f'in "{text}", give the angle in degrees.')
        require(len(each.vector) in (0, 3), f'in "{text}", the axis must have 3 entries.')
    if each.vector and each.name != "scaling":
        require(not each.vector.is_zero, f'in "{text}", the vector must not be 0.')
    return each
