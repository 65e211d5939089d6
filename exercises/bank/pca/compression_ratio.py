from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Scalar, kinds, part, require
from solutions import compression
from solutions.compression import BITS_IN_A_BYTE

Unit = Literal["bits", "bytes"]

_SAMPLES = [n * scale for scale in (100, 1000, 10000) for n in (10, 12, 15, 20, 25, 30, 40, 50, 80)]
_RATIOS = (3, 4, 5, 6, 10, 12, 15, 20, 25, 30, 40, 50)


class CompressionRatio(Exercise):
    """Find the compression ratio at which a data set fits on a device.

    Each feature takes `bits` bits, and `capacity` is in `unit`. The answer may be typed as `20`,
    `20X` or `20:1`. A drawn capacity gives each sample a whole number of bits.
    """

    samples: int
    features: int
    bits: int = 1
    capacity: int
    unit: Unit = "bits"

    @classmethod
    def draw(cls, rng: Random, *, unit: Unit = "bits") -> Self | None:
        samples, bits = rng.choice(_SAMPLES), rng.choice((1, 2, 4, 8, 16))
        features, ratio = 10 * rng.randint(2, 40), rng.choice(_RATIOS)
        allowance, rest = divmod(features * bits, ratio)
        capacity, odd = divmod(samples * allowance, BITS_IN_A_BYTE if unit == "bytes" else 1)
        if rest or odd or not 2 <= allowance <= 200:
            return None
        return cls(samples=samples, features=features, bits=bits, capacity=capacity, unit=unit)

    def validate(self) -> None:
        for name in ("samples", "features", "bits", "capacity"):
            require(getattr(self, name) > 0, f"{name} must be at least 1.")

    @property
    def room(self) -> int:
        """In bits."""
        return self.capacity * (BITS_IN_A_BYTE if self.unit == "bytes" else 1)

    @property
    def sample_size(self) -> int:
        return self.features * self.bits

    @property
    def allowance(self) -> Scalar:
        """The bits that each sample may take."""
        return compression.ratio(self.room, self.samples)

    @part(kinds.Ratio())
    def ratio(self) -> Scalar:
        return compression.ratio(self.sample_size, self.allowance)

    @ratio.mistake("This is upside down. Divide the original size by the compressed size.")
    def inverted(self) -> Scalar:
        return 1 / self.ratio

    @ratio.mistake("You are out by a factor of 8. Put both sizes in bits: a byte is 8 bits.")
    def bytes_for_bits(self) -> Iterator[Scalar]:
        yield from (self.ratio / BITS_IN_A_BYTE, self.ratio * BITS_IN_A_BYTE)

    @ratio.mistake("You counted one bit for each feature. Multiply by the bits that each takes.")
    def one_bit_each(self) -> Scalar | None:
        return self.ratio / self.bits if self.bits > 1 else None

    @ratio.mistake("This is how many bits each sample may take. Divide its original size by that.")
    def bits_per_sample(self) -> Scalar:
        return self.allowance
