"""From the statements that solve a system to the value of each unknown, in order."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from exercises.answers import rounding
from exercises.answers.notation import limits
from exercises.answers.notation.linear import (
    components,
    letters_of,
    parse_with_letters,
    substituted,
    terms,
)
from exercises.answers.notation.tree import Node
from exercises.answers.prose.names import NAME, names_listed
from exercises.answers.prose.statements import Step, steps_in
from exercises.answers.unreadable import Unreadable

_USUAL_ORDERS = ("xyzw", "uvw", "abcdfgh")
_SPACED_NUMBERS = re.compile(r"(?:\[1\] )?([-\d\s./]+)")  # as R prints them too
_EXAMPLE = "as in (1, 2, 0) + t(3, 0, 1), or x1 = 1 + 3t, x2 = 2, x3 = t"


@dataclass
class GeneralSolution:
    """Each unknown as a tree in the parameters, or None if there is said to be no solution."""

    values: list[Node] | None
    names: Sequence[str] = ()  # of the unknowns, if they were named
    set_aside: str = ""


def general_solution(text: str, defined: Sequence[str]) -> GeneralSolution:
    """What cleaned text says, or raise `Unreadable`. `defined` are the question's unknowns."""
    steps = steps_in(text)
    aside = [each for step in steps for each in step.aside]
    final = [place for place, step in enumerate(steps) if step.chains or step.says_none]
    if not final and not any(step.free for step in steps):
        raise Unreadable(f"Give the solutions themselves, {_EXAMPLE}.")
    last = final[-1] if final else 0
    said = _Said([_spelled(name) for name in defined])
    for step in steps[:last]:
        aside += said.take_working(step)
    if steps[last].says_none:
        aside += _reasons(steps[last])
        return GeneralSolution(None, (), _joined(aside))
    said.take(steps[last])
    said.free += [_spelled(name) for step in steps for name in step.free]
    solution = said.vector_form() if said.vector else said.by_unknown()
    limits.within(len(solution.values or ()), limits.UNKNOWNS, "unknowns")
    solution.set_aside = _joined(aside)
    return solution


@dataclass
class _Said:
    """What has been said so far: a vector, or values for names."""

    defined: list[str]
    vector: list[Node] = field(default_factory=list)
    values: dict[str, Node] = field(default_factory=dict)
    free: list[str] = field(default_factory=list)

    def take_working(self, step: Step) -> list[str]:
        """Keep the values that an earlier step gives to names. Returns the rest, as text."""
        unused = []
        for chain in step.chains:
            before = dict(self.values)
            with suppress(Unreadable):
                self.take(Step([chain]))
            if self.values == before:
                unused.append(" = ".join(chain))
            self.vector = []
        return unused

    def take(self, step: Step) -> None:
        named: set[str] = set()
        for chain in step.chains:
            labels, value = _labels_and_value(chain)
            if len(value) > 1 or len(chain) == 1:
                if self.vector:
                    raise Unreadable(f"There are two answers here. Type one, {_EXAMPLE}.")
                self.vector = self._in_order(value, chain)
            elif not labels:
                raise Unreadable(
                    f"“{chain[0][:30]}” is not one unknown. Solve for each, {_EXAMPLE}."
                )
            elif named.intersection(labels) or (self.vector and not _name(value[0])):
                raise Unreadable(f"{labels[0]} is given twice. Give each unknown once.")
            else:
                named.update(labels)
                self.values |= dict.fromkeys(labels, value[0])

    def vector_form(self) -> GeneralSolution:
        for letter in sorted(set().union(*map(letters_of, self.vector))):
            if letter in self.values and not _name(self.values[letter]):
                raise Unreadable(f"{letter} is given a value. Put that in its place.")
        return GeneralSolution([self._renamed(each) for each in self.vector])

    def by_unknown(self) -> GeneralSolution:
        used = set().union(*map(letters_of, self.values.values()))
        mentioned = {*self.values, *self.free, *used}
        unknowns = self._unknowns(mentioned)
        for label in [each for each in self.values if each not in unknowns]:
            if (unknown := _name(self.values.pop(label))) not in unknowns or unknown in self.values:
                raise Unreadable(f"{label} is not an unknown here, so give it no value.")
            self.values[unknown] = Node("name", text=label)  # t = x3 is x3 = t
        for name in unknowns:
            if name not in mentioned:
                raise Unreadable(f"{name} is missing. Give its value, or say that it is free.")
        given = {name: value for name, value in self.values.items() if _name(value) != name}
        for name, value in given.items():
            if name in self.free and not _is_parameter(value, unknowns):
                raise Unreadable(f"{name} is said to be free, and is given a value. Keep one.")
            # Or the system's own equations, rearranged, would pass for its solution.
            for other in sorted(letters_of(value) & given.keys()):
                if not _is_parameter(given[other], unknowns):
                    raise Unreadable(
                        f"{name} is in terms of {other}, which is not free. Substitute."
                    )
        values = [given.get(name, Node("name", text=name)) for name in unknowns]
        return GeneralSolution([substituted(value, given) for value in values], unknowns)

    def _renamed(self, value: Node) -> Node:
        """The value with one letter for both, where two are said to be equal."""
        return substituted(value, {name: each for name, each in self.values.items() if _name(each)})

    def _unknowns(self, mentioned: set[str]) -> list[str]:
        """The unknowns in order: the question's, or those of the family that is given values."""
        labels = list(self.values) or self.free
        if not set(self.defined).isdisjoint(labels):
            return self.defined
        if stems := Counter(each.partition("_")[0] for each in labels if "_" in each):
            stem = stems.most_common(1)[0][0]
            count = max(int(each[2:]) for each in mentioned if re.fullmatch(rf"{stem}_\d+", each))
            limits.within(count, limits.UNKNOWNS, "unknowns")
            return [f"{stem}_{number}" for number in range(1, count + 1)]
        starts_with_w = labels[:2] == ["w", "x"] and not _name(self.values.get("w", Node("row")))
        orders = ("wxyz",) if starts_with_w else _USUAL_ORDERS
        order = max(orders, key=lambda each: len(set(each).intersection(labels)))
        if set(order).isdisjoint(labels):
            return sorted(labels)
        return [letter for letter in order if letter in mentioned]

    def _in_order(self, vector: list[Node], chain: list[str]) -> list[Node]:
        """The entries in the order of the unknowns, if a label such as (y, x) gives another."""
        for side in chain[:-1]:
            if listed := names_listed(side):
                names = [each.stem + (f"_{each.number}" if each.number else "") for each in listed]
                if not len(set(names)) == len(names) == len(vector):
                    raise Unreadable(f"“{side[:30]}” does not name each entry once.")
                order = _Said(self.defined, free=names)._unknowns(set(names))
                if sorted(order) != sorted(names):
                    raise Unreadable(f"“{side[:30]}” are not the unknowns. Leave the names out.")
                return [vector[names.index(name)] for name in order]
        return vector


def _labels_and_value(chain: list[str]) -> tuple[list[str], list[Node]]:
    """The names that a chain of equations gives a value to, and the entries of that value."""
    is_name = [bool(re.fullmatch(NAME, side)) for side in chain]
    last = len(chain) - 1
    if last > 1 and is_name[last] and not is_name[last - 1] and chain[last][0] == chain[0][0]:
        last -= 1  # x1 = 2 = x2
    spaced = None if last else _SPACED_NUMBERS.fullmatch(chain[0])
    value = components(parse_with_letters(f"[{spaced[1]}]" if spaced else chain[last]))
    if last and not is_name[last - 1] and any(each.has_decimals for each in value):
        with suppress(Unreadable):
            before = components(parse_with_letters(chain[last - 1]))
            value = before if _is_rounding(value, before) else value
    labels = [
        _spelled(side) for place, side in enumerate(chain) if is_name[place] and place != last
    ]
    return labels if is_name[0] else [], value


def _is_rounding(last: list[Node], before: list[Node]) -> bool:
    rounded, exact = ([terms(entry) for entry in each] for each in (last, before))
    return list(map(list, rounded)) == list(map(list, exact)) and rounding.is_rounding(
        *([entry for each in side for entry in each.values()] for side in (rounded, exact))
    )


def _reasons(step: Step) -> list[str]:
    """What stands beside `no solution`, such as 0 = 1. It must offer no solution itself."""
    for chain in step.chains:
        text = " = ".join(chain)
        if re.fullmatch(NAME, chain[0]) or re.search(r"\b(?:or|but|if|unless|not)\b|\d *,", text):
            raise Unreadable("This says that there is no solution, and something else. Keep one.")
    return [" = ".join(chain) for chain in step.chains]


def _is_parameter(value: Node, unknowns: list[str]) -> bool:
    """Whether it is a multiple of one letter that is no unknown."""
    letters = letters_of(value)
    return len(letters) == 1 == len(terms(value)) and letters.isdisjoint(unknowns)


def _name(value: Node) -> str:
    """The letter that the value is, or "" if it is anything else."""
    return value.bare.text.lower() if value.bare.operation == "name" and letters_of(value) else ""


def _spelled(name: str) -> str:
    """A name as the parser spells it, in lower case: x_1 for X1."""
    return parse_with_letters(name).bare.text.lower()


def _joined(pieces: list[str]) -> str:
    return " … ".join(filter(None, pieces)).replace("⟦", "[").replace("⟧", "]")
