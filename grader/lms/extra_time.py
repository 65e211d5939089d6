"""A roster's `extra_time`, as people type it."""

import re
from unicodedata import normalize

from exercises.errors import InputError

_MOST = 5  # a larger number is likelier to be minutes or percent
_WORDS = dict.fromkeys(["", "no", "none", "false", "standard", "normal"], 1.0) | {
    "timeandahalf": 1.5,
    "double": 2.0,
    "doubletime": 2.0,
}
_AMOUNT = re.compile(
    r"(?P<plus>\+)?[x×*]?(?P<number>\d{0,3}[.,]?\d+(?:e\+00)?)(?:[x×]|(?P<percent>%))?"
)


def extra_time(cell: str, place: str) -> float:
    """What a time limit is multiplied by: 1.5 for `1.5`, `1,5`, `1.5x`, `150%` or `+50%`."""
    text = re.sub(r"\s", "", normalize("NFKC", cell).lower())
    if text in _WORDS:
        return _WORDS[text]
    if found := _AMOUNT.fullmatch(text):
        number = float(found["number"].replace(",", "."))
        if found["percent"]:
            factor = (number + 100 * bool(found["plus"] or number < 100)) / 100
            is_plain = text != "100%"  # the usual time, or as much again?
        else:
            factor, is_plain = number or 1, not found["plus"]
        if is_plain and 1 <= factor <= _MOST:
            return factor
    raise InputError(
        f'{place}: the extra time "{cell[:40]}" is not clear. Write what the time limit is '
        f"multiplied by, from 1 to {_MOST}: 1.5 for time and a half, or nothing for none."
    )
