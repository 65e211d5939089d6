"""The solution of a system, cut into statements: `x1 = 1 + 3t`, `x3 free`, `no solution`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from exercises.answers.notation.cleaning import without_stop
from exercises.answers.notation.tokens import FUNCTIONS
from exercises.answers.prose import remarks
from exercises.answers.prose import vocabulary as known
from exercises.answers.prose.brackets import groups_in, split_outside
from exercises.answers.prose.names import NAME, NAME_LIST
from exercises.answers.prose.pieces import PRECISION, Dialect
from exercises.answers.unreadable import Unreadable


def _any_of(words: frozenset[str]) -> str:
    return rf"(?i:(?<![\w.])(?:{'|'.join(map(re.escape, sorted(words, reverse=True)))})(?!\w))"


_FREEDOM = known.words(
    "free arbitrary arbitrarily any anything every forall real reals parameter parameters scalar "
    "scalars constant constants"
)
_IDLE = (
    known.APPROXIMATELY
    | known.ANSWER
    | known.words(
        "the an all of we it its let set take taking put general complete unique only one solution "
        "solutions system consistent infinitely infinite many there variable variables number "
        "numbers value values can being by given form parametric vector vectors some in"
    )
)
_STEP = re.compile(rf"{_any_of(known.THEREFORE)}|<?[-=]+>|[→⇒⟹⟶⇔∴]|\b(?:[Rr]ightarrow|to)\b")
_REASON = re.compile(_any_of(known.BECAUSE | {"as", "check"}))
_SEPARATOR = re.compile(
    rf"[,;:|\n]|&&?|\.(?=\s+[^\W\d])|{_any_of(known.words('and where with for'))}"
)
_SPACE_BEFORE_A_LABEL = re.compile(rf"(?<=[\w)\]]) +(?={NAME} ?=)")
_FREE = re.compile(rf"{_any_of(_FREEDOM)}|∀|\bin [RC]\b(?:\^\(?\{{?\d\}}?\)?)?|\ball (?={NAME}\b)")
_WORDS = re.compile(rf"{_any_of(_IDLE)}|\ba (?=[a-z]{{4}})(?!sqrt)")
_EQUALS = re.compile(rf"{_any_of(known.EQUALS)}|[:=]?=+")
_NO_SOLUTION = re.compile(
    r"(?i)(?:(?:the|this|it|its|it's|system|there|solution|set|is|are|has|answer|[sx])\b[ =]*)*"
    r"(?:no(?: real)? (?:solutions?|solns?|sol)(?: exists?| at all)?|none|undefined|dne"
    r"|inconsistent(?: system)?|not consistent|does(?: not|n'?t) exist|impossible|varnothing"
    r"|empty(?: ?set)?|[∅Øø]|\{ ?\}|\[ ?\])"
)
_NAMES = re.compile(rf"{NAME}(?:,? {NAME})*")
_NOTATION = re.compile(
    rf"(?i){'|'.join(FUNCTIONS)}|frac|span|matrix|array|dtype|rational|{NAME}(?![a-z])"
)
_REWRITES = [
    (re.compile(rf"(?i)\((?:{PRECISION})\)|,? (?=to|rounded|correct)(?:{PRECISION})"), ""),
    (re.compile(r"(?:begin|end)\{(?:aligned|align\*?|cases|gathered)\}"), ""),
    (re.compile(r"& ?(?==|is|free)"), " "),
    (re.compile(rf"((?:^|[,;\n{{(\[]|and) *{NAME}) ?(?:->|→|↦|:(?!=))"), r"\1 ="),
    (re.compile(rf"^({NAME}(?:, ?{NAME})+) ?="), r"(\1) ="),
    (re.compile(rf"^({NAME_LIST.pattern} ?=)(?P<bare>[^=()\[\]⟦]*)$"), r"\1(\g<bare>)"),
    (re.compile(rf"\{{ ?{NAME_LIST.pattern} ?[:|](?=.*=)"), "{"),  # {(x, y) : x = …}
    (re.compile(rf"-(?:∞|inf(?:ty)?) ?< ?({NAME}) ?< ?\+?(?:∞|inf(?:ty)?)"), r"\1 free"),
    (re.compile(r"\n *(?=[+=])|(?<=[-+=]) *\n"), " "),
]


@dataclass
class Step:
    """What stands between one `so` and the next."""

    chains: list[list[str]] = field(default_factory=list)  # the sides of each equation, or a value
    free: list[str] = field(default_factory=list)  # the names that are said to be free
    says_none: bool = False
    aside: list[str] = field(default_factory=list)


def steps_in(text: str) -> list[Step]:
    """The steps of cleaned text, in order. It raises `Unreadable` if the text hedges."""
    remarks.refuse_doubt(text)
    if re.search(r"\bin [NQZ]\b", text):
        raise Unreadable("A parameter takes every real value. Leave out the set that it is in.")
    if re.fullmatch(r"(?:x ?(?:=|<-) ?)?c\([^a-z]*\)", text):
        raise Unreadable("c(…) could be one vector or its multiples. Type (1, 2), or t(1, 2).")
    text = without_stop(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _opened(_opened(text))  # programs print {{x -> 1}}, and [{x: 1}]
    return [_step(each) for each in split_outside(_STEP, text)]


def _step(text: str) -> Step:
    step = Step()
    claim, *reasons = split_outside(_REASON, text.strip(" ,"))
    if reasons and not claim:  # "since 0 = 1, there is none"
        reason, *rest = split_outside(_SEPARATOR, reasons[0])
        claim, reasons[0] = ", ".join(rest), reason
    for reason in reasons:
        remarks.refuse_alternative(reason)
        step.aside.append(reason)
    clauses = split_outside(_SEPARATOR, claim)
    if len(clauses) == 1 and not _has_words(claim):
        clauses = split_outside(_SPACE_BEFORE_A_LABEL, claim)
    for clause in _with_lists_joined(clauses):
        bare = _EQUALS.sub("=", _WORDS.sub(" ", _FREE.sub(" ", clause)))
        sides = [side for side in split_outside(re.compile("="), bare) if side]
        if _NO_SOLUTION.fullmatch(clause):
            step.says_none = True
        elif not sides or (step.chains and _is_remark(clause)):
            step.aside.append(clause)
        elif (
            len(sides) == 1 and _NAMES.fullmatch(sides[0]) and (_FREE.search(claim) or "=" in bare)
        ):
            step.free += re.findall(NAME, sides[0]) if _FREE.search(claim) else []
        else:
            step.chains.append(sides)
    return step


def _is_remark(clause: str) -> bool:
    """Whether it is only words, such as `by hand`. Raises `Unreadable` if they change the value."""
    is_words = re.fullmatch(r"[A-Za-z]{2,}(?: [A-Za-z]{2,})*", clause)
    if is_words and _has_words(clause) and not _FREE.search(clause):
        remarks.refuse_changes(clause, "", Dialect())
        return True
    return False


def _with_lists_joined(clauses: list[str]) -> Iterator[str]:
    """The clauses, with the entries of a list that has no brackets put together again."""
    joined = ""
    for clause in filter(None, clauses):
        is_entry = "=" not in clause and not _has_words(clause) and not _NO_SOLUTION.match(clause)
        is_name = _NAMES.fullmatch(clause) and (
            re.search(r"=|[(\[⟦<].*[,;]|\]", joined) or _has_words(joined)
        )
        is_label = _has_words(joined) and not re.search(r"\d$", joined)
        if joined and is_entry and not (is_name or is_label or joined.endswith("=")):
            joined += f", {clause}"
        else:
            yield joined
            joined = clause
    yield joined


def _opened(text: str) -> str:
    """The text without its outermost brackets that hold statements or remarks, and no value."""
    for start, end in reversed(groups_in(text)):
        group, inside = text[start:end], text[start + 1 : end - 1]
        if (
            re.search(r"(?<!dtype)=|:", inside)
            or (group[0] == "{" and "|" in group)
            or _has_words(inside)
        ):
            is_term = text[:start].rstrip().endswith("+")
            text = f"{text[:start]}{'' if is_term else ','} {inside},{text[end:]}"
    return text


def _has_words(text: str) -> bool:
    return any(
        word.lower() in known.EQUALS | {"in", "or"}
        or (len(word) > 2 and not _NOTATION.fullmatch(word))
        for word in re.findall("[A-Za-z]{2,}", text)
    )
