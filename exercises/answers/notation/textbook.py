"""The forms that textbooks give results in, each turned into the plain list that it stands for."""

import re
from collections.abc import Sequence

from exercises.answers.unreadable import Unreadable

_LONGEST = 400  # characters
_FACTOR = r"(?:[\d./]+|sqrt|√|\\frac|\\sqrt|\([-\d./ +a-z]*\)|\{[-\d.]*\}| ?\* ?)*+"
_VECTOR = r"[(\[⟦<](?:[^()\[\]⟦⟧]|\([^()]*\))*[)\]⟧>](?:\^\{?T\}?|')?"
_PARAMETER = r"(?![ije]\b)(?P<name>[^\W\d_π](?:_?\d)?)"
_MULTIPLE = re.compile(
    rf" ?\+? ?(?:{_PARAMETER} ?\*? ?(?P<vector>{_VECTOR})"
    rf"|(?P<before>{_VECTOR}) ?\*? ?(?P<after>[a-dk-z]))(?= ?\+|$)"
)
_IDENTITY = re.compile(
    r"(?P<factor>[^\[\]I]*?) ?\*? ?I(?:_?\{?(?P<size>[1-9])(?: ?[x×] ?(?P=size))?\}?)?"
    r"(?P<divisor> ?/ ?[\d.]+)?"
)
_LONE_LETTER = re.compile(r"(?<![A-Za-z\\])[a-dk-z](?![\w(])")
_BAR = re.compile(r" *\| *")


def coefficients(text: str, names: Sequence[str]) -> str:
    """`3a1 - a3` as `[3, 0, -1]`, where the names are a1, a2 and a3. Other text stays as it is."""
    terms = _terms(text, names)
    if not terms:
        return text
    return f"[{', '.join(terms.get(name, '0') for name in names)}]"


def moved_left(text: str, names: Sequence[str]) -> str:
    """A dependence at the end of the text, such as `a3 = a1 - a2`, as `a3 - a1 + a2`."""
    start, _, right = text.rpartition("=")
    ends = [found.end() for found in re.finditer(r"[=:,>]|[a-z]{2} ", start)]
    lead, left = start[: max(ends, default=0)], start[max(ends, default=0) :]
    if not (terms := _terms(left.strip(), names)):
        return text
    if right.strip() == "0":
        return lead + left.rstrip()
    others = _terms(right.strip(), names)
    if not others or terms.keys() & others.keys():
        return text
    terms |= {name: f"-{each}".removeprefix("--") for name, each in others.items()}
    return f"{lead} [{', '.join(terms.get(name, '0') for name in names)}]"


def spanning(text: str) -> str:
    """`s(1, 0) + t(0, 1)` or `(s, t)` as `(1, 0), (0, 1)`. Other text stays as it is."""
    if by_entry := _spanning_entries(text):
        return by_entry
    vectors, at = {}, 0
    text = re.sub(r"^\{(.*?) ?[|:]? ?\}$", r"\1", original := text)
    while len(text) <= _LONGEST and (term := _MULTIPLE.match(text, at)):
        name, at = term["name"] or term["after"], term.end()
        if name in vectors:
            return original
        vectors[name] = term["vector"] or term["before"]
    is_call = text.startswith(("t(c(", "c(")) and len(vectors) == 1  # R's
    return ", ".join(vectors.values()) if at == len(text) and vectors and not is_call else original


def identity(text: str) -> tuple[str, int] | None:
    """The factor and the size of a multiple of I, such as `49/25 I`. The size is 0 if not given."""
    if len(text) > _LONGEST or not (found := _IDENTITY.fullmatch(text)):
        return None
    factor = {"": "1", "-": "-1"}.get(found["factor"], found["factor"])
    if re.search(r"[\d)] ?[-+]|[;,\n]", re.sub(r"\([^()]*\)", "0", factor)):
        return None  # 1 + 2I is a complex number
    return factor + (found["divisor"] or ""), int(found["size"] or 0)


def without_bar(text: str) -> str:
    """An augmented matrix, with a plain separator in place of the one bar in each row."""
    rows = [row for row in re.split(r"[;\n]|\], ?\[", text) if re.search(r"\d", row)]
    if not rows or any(row.count("|") != 1 for row in rows):
        return text
    if text[0] == "(" and ";" not in text:  # WolframAlpha's two columns
        return text
    if "&" in text:
        return re.sub(r"&? *\| *&?", "&", text)
    return re.sub(r",? *\| *,?", ", ", text) if "," in text else _BAR.sub(" ", text)


def _spanning_entries(text: str) -> str:
    """A vector for each parameter of one such as `(s - t, 2s, t)`, or "" for other text."""
    letters = sorted(set(_LONE_LETTER.findall(text[:_LONGEST])))
    inside = re.fullmatch(r"[(\[⟦](.*)[)\]⟧](?:\^T|')?", text)
    if not letters or not inside or len(text) > _LONGEST or ("," in text) == (";" in text):
        return ""
    names = [f"p{place}" for place, _ in enumerate(letters)]
    renamed = _LONE_LETTER.sub(lambda found: names[letters.index(found[0])], inside[1])
    entries = [each.strip() for each in re.split("[,;]", renamed)]
    terms = [_terms(each, names) for each in entries]
    if not all(found or entry == "0" for found, entry in zip(terms, entries, strict=True)):
        return ""
    return ", ".join(f"({', '.join(each.get(name, '0') for each in terms)})" for name in names)


def _terms(text: str, names: Sequence[str]) -> dict[str, str]:
    """The coefficient of each name in a linear combination of them; nothing for other text."""
    if len(text) > _LONGEST or not names or not names[0][-1].isdigit():
        return {}
    stem = re.escape(names[0].rstrip("0123456789"))
    term = re.compile(
        rf" ?((?:\+ ?)?-?|\+) ?({_FACTOR}) ?({stem})_?(?:(\d+)|\{{(\d+)\}})"
        r"( ?/ ?[\d.]+)?(?= ?[-+]|$)"
    )
    terms: dict[str, str] = {}
    at = 0
    while found := term.match(text, at):
        name, at = found[3] + (found[4] or found[5]), found.end()
        if name not in names or name in terms:
            raise Unreadable(f"Use each of {', '.join(names)} at most once, and no other name.")
        sign = "-" if "-" in found[1] else ""
        terms[name] = f"{sign}{found[2].strip('* ') or 1}{found[6] or ''}"
    return terms if at == len(text) else {}
