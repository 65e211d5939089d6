"""A tree as rows of entries, with a factor or a transpose applied. Other work is refused."""

from __future__ import annotations

from dataclasses import dataclass

from exercises.answers.notation import arithmetic, limits
from exercises.answers.notation.arithmetic import Value
from exercises.answers.notation.complaints import WORK_IT_OUT
from exercises.answers.notation.evaluating import evaluate
from exercises.answers.notation.tokens import FUNCTIONS
from exercises.answers.notation.tree import Node, fraction
from exercises.answers.unreadable import Unreadable


@dataclass(slots=True)
class Entry:
    value: Value
    node: Node
    decimal: bool  # it has a decimal point somewhere
    typed: tuple[Node, ...] = ()  # what it was worked out from, if not typed as `node`

    @property
    def may_be_rounded(self) -> bool:
        """`0.333` and `173` may be; `1/3` and `sqrt(3)` are meant exactly."""
        return self.decimal or is_numeral(self.node)

    @property
    def is_scientific(self) -> bool:
        """Whether it has a power of ten, so that its figures alone say how it was rounded."""
        return any(
            (each.operation == "number" and "e" in each.text.lower())
            or (each.operation == "power" and each.operands[0].text == "10")
            for each in self.node.walk()
        )


@dataclass(slots=True)
class Grid:
    lines: list[list[Entry]]  # rows, which may differ in length
    standing: int = 0  # how many of the lines were typed as columns instead

    @property
    def entries(self) -> list[Entry]:
        return [entry for line in self.lines for entry in line]

    @property
    def is_vector(self) -> bool:
        return len(self.lines) == 1 or all(len(line) == 1 for line in self.lines)

    def even_lines(self) -> list[list[Entry]]:
        lengths = [len(line) for line in self.lines]
        if 0 in lengths:
            raise Unreadable("A pair of brackets is empty. Put the entries inside, as in [1, 2].")
        for place, length in enumerate(lengths, 1):
            if length != lengths[0]:
                raise Unreadable(
                    f"Row 1 has {lengths[0]} entries and row {place} has {length}. Give each row "
                    "the same number, as in [1 -2; 3 4]. With a space after it, - subtracts."
                )
        return self.lines

    def rows(self) -> list[list[Entry]]:
        if 0 < self.standing < len(self.lines):
            raise Unreadable(f"This is a row beside a column, or their product. {WORK_IT_OUT}")
        return transposed(self.even_lines()) if self.standing else self.even_lines()


def arrange(node: Node) -> Grid:
    """One number is a grid with one entry."""
    arranged = _arrange(node)
    grid = arranged if isinstance(arranged, Grid) else Grid([[arranged]])
    limits.within(sum(map(len, grid.lines)), limits.ENTRIES, "entries")
    return grid


def _entry(node: Node) -> Entry:
    return Entry(evaluate(node), node, node.has_decimals)


def _arrange(node: Node) -> Entry | Grid:
    operation = node.operation
    if operation == "list":
        return _listed([[_arrange(each) for each in row.operands] for row in node.operands])
    if not node.has_lists:
        return _entry(node)
    operands = [_arrange(each) for each in node.operands]
    first = operands[0]
    if operation == "sum" and len(operands) == 1:
        return first
    if operation == "either":
        evaluate(node)  # says why not
    if isinstance(first, Grid) and (operation == "transpose" or node.text == "transpose"):
        return Grid(transposed(first.rows()))
    if isinstance(first, Grid) and operation == "call" and node.text not in FUNCTIONS:
        return _built(node, first)
    grids = [each for each in operands if isinstance(each, Grid)]
    longer = [grid for grid in grids if len(grid.entries) != 1]
    if grids and len(longer) <= 1:
        grid = (longer or grids)[0]
        if operation in ("negative", "product") or (operation == "quotient" and grid is first):
            return _scaled(node, operands, grid)
    if longer:
        work = {"sum": "A sum of", "product": "A product of"}.get(operation, "This operation on")
        raise Unreadable(f"{work} vectors or matrices is not worked out for you. {WORK_IT_OUT}")
    # Square brackets around one value were only grouping it.
    return _entry(Node(operation, *(_only(each).node for each in operands), text=node.text))


def _listed(rows: list[list[Entry | Grid]]) -> Grid:
    items = [item for row in rows for item in row]
    if not any(isinstance(item, Grid) for item in items):
        return Grid(rows or [[]])  # type: ignore[arg-type]
    grids = [item if isinstance(item, Grid) else Grid([[item]]) for item in items]
    if len(grids) == 1:
        return grids[0]
    if len(rows) > 1 and all(len(grid.entries) == 1 for grid in grids):
        return Grid([list(map(_only, row)) for row in rows])
    if not all(grid.is_vector for grid in grids):
        raise Unreadable(f"There are several matrices here, or their product. {WORK_IT_OUT}")
    return Grid([grid.entries for grid in grids], sum(len(grid.lines) > 1 for grid in grids))


def _built(call: Node, grid: Grid) -> Grid:
    """What sympy's, Python's and R's constructors make of their arguments."""
    function, argument = call.text, call.operands[0].bare
    if function in ("rational", "fraction"):
        raise Unreadable("Type a fraction with a slash, as in 1/3.")
    if function == "cbind":
        return Grid(grid.lines, len(grid.lines))
    if function == "matrix" and len(argument.operands) == 1 and len(grid.lines) == 1:
        flat = not any(each.has_lists for each in argument.operands[0].operands)
        return Grid(transposed(grid.rows())) if flat else grid
    return grid


def _scaled(node: Node, operands: list[Entry | Grid], grid: Grid) -> Grid:
    def scale(entry: Entry) -> Entry:
        entries = [entry if each is grid else _only(each) for each in operands]
        made = Node(node.operation, *(each.node for each in entries))
        typed = tuple(source for each in entries for source in each.typed or [each.node])
        if node.operation == "negative":
            return Entry(-entry.value, made, entry.decimal, typed)
        operate = arithmetic.multiply if node.operation == "product" else arithmetic.divide
        value = operate(entries[0].value, entries[1].value)
        decimal = any(each.decimal for each in entries)
        if arithmetic.is_rational(value) and not decimal:
            made = Node("sum", fraction(value.numerator, value.denominator))
        return Entry(value, made, decimal, typed)

    return Grid([list(map(scale, line)) for line in grid.lines], grid.standing)


def _only(item: Entry | Grid) -> Entry:
    return item if isinstance(item, Entry) else item.entries[0]


def transposed(rows: list[list[Entry]]) -> list[list[Entry]]:
    return [list(column) for column in zip(*rows, strict=True)]


def is_numeral(node: Node) -> bool:
    """Digits, perhaps with a sign, %, a power of ten, or an imaginary part of the same form."""
    operands = node.operands
    match node.operation:
        case "number":
            return True
        case "name":
            return node.text == "i"
        case "negative" | "percent":
            return is_numeral(operands[0])
        case "power":
            return operands[0].text == "10" and operands[1].bare.unsigned.text.isdigit()
        case "product":
            scale = operands[1].operation == "power" or operands[1].text == "i"
            return scale and all(map(is_numeral, operands))
        case "sum":
            imaginary = any(each.text == "i" for each in node.walk())
            return (imaginary or len(operands) == 1) and all(map(is_numeral, operands))
    return False
