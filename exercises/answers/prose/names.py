"""The names that label values, as in `x2 = 3, x1 = 8`, and the order that they give."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from exercises.answers.notation.latex import GREEK
from exercises.answers.unreadable import Unreadable

_SPELLED = "|".join(GREEK)
NAME = rf"(?:{_SPELLED}|[^\W\d_])(?:_?\d{{1,3}}|_\{{\d{{1,3}}\}})?"
_ONE_ROW = rf"{NAME}(?:(?: ?[,&] ?| ){NAME}){{1,30}}|{NAME}(?: ?[;\n] *{NAME}){{1,30}}"
NAME_LIST = re.compile(rf"(?<![\w)])[(\[⟦] ?({_ONE_ROW}) ?[)\]⟧]")
_BARE_LIST = re.compile(
    rf"(?<![\w^'])({NAME}(?:(?:, ?|,? then |,? and ){NAME}){{1,30}})(?![\w(^'])"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_LABELS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:.* )?(?P<stem>{_SPELLED}|[^\W\d_]+?|#|^) ?_?[{{\[(]?(?P<index>\d{{1,3}})[}}\])]?"
        r"(?:'|\^T| [a-z]+)?",
        rf"(?:.*[ _]|\w+[(_]\{{?)?(?P<stem>{_SPELLED}|[^\W\d_])[)}}]?",
        r"(?P<stem>[^\W\d_])(?:'s)?(?: [a-z]{3,})+",
    )
]
_SUFFIXED = re.compile(rf"([-\d./%]{{1,40}}) (?:for (?:[a-z]{{3,}} )?({NAME})\b|\(({NAME})\))")


class Name(NamedTuple):
    stem: str
    number: int | None = None

    @property
    def family(self) -> str:
        """What the names of one list share: the x of x1 and x2, or that they are single letters."""
        is_letter = self.number is None and len(self.stem) == 1 and self.stem != "λ"
        return "letters" if is_letter else self.stem


def name_in(label: str) -> Name:
    """The name that a label gives: x2 for `x_2`, a for `risk of a`, or else all of its words."""
    label = label[-60:].lower()
    for number, ordinal in enumerate(_ORDINALS, 1):
        if ordinal in label.split():
            return Name("ordinal", number)
    for pattern in _LABELS:
        if found := pattern.fullmatch(label):
            index = found.groupdict().get("index")
            return Name(GREEK.get(found["stem"], found["stem"]), int(index) if index else None)
    return Name(label)


def names_listed(label: str) -> list[Name]:
    """The names in a label such as `(x, y)` or `x, y`, or none if it is not such a list."""
    label = re.sub(r"(?:\^\{?T\}?|')$", "", label)
    found = NAME_LIST.fullmatch(label) or NAME_LIST.search(label) if label[-1:] in ")]⟧" else None
    return _names(found[1]) if (found := found or _BARE_LIST.fullmatch(label)) else []


def lists_in(text: str, *, bare: bool) -> list[list[Name]]:
    """Each list of names in brackets, and with `bare` those without brackets too."""
    patterns = (NAME_LIST, _BARE_LIST) if bare else (NAME_LIST,)
    return [_names(found[1]) for pattern in patterns for found in pattern.finditer(text)]


def defined_in(prompt: str) -> list[str]:
    """The names of a prompt's one list of them, as in `Solve for (x, y)`, if it has just one."""
    lists = {found[1] for found in NAME_LIST.finditer(prompt) if "," in found[1]}
    names = re.findall(NAME, lists.pop()) if len(lists) == 1 else []
    return [re.sub("[_{}]", "", each) for each in names]


def with_labels_first(text: str) -> str:
    """`6 for b, 7 for a` as `b = 6, a = 7`."""
    relabelled, count = _SUFFIXED.subn(lambda m: f"{m[2] or m[3]} = {m[1]}", text)
    return relabelled if count > 1 else text


def order_of(names: Sequence[Name], defined: Sequence[str]) -> list[int]:
    """The places of the named values, in the order that the question wants them.

    Raises `Unreadable` if the names are out of order and the question does not define them.
    """
    wanted = [name_in(each) for each in defined]
    if wanted and all(each.number for each in wanted):  # β2 may be typed as b2, or c2
        wanted = [Name(names[0].stem, each.number) for each in wanted]
    if len(names) == len(wanted) and set(names) == set(wanted):
        return [names.index(each) for each in wanted]
    ranks = [(name.number or 0, name.stem) for name in names]
    is_homogeneous = [name.stem for name in names] == list("xyzw")
    if not is_homogeneous and any(a >= b for a, b in pairwise(ranks)):
        raise out_of_order()
    return list(range(len(names)))


def out_of_order() -> Unreadable:
    return Unreadable(
        "The names here are out of order, or repeated. List the values in the question's order."
    )


def numbered(stem: str, count: int) -> list[str]:
    """`x1`, `x2` and so on."""
    return [f"{stem}{number}" for number in range(1, count + 1)]


def _names(listed: str) -> list[Name]:
    return [name_in(each) for each in re.findall(NAME, re.sub(" (?:then|and) ", " ", listed))]
