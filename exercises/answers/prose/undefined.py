"""The ways to say that no result exists."""

import re

from exercises.answers.prose import vocabulary as known
from exercises.answers.prose.pieces import WORD, Dialect, Piece, Pieces, cut, has_words
from exercises.answers.prose.remarks import changes, refuse_alternative, refuse_conditions

_NOT = r"(?:not|(?:is|are|does|do|ca)n'?t|cannot)"
_UNDEFINED = (
    rf"undefined|undef|dne|n/a|none|impossible|{_NOT} (?:defined|exist|possible|applicable)"
    rf"|{_NOT} (?:be )?(?:multipl|add|subtract|comput|done|do )\w*"
    r"|no (?:such|(?:unique )?solutions?|eigenvalue|coefficients|answer|result)"
)
_SINGULAR = rf"singular|(?:{_NOT} |non-?)invertible|no inverse"
_PATTERNS = {
    singular: re.compile(rf"(?<![\w-])(?<!not )(?<!n't )(?:{pattern})\b", re.IGNORECASE)
    for singular, pattern in ((False, _UNDEFINED), (True, f"{_UNDEFINED}|{_SINGULAR}"))
}


def starts_undefined(text: str) -> bool:
    return text.lower().startswith(("undefined", "not defined"))


def undefined_in(text: str, step: Pieces, *, singular: bool) -> Piece | None:
    """The words of this step that say undefined. With `singular`, that word is among them.

    Raises `Unreadable` if they are denied or hedged, or stand beside a value with no word between.
    """
    if len(step) == 1 and step[0].text[0] == "(":  # (undefined)
        return step[0] if _PATTERNS[singular].fullmatch(step[0].text.strip("()")) else None
    subject: list[Piece] = []
    for piece in step:
        if piece.role in ("word", "name", "idle") and (
            found := _PATTERNS[singular].match(text, piece.start)
        ):
            _require_plain(subject, text[found.end() :])
            return Piece("word", found[0], piece.start, piece.gap)
        subject = [] if piece.role == "separator" else [*subject[-20:], piece]
    return None


def _require_plain(subject: Pieces, reason: str) -> None:
    for piece in subject:
        if piece.word in known.NEGATIONS or piece.word == "or":
            raise changes(piece.text)
        refuse_conditions(piece.text)
    if subject and subject[-1].role in ("math", "group") and not WORD.search(subject[0].text):
        raise changes("undefined")
    refuse_alternative(reason)
    refuse_conditions(reason)
    rest = cut(reason, Dialect())
    is_value = not re.search(r"[=≠<>]|\d ?[x×] ?\d", reason) and not has_words(reason, Dialect())
    if (rest and rest[0].text == "=") or (is_value and re.search(r"\d", reason)):
        raise changes(reason.strip(",; "))
