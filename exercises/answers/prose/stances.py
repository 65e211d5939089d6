"""Finding a yes, a no or a word among reasons, and refusing one that they contradict."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from exercises.answers.prose import remarks
from exercises.answers.prose import vocabulary as known
from exercises.answers.prose.pieces import WORD
from exercises.answers.unreadable import Unreadable

T = TypeVar("T")

# What a question may ask about: the words that say yes, and those that say no.
PROPERTIES = {
    "independent": ("independent indep independant", "dependent dep dependant"),
    "dependent": ("dependent dep dependant", "independent indep independant"),
    "invertible": ("invertible nonsingular", "singular"),
    "singular": ("singular", "invertible"),
    "orthogonal": ("orthogonal perpendicular perp", ""),
    "perpendicular": ("orthogonal perpendicular perp", ""),
    "normalized": ("normalized normalised unit", ""),
    "commute": ("commute commutes commutative commuting equal", ""),
    "equal": ("equal equality same", "differ different"),
} | {
    word: (word, "")
    for word in known.words(
        "orthonormal basis eigenvector eigenvalue symmetric diagonalizable consistent parallel "
        "subspace unique"
    )
}

_DEFINITENESS = {  # its other spellings
    r"psd|non-?negative definite|semi-?positive definite": "positive semidefinite",
    r"nsd|semi-?negative definite": "negative semidefinite",
    "s?pd": "positive definite",
    "nd": "negative definite",
    r"pos": "positive",
    r"neg": "negative",
    "def": "definite",
    "semidef": "semidefinite",
    "indef": "indefinite",
}
_JOINTS = "|".join(map(re.escape, sorted(known.THEREFORE | known.BECAUSE | {"but", "as"})))
_BREAK = re.compile(
    rf"[,;:()\[\]{{}}\n→⇒⟹∴]|[.!](?=\s|$)|[-=]+>| - |(?<![!<>~=])=+|\b(?:{_JOINTS})(?!\w)"
)
_TOKEN = re.compile(rf"(?:{WORD.pattern})(?:_?\d+)?|\d+|[^\s_*'\"-]")
_FILLERS = known.ANSWER | known.words(
    "them the a an it its it's they they're theyre these those this that is are do does be form "
    "forms of and to each other all both two every very set vector vectors matrix matrices "
    "sides columns rows linearly lin mutually pairwise clearly obviously definitely indeed "
    "holds one claim statement case angle asset option highly strongly got get we"
)
# With one of these, a clause is about some of the things, or about what would be needed.
_RESTRICTIONS = known.words(
    "only some just have if would need needs must should first second last for"
)
_AFTER_NO = _FILLERS | known.NEGATIONS | {"det", "dot", "rank", "only", "for", "there", "yes"}
_PRONOUNS = known.words("it they it's its they're not")
_ECHOES = _PRONOUNS | known.words("is are do does") | known.NEGATIONS - {"no", "none"}
_ASKED = re.compile(r"^([^,;:=?\n]{3,80}?) ?(?:[:=?]| -) *(?=(?:yes|no|true|false)\b)")


@dataclass(frozen=True)
class Stance(Generic[T]):
    value: T
    set_aside: str


def asked_about(prompt: str) -> str:
    """The property that a prompt ends by asking about, as in `Are they independent?`, or ""."""
    found = re.search(r"([^.?]{0,200}?)(\w+)\W{0,3}\?\s*$", prompt[-200:].lower())
    is_plain = found and known.NEGATIONS.isdisjoint(WORD.findall(found[1]))
    return found[2] if found and is_plain and found[2] in PROPERTIES else ""


def yes_or_no(text: str, about: str) -> Stance[bool] | None:
    """The yes or the no in the text. `about` is the question's own word, such as `orthogonal`."""
    meanings = _meanings(about)
    said = re.sub(r"\bnon[- ]?(?=[a-z]{4})", "not ", text.lower())
    asked = _ASKED.match(said)
    if asked and not re.search(r"\b(?:yes|no|true|false)\b", asked[1]):
        if not all(_mentions(_tokens(asked[1]), meanings)):
            raise _both()  # `dependent: yes` answers another question
        said = said[asked.end() :]
    said = re.sub(r"^[yt](?=$|, [a-z]{3}| because| since)", "yes", said)
    said = re.sub(r"^[nf](?=$|, [a-z]{3}| because| since)", "no", said)
    clauses = [part for each in _clauses(said) for part in _parted(each, meanings)]
    plain = [
        (clause, value) for clause in clauses if (value := _plain(clause, meanings)) is not None
    ]
    last = clauses[-1] if clauses else []
    if (
        last
        and last[0] in _PRONOUNS
        and _ECHOES.issuperset(last)
        and said.rstrip(".!)").endswith(last[-1])
    ):
        plain.append((last, known.NEGATIONS.isdisjoint(last)))
    if not plain:
        return None
    clause, value = plain[0]
    mentions = [each for other in clauses for each in _mentions(other, meanings)]
    if any({"yes", "no"} <= set(each) for each in clauses) or any(
        each != value for each in (*mentions, *(each for _, each in plain))
    ):
        raise _both()
    _refuse_hedges(said if value else re.sub(r"only if|\bif(?=.{0,60} would)", "", said))
    if value and re.search(r"\b(?:sometimes|only (?:when|for))\b", said):
        raise _both()
    return Stance(value, _aside(text, clause))


def one_of(text: str, options: Sequence[str], verb: str) -> Stance[str] | None:
    """The option that the text picks. `verb` is what the question says of it: `dominates`."""
    said = re.sub(r"\bnegatively\b", "anti", text.lower()).replace("positively", "")
    said = re.sub(r"\bneither(?: \w nor \w)?\b|\bno (?:one|asset)\b", "none", said)
    said = re.sub(r"\b\w and \w are\b", "they are", said)
    for short, full in _DEFINITENESS.items() if "indefinite" in options else ():
        said = re.sub(rf"\b(?:{short})\b", full, said)
    said = re.sub(rf"^({'|'.join(map(re.escape, options))}) (?=not \w)", r"\1, ", said)
    fillers = (_FILLERS | {"true", "no", "above", "i", verb}) - {
        option.lower() for option in options
    }
    gists = {_gist(_tokens(option.lower()), fillers): option for option in options}
    picked: list[tuple[list[str], str]] = []
    denied: list[tuple[list[str], str]] = []
    for clause in _clauses(said):
        words = _head(clause, verb)
        gist = _gist(words, fillers | {"not"})
        if gist and gist in gists:
            (denied if "not" in words else picked).append((words, gists[gist]))
    if not picked:
        return None
    clause, option = picked[0]
    # A letter names an option, but also starts many a formula in the reason: `b, a = 3`.
    others = {each for _, each in picked}
    others = {each for each in others if not re.search(rf"\b{re.escape(each)} ?[=:]", said)}
    if others - {option} or option in (each for _, each in denied):
        raise _both()
    if option == "sometimes":  # its reason is a condition
        remarks.refuse_alternative(said)
    else:
        _refuse_hedges(said)
    return Stance(option, _aside(text, clause))


def _meanings(about: str) -> dict[str, bool]:
    yes, no = (each.split() for each in PROPERTIES.get(about, (about, "")))
    no += [prefix + word for word in yes for prefix in ("un", "in") if prefix + word not in yes]
    return dict.fromkeys([*no, "no", "nope", "false"], False) | dict.fromkeys(
        [*yes, "yes", "yep", "yeah", "true"], True
    )


def _tokens(clause: str) -> list[str]:
    return _TOKEN.findall(clause)


def _clauses(said: str) -> list[list[str]]:
    remarks.refuse_doubt(said)
    return list(filter(None, map(_tokens, _BREAK.split(said.removeprefix("np.")))))


def _parted(clause: list[str], meanings: Mapping[str, bool]) -> list[list[str]]:
    """A clause that starts with a yes or a no, as that word and its reason: `no 5 < 9`."""
    starts = clause[0] in ("yes", "no") and _says(clause, 0, meanings)
    return [clause[:1], clause[1:]] if starts and clause[1:] else [clause]


def _says(clause: Sequence[str], place: int, meanings: Mapping[str, bool]) -> bool:
    """Whether this word says yes or no. The `no` of `no free variables` does not."""
    word, following = clause[place], "".join(clause[place + 1 : place + 2])
    if word == "no":
        is_noun = following.isalpha() and len(following) > 2 and following not in _AFTER_NO
        is_noun |= following in ("vector", "two", "one", "other")
        return not is_noun or (following in meanings and not meanings[following])
    return word in meanings and (word, following) != ("equal", "to")


def _mentions(clause: Sequence[str], meanings: Mapping[str, bool]) -> Iterator[bool]:
    """What each word of the clause that says yes or no comes to, with any `not` before it."""
    restricted = any(word in _RESTRICTIONS or re.fullmatch(r"\D_?\d", word) for word in clause)
    restricted &= not re.search(r"\br_?\d", " ".join(clause))  # a basis of R3
    negated = False
    for place, word in enumerate(clause):
        if _says(clause, place, meanings):
            if word in ("yes", "no") or not restricted:
                yield meanings[word] != negated
        elif word in known.NEGATIONS or word == "and":
            negated = word != "and" and not negated


def _plain(clause: Sequence[str], meanings: Mapping[str, bool]) -> bool | None:
    """The yes or no of a clause that says nothing else, such as `x and y are not orthogonal`."""
    words = re.sub(r" (?:of|for|in) r(?: \^ |_)?\d?$", "", " ".join(clause)).split()
    rest = [word for word in words if word not in meanings and word not in known.NEGATIONS]
    if all(word in _FILLERS or (word.isalpha() and len(word) == 1) for word in rest):
        return next(_mentions(words, meanings), None)
    return None


def _gist(words: Sequence[str], fillers: frozenset[str]) -> str:
    """The words that tell options apart, run together."""
    return "".join(word for word in words if word not in fillers)


def _head(clause: list[str], verb: str) -> list[str]:
    """The clause up to its verb or its formula: `a dominates b`, `acute cos > 0`."""
    if verb in clause and known.NEGATIONS.isdisjoint(clause[1:]):
        return clause[: clause.index(verb) + 1]
    starts_formula = clause[1:] and (clause[1] in ("cos", "dot", "rho", "ρ", "θ", "when", "if"))
    return clause[:1] if starts_formula and len(clause[0]) > 1 else clause


def _refuse_hedges(said: str) -> None:
    remarks.refuse_alternative(said)
    remarks.refuse_conditions(said)


def _aside(text: str, clause: Sequence[str]) -> str:
    pattern = r"[\W_]*".join(map(re.escape, clause))
    parts = re.split(rf"(?i)\b{pattern}(?![^\W_])", text, maxsplit=1) if clause else [text]
    gaps = (" ".join(each.split()).strip(",;.!_ ") for each in parts if len(parts) > 1)
    return " … ".join(filter(None, gaps))


def _both() -> Unreadable:
    return Unreadable("This gives an answer, and also another. Type just the one that you mean.")
