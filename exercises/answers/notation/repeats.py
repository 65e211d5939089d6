"""The ways to say that a value is repeated, each turned into the value listed that often."""

import re

from exercises.answers.notation import limits

_VALUE = r"(?P<value>(?:(?! and )[^,;=:\n{}\[\]]|\{[^{},]{0,40}\}){1,80}?)"
_END = r"(?= ?(?:[,;\n}\]]|and |\.?$))"
_START = r"(?:(?<=[,;=\n{\[])|(?<= and )|^)"
_NAME = r"(?:[^\W\d_]{1,6}_?(?:\d|\{\d\}))"
_COUNTS = {"twice": 2, "double": 2, "repeated": 2, "thrice": 3, "triple": 3}

_CHAIN = re.compile(rf"(?P<count>(?:{_NAME} ?= ?){{2,9}}){_VALUE}{_END}")  # λ1 = λ2 = 3
_SHARED = re.compile(  # λ_{1,2} = 3, with nothing after it but another name
    rf"[^\W\d_]{{1,6}}_?\{{?(?P<count>\d(?:, ?\d){{1,8}})\}}? ?= ?"
    rf"(?:{_VALUE}(?=[,;\s]*(?:and )?{_NAME} ?=|\.?$))?"
)
_NAMES = re.compile(rf"^{_NAME}(?:, ?{_NAME}){{1,8}} ?=")  # λ1, λ2 = 2, 5
_REMARK = re.compile(
    rf"{_START}{_VALUE} ?\(?(?:(?:with )?(?:algebraic )?mult(?:iplicity|\.)? ?[:=]? ?(?P<count>\d)"
    rf"|(?<=\()[x×] ?(?P<times>\d)"
    rf"|(?P<word>twice|double|repeated|thrice|triple)(?: root)?)\)?{_END}"
)
_MENTIONS = re.compile(r"mult|twice|double|repeated|thrice|triple|\([x×]")
_TABLE = re.compile(r"\{[^{}]*: ?\d\}")  # sympy's eigenvals: {value: count}
_ROW = re.compile(rf"(?<=[{{,]){_VALUE}: ?(?P<count>\d)(?=[,}}])")


def names_spelled_out(text: str) -> str:
    """With a value listed as often as its names or its count say: `λ1 = λ2 = 3`, `{3: 2}`."""
    if len(text) > limits.LENGTH // 10:
        return text
    if "=" in text:
        text = _CHAIN.sub(lambda m: _repeated(m, m["count"].count("=")), text)
        text = _SHARED.sub(_shared, _NAMES.sub("", text))
    if _TABLE.fullmatch(text):
        text = _ROW.sub(lambda m: _repeated(m, int(m["count"])), text)
    return re.sub(r"(mult(?:iplicity)?) ?[:=.] ?", r"\1 ", text)


def spelled_out(text: str) -> str:
    """With a value listed as often as a remark on it says: `3 (twice)`."""
    if len(text) > limits.LENGTH // 10 or not _MENTIONS.search(text):
        return text
    return _REMARK.sub(
        lambda m: _repeated(m, int(m["count"] or m["times"] or _COUNTS[m["word"]])), text
    )


def _repeated(match: re.Match[str], count: int) -> str:
    return ", ".join([match["value"]] * count) if count else match[0]


def _shared(match: re.Match[str]) -> str:
    if not match["value"] or "±" in match["value"]:
        return match["value"] or ""
    return _repeated(match, match["count"].count(",") + 1)
