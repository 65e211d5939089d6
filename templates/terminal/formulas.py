"""A formula laid out in rows of text, from its MathML."""

import re
from html import unescape
from xml.etree.ElementTree import Element, fromstring

from templates import markup
from templates.terminal.boxes import (
    TALL,
    Box,
    beside,
    fenced,
    grid_of,
    in_brackets,
    padded_to,
    text_box,
    wrap,
)

_RAISED = dict(zip("0123456789+-=()Tnijkmdrx∘′*⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀⁿⁱʲᵏᵐᵈʳˣ°′*ᵀ", strict=True))
_LOWERED = dict(zip("0123456789+-=()aeijkmnprx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₚᵣₓ,", strict=True))
_ACCENTS = {
    "˜": "\u0303",
    "~": "\u0303",
    "¯": "\u0304",
    "‾": "\u0304",
    "ˆ": "\u0302",
    "→": "\u20d7",
}
_PLAIN = str.maketrans({"−": "-", "\xa0": " ", "⋅": "·", "\u2062": None, "\u2063": None})
_RELATIONS, _OPERATIONS = set("=≈≠<>≤≥∈∉⊂⊆→←↔⇒⇔⟹⟺∼≡⊥∣≔"), set("+-±∓×·÷∪∩")
_ATOM = re.compile(
    r"√?(?:[0-9.]+(?: [0-9]{3})*|[^\W\d][\u0300-\u036f]?|‖[^‖]*‖|\([^()]*\))[⁰¹²³⁴-⁹₀-₉ᵢⱼ]*"
)
_APPLY = "\u2061"


def mathml_tree(latex: str) -> Element:
    """The LaTeX as a tree of MathML elements."""
    named = re.compile(r"&(?!lt;|gt;|amp;)\w+;")
    return fromstring(named.sub(lambda entity: unescape(entity[0]), markup.mathml(latex, True)))


def displayed(math: Element, width: int) -> list[str]:
    """A displayed formula's lines. It breaks before a sign, and aligned rows stay aligned."""
    rows = list(math[0]) if len(math) == 1 and math[0].tag == "mtable" else []
    if not rows or any(len(row) != 2 for row in rows):
        return wrap(terms_of(math), width)
    lefts = [_box(row[0]) for row in rows]
    margin = max(left.width for left in lefts)
    lines: list[str] = []
    tall = False
    for left, row in zip(lefts, rows, strict=True):
        terms = [padded_to(left, margin, right=True), *terms_of(row[1])]
        wrapped = wrap(terms, width, hang=min(margin + 2, width // 3))
        was_tall, tall = tall, any(term.flat is None for term in terms)
        lines += ["", *wrapped] if lines and (tall or was_tall) else wrapped
    return lines


def terms_of(row: Element) -> list[Box]:
    """A row's content, divided where a line may break."""
    if _is_tall_fence(row):
        inner = Element("mrow")
        inner.extend(row[1:-1])
        return [fenced(_box(inner), _box(row[0]).lines[0], _box(row[-1]).lines[0])]
    terms: list[list[Box]] = [[]]
    operand = row.tag == "mtd" and "padding-left: 0" in row.get("style", "")
    for index, node in enumerate(row):
        box = _box(node)
        sign = box.flat if node.tag == "mo" else None
        spaced = index > 0 and (row[index - 1].tag == "mspace" or row[index - 1].text == ",")
        if sign in _RELATIONS or (sign in _OPERATIONS and operand and node.get("lspace") != "0"):
            terms.append([text_box(f" {sign} ")])
        elif sign in (",", ";", ":"):
            terms[-1].append(text_box(f"{sign} "))
        elif sign and (sign == _APPLY or sign.isalpha()):  # a function, or the end of its name
            name = "" if sign == _APPLY else f" {sign}" if operand and not spaced else sign
            bracketed = index + 1 < len(row) and "".join(row[index + 1].itertext())[:1] == "("
            terms[-1].append(text_box(name if bracketed else f"{name} "))
        elif node.tag == "mspace" and box.width > 1:
            terms[-1].append(box)
            terms.append([])
        elif node.tag == "mspace" or (node.tag == "mtext" and box.flat == " "):
            terms[-1] += [] if spaced else [box]
        elif node.tag == "mfrac" and _is_factor(row, index):
            terms[-1].append(in_brackets(box))
        elif node.tag == "msqrt" and index + 1 < len(row) and row[index + 1].tag != "mo":
            terms[-1] += [box, text_box(" ")]
        else:
            terms[-1].append(box)
        if node.tag != "mspace" and (box.flat or "?").strip():
            operand = sign is None or sign not in _RELATIONS | _OPERATIONS | set("([{⟨,;")
            operand = operand and not (sign or "").isalpha()
    return [beside(term) for term in terms if term]


def _is_tall_fence(row: Element) -> bool:
    ends = [row[0], row[-1]] if len(row) > 2 else []
    stretches = [end.tag == "mo" and end.get("stretchy") != "false" for end in ends]
    tall = any(len(table) > 1 for table in row.iter("mtable"))
    return tall and stretches == [True, True] and any(end.text in TALL for end in ends)


def _is_factor(row: Element, index: int) -> bool:
    """Whether a fraction needs brackets, since its slash would seem to take in a neighbor."""
    before = row[index - 1] if index else None
    after = next((node for node in row[index + 1 :] if node.tag != "mspace"), None)
    if before is not None and (before.text in ("/", "÷") or before.tag in ("mn", "mfrac")):
        return True
    if after is None or after.tag == "mtext" or after.text == ".":
        return False
    return after.tag != "mo" or after.text in ("(", "[", "‖", "/") or str(after.text).isalpha()


def _box(node: Element) -> Box:
    if node.tag in ("mi", "mn", "mo", "mtext"):
        return text_box("".join(node.itertext()).translate(_PLAIN))
    if node.tag == "mspace":
        ems = float(re.sub("[a-z]+", "", node.get("width", "0")) or 0)
        return text_box(" " * (3 if ems >= 1 else ems > 0))
    if node.tag == "mtable":
        return _table(node)
    if node.tag == "mfrac":
        top, bottom = map(_box, node)
        if node.get("linethickness", "").startswith("0"):
            return grid_of([[top], [bottom]], 0)
        sign = "-" if top.flat and top.flat[0] == "-" and _ATOM.fullmatch(top.flat[1:]) else ""
        return beside([top if sign else _atom(top), text_box("/"), _atom(bottom)])
    if node.tag == "msqrt":
        return beside([text_box("√"), _atom(beside(terms_of(node)))])
    if node.tag == "mroot":
        return beside([_script(node[1], _RAISED, ""), text_box("√"), _atom(_box(node[0]))])
    if node.tag == "mover" and (accent := _ACCENTS.get(node[1].text or "")):
        return beside([_box(node[0]), text_box(accent)])
    if node.tag in ("msub", "msup", "msubsup", "munder", "mover", "munderover"):
        base = in_brackets(_box(node[0])) if node[0].tag == "mfrac" else _box(node[0])
        if node.tag not in ("msup", "mover"):
            base = beside([base, _script(node[1], _LOWERED, "_")])
        if node.tag not in ("msub", "munder"):
            raised = beside([Box(base.lines), _script(node[-1], _RAISED, "^")])
            base = Box(raised.lines, base.axis)
        return beside([base, text_box(" ")]) if node[0].text in ("∑", "∏") else base
    return text_box("") if node.tag == "mphantom" else beside(terms_of(node))


def _script(node: Element, small: dict[str, str], sign: str) -> Box:
    box = _box(node)
    tight = (box.flat or "?").replace(" ", "")
    if set(tight) <= small.keys():
        return text_box("".join(small[character] for character in tight))
    return beside([text_box(sign), _atom(box)])


def _table(node: Element) -> Box:
    cells = [[_box(cell) for cell in row] for row in node]
    styles = [cell.get("style", "") for cell in max(node, key=len, default=[])]
    for row in cells:
        for column, style in enumerate(styles[: len(row)]):
            if "border-right" in style:
                row[column] = beside([row[column], text_box("  │")])
    aligned = any("padding-left: 0" in style for style in styles)
    return grid_of(cells, 0 if aligned else 2, ["align: left" in style for style in styles])


def _atom(box: Box) -> Box:
    return box if box.flat and _ATOM.fullmatch(box.flat) else in_brackets(box)
