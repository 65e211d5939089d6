"""The outermost pairs of brackets in a text, and cutting the text outside them."""

import re

from exercises.answers.notation import limits

_BRACKET = re.compile(r"[][(){}⟦⟧]|<(?=[^<>=,]*,[^<>=]*>)|(?<![-=])>")


def groups_in(text: str) -> list[tuple[int, int]]:
    """The start and the end of each outermost pair of brackets that is closed."""
    groups: list[tuple[int, int]] = []
    openers: list[re.Match[str]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([{⟦<":
            openers.append(bracket)
        elif openers and (bracket[0] == ">") == (openers[-1][0] == "<"):
            start = openers.pop().start()
            groups += [] if openers else [(start, bracket.end())]
    return groups


def split_outside(pattern: re.Pattern[str], text: str) -> list[str]:
    """The stripped pieces between the pattern's matches outside all brackets."""
    masked = list(text)
    for start, end in groups_in(text):
        masked[start + 1 : end - 1] = "#" * (end - start - 2)
    matches = pattern.finditer("".join(masked))
    cuts = [0, *(place for found in matches for place in found.span()), len(text)]
    limits.within(len(cuts) // 2, limits.STEPS, "statements and entries")
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
