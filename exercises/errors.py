"""The errors that are not a student's: bad input, and an exercise that is itself broken."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """A file or an argument cannot be used. The message names the place and the cure."""


class AuthorError(InputError):
    """An exercise's own code or wording failed. It is never charged to a student."""


class PlacedError(AuthorError):
    """An author's error whose message already starts with its file and line."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    by_lower = {name.lower(): name for name in known}
    if close := get_close_matches(word.lower(), by_lower, n=1):
        return f'Did you mean "{by_lower[close[0]]}"?'
    if not by_lower:
        return "There are none to choose from."
    names = list(by_lower.values())
    return f"Choose from: {', '.join(names[:12])}{', …' if len(names) > 12 else '.'}"
