"""Markdown as plain text for a terminal, with its mathematics laid out in rows."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from templates import markup
from templates.terminal.boxes import (
    Box,
    beside,
    grid_of,
    indented,
    text_box,
    wrap,
)
from templates.terminal.formulas import displayed, mathml_tree, terms_of

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


def text(markdown: str, width: int = 80) -> str:
    """The Markdown as plain text, wrapped to the width."""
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
            lines += [lead + first, *indented(rest, " " * len(lead))]
        else:
            lines += ["─" * width] if node.type == "hr" else _blocks(node, pieces, width)
    return lines


def _tabulated(rows: list[list[str]], pieces: list[re.Match[str]], width: int) -> list[str]:
    """A table's lines. Too wide a table becomes a list of rows, each cell beside its heading."""
    grid = grid_of([[beside(_words(cell, pieces)) for cell in row] for row in rows], 3)
    if grid.width + 4 <= width or len(rows) == 1:
        return indented(grid.lines, "    ")
    lines = []
    for row in rows[1:]:
        lines.append("")
        for heading, cell in zip(rows[0], row, strict=True):
            lines += _paragraph(f"{heading}: {cell}" if heading else cell, pieces, width - 4)
    return indented(lines[1:], "    ")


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
            rows = displayed(mathml_tree(pieces[int(run)]["display"]), width - 4)
            groups.append(indented(rows, "    "))
        elif run.strip():
            groups.append(wrap(_words(run.strip(), pieces, width), width))
    return [line for group in groups for line in ["", *group]][1:]


def _words(prose: str, pieces: list[re.Match[str]], width: int = 1000) -> Iterator[Box]:
    """The stretches that a line's end may not break, each with the space that follows it."""

    def described(slot: re.Match[str]) -> str:
        piece = pieces[int(slot[2])]
        return f"[Figure: {markup.description(piece)}]" if slot[1] == markup.FIGURE else slot[0]

    for word in re.findall(r"\S+ ?", markup.SLOT.sub(described, prose)):
        first, *rest = markup.SLOT.split(word)
        boxes = [text_box(first)]
        for number, after in zip(rest[1::3], rest[2::3], strict=True):
            piece = pieces[int(number)]
            boxes += terms_of(mathml_tree(piece["inline"] or piece["display"]))
            boxes[-1] = beside([boxes[-1], text_box(after)])
        whole = beside(boxes)
        yield from [whole] if whole.width <= width else boxes
