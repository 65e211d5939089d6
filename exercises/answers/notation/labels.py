"""Setting aside what only names a value: `x =`, `det(A) =`, `λ1 = 3, λ2 = 7`, `Group 1:`."""

import re

from exercises.answers.notation.tokens import CLOSERS, Token, complaint

_STARTS_AN_ITEM = {",", ";", "\n", "&", "=", ":"}
_DOUBTS = {"not", "no", "never", "or", "undefined", "maybe", "if"}
_ENTRY_NAME = re.compile(r"(.)(?:_(\d+))?")


def without_labels(text: str, tokens: list[Token], ordered: bool) -> list[Token]:
    """An `=` that has a value on its left stays, since no piece of an answer may be dropped."""
    kept: list[Token] = []
    starts = [0]  # in `kept`, of the current item at each depth
    names: list[Token] = []
    after_label = False
    for token in tokens:
        if after_label and token.kind == "\n":
            continue
        if after_label and token.kind in ("end", ",", ";"):
            raise complaint(text, token, "the value after the name is missing, as in x = 5.")
        after_label = False
        if token.kind in ("=", ":"):
            start = starts[-1] + _value_before(kept[starts[-1] :])
            if _is_label(label := kept[start:]):
                if start > starts[-1]:
                    kept[start:] = [Token(",", ",", "", token.start)]
                else:
                    del kept[start:]
                if len(label) == 1 and not (names and starts[-1] == len(kept) == 0):
                    names.append(label[0])
                starts[-1], after_label = len(kept), True
                continue
        kept.append(token)
        if token.kind in CLOSERS:
            starts.append(len(kept))
        elif token.kind in CLOSERS.values() and len(starts) > 1:
            starts.pop()
        elif token.kind in _STARTS_AN_ITEM:
            starts[-1] = len(kept)
    if ordered:
        _require_order(text, names)
    return kept


def _has_names(tokens: list[Token]) -> bool:
    return any(
        token.kind == "word" or (token.kind == "name" and token.text not in "πiIje")
        for token in tokens
    )


def _is_label(tokens: list[Token]) -> bool:
    if any(token.text.lower() in _DOUBTS for token in tokens) or _is_equation(tokens):
        return False
    alone = len(tokens) == 1 and tokens[0].kind in ("name", "function") and tokens[0].text != "π"
    return alone or _has_names(tokens)


def _is_equation(tokens: list[Token]) -> bool:
    """`-x` and `x^2 + 3x` are not the name of the answer, though `2a - b` and `det(A)` may be."""
    letters = {token.text for token in tokens if token.kind in ("name", "word")}
    signed = any(token.kind in ("+", "-") for token in tokens)
    return signed and len(letters) == 1 and letters <= set("λtxyz")


def _value_before(tokens: list[Token]) -> int:
    """In `λ1 = 3 λ2 = 7`, how many of the tokens `3 λ2` belong to the value before."""
    if len(tokens) < 2 or tokens[-1].kind not in ("name", "word") or not tokens[-1].gap:
        return 0
    ends = tokens[-2].kind in ("number", "name", "'", *CLOSERS.values())
    return len(tokens) - 1 if ends and not _has_names(tokens[:-1]) else 0


def _require_order(text: str, names: list[Token]) -> None:
    places = [
        (match[1], int(match[2] or 0))
        for name in names
        if name.kind == "name" and (match := _ENTRY_NAME.fullmatch(name.text))
    ]
    if len(places) == len(names):
        for name, before, place in zip(names[1:], places, places[1:], strict=False):
            if place < before:
                raise complaint(text, name, "this name is out of order. List the values in order.")
