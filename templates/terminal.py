"""Markdown as plain text for a terminal, with its mathematics laid out in rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from typing import TYPE_CHECKING
from unicodedata import combining
from xml.etree.ElementTree import Element, fromstring

from templates import markup

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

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
_TALL = {
    "[": "⎡⎢⎣",
    "]": "⎤⎥⎦",
    "(": "⎛⎜⎝",
    ")": "⎞⎟⎠",
    "{": "⎧⎪⎩",
    "}": "⎫⎪⎭",
    "|": "│││",
    "‖": "‖‖‖",
}
_PLAIN = str.maketrans({"−": "-", "\xa0": " ", "⋅": "·", "\u2062": None, "\u2063": None})
_RELATIONS, _OPERATIONS = set("=≈≠<>≤≥∈∉⊂⊆→←↔⇒⇔⟹⟺∼≡⊥∣≔"), set("+-±∓×·÷∪∩")
_ATOM = re.compile(
    r"√?(?:[0-9.]+(?: [0-9]{3})*|[^\W\d][\u0300-\u036f]?|‖[^‖]*‖|\([^()]*\))[⁰¹²³⁴-⁹₀-₉ᵢⱼ]*"
)
_APPLY = "\u2061"


@dataclass(frozen=True, slots=True)
class _Box:
    """Lines of one width. The one at `axis` is level with the text beside the box."""

    lines: tuple[str, ...]
    axis: int = 0

    @property
    def width(self) -> int:
        return _width(self.lines[0])

    @property
    def flat(self) -> str | None:
        return self.lines[0] if len(self.lines) == 1 else None


def text(markdown: str, width: int = 80) -> str:
    from markdown_it.tree import SyntaxTreeNode

    prose, pieces = markup.cut(markdown)
    tree = SyntaxTreeNode(markup.parser().parse(markup.numbered(prose)))
    lines = "\n".join(line.rstrip() for line in _blocks(tree, pieces, width))
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", lines)


def _blocks(parent: "SyntaxTreeNode", pieces: list[re.Match[str]], width: int) -> list[str]:
    lines: list[str] = []
    for number, node in enumerate(
        parent.children, int(parent.attrs.get("start", 1)) if parent.type == "ordered_list" else 1
    ):
        if lines and node.type != "list_item":
            lines.append("")
        if node.type in ("paragraph", "heading"):
            lines += _paragraph(_prose(node), pieces, width)
        elif node.type == "fence":
            lines += [f"    {line}" for line in node.content.splitlines()]
        elif node.type == "table":
            rows = [row.children for section in node.children for row in section.children]
            lines += _tabulated([[_prose(cell) for cell in row] for row in rows], pieces, width)
        elif node.type in ("list_item", "blockquote"):
            bullet = f"{number}. " if parent.type == "ordered_list" else "- "
            lead = bullet if node.type == "list_item" else "  "
            first, *rest = _blocks(node, pieces, width - len(lead)) or [""]
            lines += [lead + first, *_indented(rest, " " * len(lead))]
        else:
            lines += ["─" * width] if node.type == "hr" else _blocks(node, pieces, width)
    return lines


def _tabulated(rows: list[list[str]], pieces: list[re.Match[str]], width: int) -> list[str]:
    """Too wide a table becomes a list of its rows, with each cell beside its heading."""
    grid = _grid([[_beside(_words(cell, pieces)) for cell in row] for row in rows], 3)
    if grid.width + 4 <= width or len(rows) == 1:
        return _indented(grid.lines, "    ")
    lines = []
    for row in rows[1:]:
        lines.append("")
        for heading, cell in zip(rows[0], row, strict=True):
            lines += _paragraph(f"{heading}: {cell}" if heading else cell, pieces, width - 4)
    return _indented(lines[1:], "    ")


def _prose(node: "SyntaxTreeNode") -> str:
    if node.type.endswith("break"):
        return " "
    inner = "".join(map(_prose, node.children))
    if node.type == "link" and node.attrs["href"] != inner:
        return f"{inner} ({node.attrs['href']})"
    return node.content if node.type in ("text", "code_inline") else inner


def _paragraph(prose: str, pieces: list[re.Match[str]], width: int) -> list[str]:
    groups: list[list[str]] = []
    for index, run in enumerate(re.split(f"{markup.DISPLAY}([0-9]+).", prose)):
        if index % 2:
            rows = _displayed(_tree(pieces[int(run)]["display"]), width - 4)
            groups.append(_indented(rows, "    "))
        elif run.strip():
            groups.append(_wrapped(_words(run.strip(), pieces, width), width))
    return [line for group in groups for line in ["", *group]][1:]


def _words(prose: str, pieces: list[re.Match[str]], width: int = 1000) -> Iterator[_Box]:
    """The stretches that a line's end may not break, each with the space that follows it."""

    def described(slot: re.Match[str]) -> str:
        piece = pieces[int(slot[2])]
        return f"[Figure: {markup.description(piece)}]" if slot[1] == markup.FIGURE else slot[0]

    for word in re.findall(r"\S+ ?", markup.SLOT.sub(described, prose)):
        first, *rest = markup.SLOT.split(word)
        boxes = [_line(first)]
        for number, after in zip(rest[1::3], rest[2::3], strict=True):
            piece = pieces[int(number)]
            boxes += _terms(_tree(piece["inline"] or piece["display"]))
            boxes[-1] = _beside([boxes[-1], _line(after)])
        whole = _beside(boxes)
        yield from [whole] if whole.width <= width else boxes


def _displayed(math: Element, width: int) -> list[str]:
    """Too wide a formula is broken before a sign, and aligned rows stay aligned."""
    rows = list(math[0]) if len(math) == 1 and math[0].tag == "mtable" else []
    if not rows or any(len(row) != 2 for row in rows):
        return _wrapped(_terms(math), width)
    lefts = [_box(row[0]) for row in rows]
    margin = max(left.width for left in lefts)
    lines: list[str] = []
    tall = False
    for left, row in zip(lefts, rows, strict=True):
        terms = [_padded(left, margin, 1), *_terms(row[1])]
        wrapped = _wrapped(terms, width, hang=min(margin + 2, width // 3))
        was_tall, tall = tall, any(term.flat is None for term in terms)
        lines += ["", *wrapped] if lines and (tall or was_tall) else wrapped
    return lines


def _wrapped(boxes: Iterable[_Box], width: int, hang: int = 0) -> list[str]:
    rows: list[list[_Box]] = [[]]
    used = 0
    for box in boxes:
        if used > hang and used + max(_width(line.rstrip()) for line in box.lines) > width:
            rows.append([_line(" " * hang)])
            used = hang
        rows[-1].append(box)
        used += box.width
    lines: list[str] = []
    tall = False
    for joined in map(_beside, rows):
        was_tall, tall = tall, joined.flat is None
        lines += ["", *joined.lines] if lines and (tall or was_tall) else joined.lines
    return lines


def _tree(latex: str) -> Element:
    named = re.compile(r"&(?!lt;|gt;|amp;)\w+;")
    return fromstring(named.sub(lambda entity: unescape(entity[0]), markup.mathml(latex, True)))


def _terms(row: Element) -> list[_Box]:
    """A row's content, divided where a line may break."""
    if _is_tall_fence(row):
        inner = Element("mrow")
        inner.extend(row[1:-1])
        return [_fenced(_box(inner), _box(row[0]).lines[0], _box(row[-1]).lines[0])]
    terms: list[list[_Box]] = [[]]
    operand = row.tag == "mtd" and "padding-left: 0" in row.get("style", "")
    for index, node in enumerate(row):
        box = _box(node)
        sign = box.flat if node.tag == "mo" else None
        spaced = index > 0 and (row[index - 1].tag == "mspace" or row[index - 1].text == ",")
        if sign in _RELATIONS or (sign in _OPERATIONS and operand and node.get("lspace") != "0"):
            terms.append([_line(f" {sign} ")])
        elif sign in (",", ";", ":"):
            terms[-1].append(_line(f"{sign} "))
        elif sign and (sign == _APPLY or sign.isalpha()):  # a function, or the end of its name
            name = "" if sign == _APPLY else f" {sign}" if operand and not spaced else sign
            bracketed = index + 1 < len(row) and "".join(row[index + 1].itertext())[:1] == "("
            terms[-1].append(_line(name if bracketed else f"{name} "))
        elif node.tag == "mspace" and box.width > 1:
            terms[-1].append(box)
            terms.append([])
        elif node.tag == "mspace" or (node.tag == "mtext" and box.flat == " "):
            terms[-1] += [] if spaced else [box]
        elif node.tag == "mfrac" and _is_factor(row, index):
            terms[-1].append(_bracketed(box))
        elif node.tag == "msqrt" and index + 1 < len(row) and row[index + 1].tag != "mo":
            terms[-1] += [box, _line(" ")]
        else:
            terms[-1].append(box)
        if node.tag != "mspace":
            operand = sign is None or sign not in _RELATIONS | _OPERATIONS | set("([{⟨,;")
            operand = operand and not (sign or "").isalpha()
    return [_beside(term) for term in terms if term]


def _is_tall_fence(row: Element) -> bool:
    ends = [row[0], row[-1]] if len(row) > 2 else []
    stretches = [end.tag == "mo" and end.get("stretchy") != "false" for end in ends]
    tall = any(len(table) > 1 for table in row.iter("mtable"))
    return tall and stretches == [True, True] and any(end.text in _TALL for end in ends)


def _is_factor(row: Element, index: int) -> bool:
    """Would a slash here seem to take in what stands beside it?"""
    before = row[index - 1] if index else None
    after = next((node for node in row[index + 1 :] if node.tag != "mspace"), None)
    if before is not None and (before.text in ("/", "÷") or before.tag in ("mn", "mfrac")):
        return True
    if after is None or after.tag == "mtext":
        return False
    return after.tag != "mo" or after.text in ("(", "[", "‖", "/") or str(after.text).isalpha()


def _box(node: Element) -> _Box:
    if node.tag in ("mi", "mn", "mo", "mtext"):
        return _line("".join(node.itertext()).translate(_PLAIN))
    if node.tag == "mspace":
        ems = float(re.sub("[a-z]+", "", node.get("width", "0")) or 0)
        return _line(" " * (3 if ems >= 1 else ems > 0))
    if node.tag == "mtable":
        return _table(node)
    if node.tag == "mfrac":
        top, bottom = map(_box, node)
        if node.get("linethickness", "").startswith("0"):
            return _grid([[top], [bottom]], 0)
        sign = "-" if top.flat and top.flat[0] == "-" and _ATOM.fullmatch(top.flat[1:]) else ""
        return _beside([top if sign else _atom(top), _line("/"), _atom(bottom)])
    if node.tag == "msqrt":
        return _beside([_line("√"), _atom(_beside(_terms(node)))])
    if node.tag == "mroot":
        return _beside([_script(node[1], _RAISED, ""), _line("√"), _atom(_box(node[0]))])
    if node.tag == "mover" and (accent := _ACCENTS.get(node[1].text or "")):
        return _beside([_box(node[0]), _line(accent)])
    if node.tag in ("msub", "msup", "msubsup", "munder", "mover", "munderover"):
        base = _bracketed(_box(node[0])) if node[0].tag == "mfrac" else _box(node[0])
        if node.tag not in ("msup", "mover"):
            base = _beside([base, _script(node[1], _LOWERED, "_")])
        if node.tag not in ("msub", "munder"):
            raised = _beside([_Box(base.lines), _script(node[-1], _RAISED, "^")])
            base = _Box(raised.lines, base.axis)
        return _beside([base, _line(" ")]) if node[0].text in ("∑", "∏") else base
    return _line("") if node.tag == "mphantom" else _beside(_terms(node))


def _script(node: Element, small: dict[str, str], sign: str) -> _Box:
    box = _box(node)
    tight = (box.flat or "?").replace(" ", "")
    if set(tight) <= small.keys():
        return _line("".join(small[character] for character in tight))
    return _beside([_line(sign), _atom(box)])


def _table(node: Element) -> _Box:
    cells = [[_box(cell) for cell in row] for row in node]
    styles = [cell.get("style", "") for cell in max(node, key=len, default=[])]
    for row in cells:
        for column, style in enumerate(styles[: len(row)]):
            if "border-right" in style:
                row[column] = _beside([row[column], _line("  │")])
    aligned = any("padding-left: 0" in style for style in styles)
    return _grid(cells, 0 if aligned else 2, ["align: left" in style for style in styles])


def _grid(cells: list[list[_Box]], gap: int, left: Sequence[bool] = ()) -> _Box:
    columns = range(max(map(len, cells), default=0))
    cells = [row + [_line("")] * (len(columns) - len(row)) for row in cells]
    widths = [max(row[column].width for row in cells) for column in columns]
    lines: list[str] = []
    for row in cells:
        padded = [_padded(row[c], widths[c], 0 if left and left[c] else 1) for c in columns]
        lines += _beside([box for cell in padded for box in (_line(" " * gap), cell)][1:]).lines
    return _Box(tuple(lines or [""]), max(len(lines) - 1, 0) // 2)


def _fenced(box: _Box, opening: str, closing: str) -> _Box:
    def side(bracket: str) -> _Box:
        top, middle, bottom = list(_TALL.get(bracket, "")) or [bracket] * 3
        return _Box((top, *[middle] * (len(box.lines) - 2), bottom), box.axis)

    return _beside([side(opening), _line(" "), box, _line(" "), side(closing)])


def _bracketed(box: _Box) -> _Box:
    return _fenced(box, "(", ")") if box.flat is None else _line(f"({box.flat})")


def _atom(box: _Box) -> _Box:
    return box if box.flat and _ATOM.fullmatch(box.flat) else _bracketed(box)


def _beside(boxes: Iterable[_Box]) -> _Box:
    boxes = list(boxes) or [_line("")]
    above = max(box.axis for box in boxes)
    below = max(len(box.lines) - box.axis for box in boxes)
    columns = []
    for box in boxes:
        blank = [" " * box.width]
        under = below - len(box.lines) + box.axis
        columns.append([*blank * (above - box.axis), *box.lines, *blank * under])
    return _Box(tuple(map("".join, zip(*columns, strict=True))), above)


def _padded(box: _Box, width: int, right: int) -> _Box:
    space = _line(" " * (width - box.width))
    return _beside([space, box] if right else [box, space])


def _line(characters: str) -> _Box:
    return _Box((characters,))


def _indented(lines: Iterable[str], margin: str) -> list[str]:
    return [margin + line for line in lines]


def _width(line: str) -> int:
    return sum(not combining(character) for character in line)
