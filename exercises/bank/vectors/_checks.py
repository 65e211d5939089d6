"""What the exercises on vectors need of pinned givens."""

from exercises.authoring import Vector, require


def require_real(*vectors: Vector) -> None:
    real = all(entry.is_number and entry.is_real for vector in vectors for entry in vector)
    require(real, "every entry must be a real number.")


def require_alike(a: Vector, b: Vector, names: str = "a and b") -> None:
    """Real, and of one size."""
    require_real(a, b)
    require(len(a) == len(b), f"{names} must have the same number of entries.")
