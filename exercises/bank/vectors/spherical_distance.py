from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Scalar, Vector, kinds, part, require
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_alike
from exercises.caching import cached_property
from solutions import vectors

Coordinates = Literal["cartesian", "geographic"]

_RADII = (3, 6, 7, 9, 11, 13, 15)
_ROUNDING = 1e-3  # by how much of the radius a pinned point, written in decimals, may miss


class SphericalDistance(Exercise):
    """Find the distance between two points along a sphere.

    The sphere is centered at the origin, and if `radius` is left out it is the norm of `a`. With
    `coordinates = "geographic"`, each point is a latitude and a longitude in degrees, with south
    and west negative, and `radius` is needed.
    """

    a: Vector
    b: Vector
    radius: Scalar | None = None
    coordinates: Coordinates = "cartesian"

    @classmethod
    def draw(cls, rng: Random, *, coordinates: Coordinates = "cartesian") -> Self | None:
        radius = rng.choices(_RADII, [len(drawing.on_sphere(r)) for r in _RADII])[0]
        if coordinates == "cartesian":
            a, b = rng.sample(drawing.on_sphere(radius), 2)
            apart = 0 < drawing.squared_cosine(a, b) < 0.7
        else:
            a, b = [
                (rng.choice((-60, -45, -30, 30, 45, 60)), rng.randrange(-150, 180, 30))
                for _ in "ab"
            ]
            apart = (a[1] - b[1]) % 180 != 0
        if not apart:
            return None
        return cls(a=Vector(a), b=Vector(b), radius=radius, coordinates=coordinates)

    def validate(self) -> None:
        require_alike(self.a, self.b)
        require(self.R.is_positive, "the radius must be positive.")
        if self.coordinates == "geographic":
            require(self.radius is not None, "give the radius of the globe.")
            require(len(self.a) == 2, "give each point as [latitude, longitude], in degrees.")
            require(max(abs(self.a[0]), abs(self.b[0])) <= 90, "latitudes run from -90 to 90.")
            return
        require(len(self.a) > 1, "the points must have at least two entries.")
        require(
            all(abs(vectors.norm(x) / self.R - 1) < _ROUNDING for x in (self.a, self.b)),
            "a and b must lie on the sphere, so the norm of each must be the radius. "
            'For latitudes and longitudes, set coordinates = "geographic".',
        )

    @cached_property
    def R(self) -> Scalar:
        return vectors.norm(self.a) if self.radius is None else self.radius

    @cached_property
    def ends(self) -> tuple[Vector, Vector]:
        """Vectors from the center towards the two points."""
        if self.coordinates == "cartesian":
            return self.a, self.b
        return vectors.on_globe(*self.a), vectors.on_globe(*self.b)

    @cached_property
    def dot(self) -> Scalar:
        return self.ends[0] @ self.ends[1]

    @cached_property
    def norms(self) -> Vector:
        return Vector(map(vectors.norm, self.ends))

    @cached_property
    def cosine(self) -> Scalar:
        return vectors.cosine(*self.ends)

    @cached_property
    def angle(self) -> Scalar:
        if self.coordinates == "cartesian":
            return vectors.arccos(self.cosine)
        return vectors.angle_between_units(*self.ends)

    @part(kinds.Number())
    def distance(self) -> Scalar:
        return self.R * self.angle

    @distance.mistake("This is the straight line through the sphere. Follow the surface instead.")
    def chord(self) -> Scalar:
        return vectors.distance(*self.ends) * self.R / self.norms[0]

    @distance.mistake("This is the angle between the points. Multiply it by the radius.")
    def no_radius(self) -> Scalar:
        return self.angle

    @distance.mistake("An arc is the radius times the angle in *radians*. Yours was in degrees.")
    def in_degrees(self) -> Scalar:
        return self.R * vectors.degrees(self.angle)
