"""The mathematics font that pages carry. Without one, a matrix's brackets are one line tall."""

from functools import cache
from pathlib import Path


@cache
def woff2() -> bytes:
    """The part of STIX Two Math that sheets use, which `hatch_build.py` makes at installation."""
    return Path(__file__).with_name("math.woff2").read_bytes()
