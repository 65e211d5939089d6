"""One value that is given twice, in two forms: `5/6 (0.833)`, `pi/3 or 60°`."""

import re

_MARKED = re.compile(
    r"(?P<first>.*[^\s,]),? (?:\((?:[=~]|or|about|approx\.?|i\.e\.) ?(?P<within>.+)\)"
    r"|(?:or |or about |(?<=, )(?:about|approx\.?|roughly) )(?P<after>.+))",
    re.DOTALL,
)
_ENDS_A_VALUE = r".*(?:[\d)}%°]|pi|π|rad|radians|deg|degrees)(?<!\^\d)(?<!\^-1)(?<!\^[({]-1[)}])"
_ROUNDED = r"-?(?:\d*\.\d+|\d+(?= ?[%°d])) ?(?:%|°|deg\w*|rad\w*)?"
_BARE = [
    re.compile(rf"(?P<first>{_ENDS_A_VALUE}) \((?P<within>{_ROUNDED})\)", re.DOTALL),
    re.compile(rf"(?P<first>(?:.*[= ])?{_ROUNDED}) \((?P<within>.*[/(√].*)\)", re.DOTALL),
]
_LONGEST = 300  # characters


def two_forms(text: str, *, bare: bool) -> tuple[str, str] | None:
    """The text before a second form, and that form. With `bare`, brackets alone can mark one."""
    if len(text) <= _LONGEST:
        for pattern in (_MARKED, *_BARE) if bare else (_MARKED,):
            if found := pattern.fullmatch(text):
                return found["first"], found["within"] or found["after"]
    return None
