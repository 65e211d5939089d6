"""Tokens to a tree, by recursive descent. Lists are read here, and a sum in `formulas`.

list     = row {(";" | new line) row}
row      = entry {("," | "&" | space) entry}
entry    = sum
"""

from exercises.answers.notation import complaints, limits
from exercises.answers.notation.cleaning import without_stop
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.formulas import FormulaParser
from exercises.answers.notation.programs import without_dressing
from exercises.answers.notation.spacing import (
    Spacing,
    spacing_of,
)
from exercises.answers.notation.tokens import CLOSERS, complaint, tokenize
from exercises.answers.notation.tree import Node
from exercises.answers.unreadable import Unreadable


def parse(text: str, grammar: Grammar) -> Node:
    """The tree of cleaned text."""
    text = without_stop(without_dressing(text))
    return _Parser(text, tokenize(text, grammar.letters), grammar).whole()


class _Parser(FormulaParser):
    def whole(self) -> Node:
        rows = self._rows("end", self._grammar.spacing)
        if not rows:
            raise Unreadable("There is no value here. Type the answer itself, such as 5 or [1, 2].")
        return _alone(rows) or Node("list", *rows)

    def _rows(self, closer: str, spacing: Spacing) -> list[Node]:
        outer, self._spacing = self._spacing, spacing_of(self._tokens, self._at, spacing)
        rows: list[Node] = []
        while True:
            self._skip_lines()
            if rows and self._next.kind == ";":
                self._take()
                self._skip_lines()
            if self._next.kind in (closer, "end"):
                self._spacing = outer
                return rows
            rows.append(self._row(closer))

    def _row(self, closer: str) -> Node:
        entries = [self._entry()]
        while True:
            if closer == "⟧":
                self._skip_lines()
            token = self._next
            if token.kind in (closer, "end", ";", "\n"):
                return Node("row", *entries)
            if token.kind in (",", "&"):
                self._take()
                self._skip_lines()
                if self._next.text == "and":
                    token = self._take()
                if self._next.kind not in (closer, ";") or token.text == "and":
                    entries.append(self._entry())
            elif self._parted(entries[-1]) or (entries[-1].has_lists and token.kind in CLOSERS):
                self._refuse_mixed_number(entries[-1])
                entry = self._entry()
                if closer == "end" and entry.has_lists and _is_factor(entries[-1]):
                    entry = Node("product", entries.pop(), entry)  # 1/13 [5 12]
                entries.append(entry)
            else:
                previous = self._tokens[self._at - 1]
                raise self._complaint(complaints.left_over(token, previous, self._peek()))

    def _entry(self) -> Node:
        self._entries += 1
        limits.within(self._entries, 3 * limits.ENTRIES, "entries and brackets")
        return self._sum()

    def _bracketed(self, spacing: Spacing | None = None) -> Node:
        opener, in_cell = self._take(), self._spacing is Spacing.JOINS
        in_formula = self._grammar.letters and self._grammar.spacing is Spacing.JOINS
        if opener.kind == "⟦" or (in_cell and opener.kind == "{") or in_formula:
            spacing = Spacing.JOINS
        elif spacing is None:
            arithmetic = opener.kind == "(" and (self._nesting > 1 or not self._grammar.ordered)
            spacing = Spacing.PARTS_NUMERALS if arithmetic else self._grammar.spacing
        rows = self._rows(closer := CLOSERS[opener.kind], spacing)
        if self._take().kind != closer:
            missing = r"\end{…}" if closer == "⟧" else closer
            raise complaint(self._text, opener, f"this bracket is never closed. Add {missing}")
        alone = _alone(rows)
        groups = opener.kind == "(" or (
            (in_cell or spacing is Spacing.JOINS) and opener.kind != "⟦"
        )
        return Node("sum", alone) if alone and groups else Node("list", *rows)

    def _refuse_mixed_number(self, left: Node) -> None:
        """`[2 3/4]` has two entries, but `[2 3/4, 1]` may have two or three."""
        whole, top = left.unsigned.text, self._next.text
        in_doubt = self._spacing is Spacing.PARTS_NUMERALS and "\t" not in self._next.gap
        if in_doubt and whole.isdigit() and top.isdigit() and self._peek().kind == "/":
            raise self._complaint(complaints.MIXED_NUMBER)


def _alone(rows: list[Node]) -> Node | None:
    return rows[0].operands[0] if len(rows) == 1 and len(rows[0].operands) == 1 else None


def _is_factor(node: Node) -> bool:
    return not node.has_lists and (node.operation != "sum" or len(node.operands) == 1)
