"""Answers whose order does not matter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import (
    counted,
    has_decimals,
    listed,
    listed_latex,
    more_digits,
    shown_vectors,
    with_decimal_points,
)
from exercises.answers.kinds.scalars import ITEM_WORDS, without_item_names
from exercises.answers.kinds.slips import TRIES, vector_slips
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.grid import Entry, arrange
from exercises.answers.notation.parser import parse
from exercises.answers.notation.repeats import names_spelled_out, spelled_out
from exercises.answers.notation.showing import as_text
from exercises.answers.numbers import Fit, as_if_typed, exactly, fit, rule, target, usable
from exercises.answers.prose.pieces import Dialect
from exercises.answers.prose.vocabulary import words
from exercises.answers.unreadable import Unreadable
from exercises.printing import latex, plain
from solutions import values

Groups = tuple[tuple[int, ...], ...]

_ONCE_EACH = r"(?:each|both|all) (?:with |of |has |have )?multiplicity (?:1|one)\b"
_ANY_ORDER = Grammar(ordered=False)
_REPEATS = words("twice double repeated thrice triple root with algebraic mult multiplicity")
_OR_A_ROOT = re.compile(r" or (?=[-\d(λ]|\w+ ?=|sqrt)")


class Multiset(Typed[list[Entry]]):
    name = word = "multiset"
    dialect = Dialect(_REPEATS, idle=_ONCE_EACH, listed=True)

    @property
    def hint(self) -> str:
        return "Numbers in any order, with commas between them, and each repeat listed: 4, -1, …"

    def prepared(self, text: str) -> str:
        return names_spelled_out(_OR_A_ROOT.sub(", ", text))

    def is_rounding(self, last: list[Entry], before: list[Entry]) -> bool:
        return super().is_rounding(sorted(last, key=_place), sorted(before, key=_place))

    def parse(self, text: str) -> Read[list[Entry]]:
        text = spelled_out(with_decimal_points(text).replace("+-", "±"))
        tree = parse(text, _ANY_ORDER)
        if tree.has_either_sign:
            upper, lower = (arrange(tree.taking(plus)).entries for plus in (True, False))
            entries = []
            for one, other in zip(upper, lower, strict=True):
                entries += [one] if as_text(one.node) == as_text(other.node) else [one, other]
        elif not (entries := arrange(tree).entries):
            raise Unreadable("The brackets are empty. List the numbers, as in 4, -1.")
        return Read(entries, listed(entries), listed_latex(entries), has_decimals([entries]))

    def compare(self, content: list[Entry], truth: Any, digits: int) -> Verdict:
        targets = [target(each) for each in truth]
        fits = [[fit(entry, each, digits) for each in targets] for entry in content]
        total = max(len(content), len(truth))
        matched = _matched(fits, Fit.CLOSE)
        if matched == total:
            worst = Fit.EQUAL if _matched(fits, Fit.EQUAL) == total else Fit.CLOSE
            return Verdict(True, f"In some order: {rule(worst, digits)}", rounded=worst < Fit.EQUAL)
        why, credit = "In no order does it match the true values.", matched / total
        if len(content) != len(truth):
            have = counted(len(content), "value")
            feedback = f"This has {have}, and should have {len(truth)}, counting repeats."
            return Verdict(False, why, feedback, credit)
        off = total - matched
        feedback = f"{off} of the {total} values {'is' if off == 1 else 'are'} off."
        if _matched(fits, Fit.COARSE) == total:
            feedback = more_digits(digits)
        return Verdict(False, why, feedback, credit)

    def convert(self, value: Any) -> values.Vector:
        return values.Vector(value)

    def to_value(self, content: list[Entry]) -> values.Vector:
        return values.Vector(map(exactly, content))

    def to_usable(self, content: list[Entry], truth: Any) -> values.Vector:
        return values.Vector(map(usable, content))

    def to_content(self, value: Any) -> list[Entry]:
        return [as_if_typed(each) for each in value]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for slip in vector_slips(truth, rng):
            if any(not value.is_real for value in truth):  # keep the look of a conjugate pair
                shift = rng.choice((-2, -1, 1, 2))
                slip = values.Vector(value + shift for value in truth)
            yield slip

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return plain(_descending(truth), decimals=decimals).removeprefix("[").removesuffix("]")

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return latex(_descending(truth), decimals=decimals)


@dataclass(frozen=True)
class IndexPair(Multiset):
    """The numbers of two of `count` things, counted from 1."""

    count: int = 0
    word = "pair"
    dialect = Dialect(ITEM_WORDS, listed=True)
    guessable = True

    @property
    def hint(self) -> str:
        return "Two whole numbers, with a comma between them."

    def prepared(self, text: str) -> str:
        return text  # an `or` offers a choice here, and not two roots

    def is_typical(self, content: list[Entry]) -> bool:
        return len(content) > 1

    def parse(self, text: str) -> Read[list[Entry]]:
        return super().parse(
            re.sub(r"^(\(?\d+) ?- ?(\d+\)?)$", r"\1, \2", without_item_names(text))
        )

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return map(values.Vector, combinations(range(1, min(self.count, 6) + 1), 2))

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return ", ".join(map(str, sorted(truth))) if isinstance(truth, tuple) else plain(truth)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return latex(sorted(truth) if isinstance(truth, tuple) else truth)


class Partition(Typed[Groups]):
    """An empty group counts for nothing."""

    name = word = "partition"
    dialect = Dialect(ITEM_WORDS, listed=True)

    @property
    def hint(self) -> str:
        return "Groups in any order, each in its own braces: {1, 4, …}, {2, …}, …"

    def parse(self, text: str) -> Read[Groups]:
        tree = parse(without_item_names(text).replace("|", ";").replace("∅", "{}"), _ANY_ORDER)
        if any(node.operation not in ("list", "row", "number", "sum") for node in tree.walk()):
            raise Unreadable(f"A group holds only whole numbers. {self.hint}")
        lines = [line for line in arrange(tree).lines if line]
        entries = [entry for line in lines for entry in line]
        if not entries or not all(type(e.value) is int and e.node.bare.text for e in entries):
            raise Unreadable(f"A group holds only whole numbers. {self.hint}")
        shown = shown_vectors(lines, "{}")
        return Read(
            self.convert([[e.value for e in line] for line in lines]), shown.text, shown.latex
        )

    def is_typical(self, content: Groups) -> bool:
        return sum(map(len, content)) > 1

    def compare(self, content: Groups, truth: Any, digits: int) -> Verdict:
        if content == truth:
            return Verdict(True, "It has the same groups.")
        members, expected = (sorted(sum(groups, ())) for groups in (content, truth))
        right = len(set(content) & set(truth))
        if members != expected:
            feedback = (
                "Each member belongs in exactly one group. Check for any missing or repeated."
            )
        elif len(content) != len(truth):
            feedback = f"This has {counted(len(content), 'group')}, and should have {len(truth)}."
        else:
            feedback = f"{len(truth) - right} of the {len(truth)} groups are off."
        return Verdict(
            False, "It has other groups.", feedback, right / max(len(content), len(truth))
        )

    def convert(self, value: Any) -> Groups:
        groups = (tuple(sorted(map(int, group))) for group in value)
        return tuple(sorted(filter(None, groups)))

    def to_value(self, content: Groups) -> Groups:
        return content

    def to_usable(self, content: Groups, truth: Any) -> Groups | None:
        whole = isinstance(truth, tuple) and sorted(sum(content, ())) == sorted(sum(truth, ()))
        return content if whole else None

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            groups = [list(group) for group in truth] + [[]] * (len(truth) == 1)
            source, destination = rng.sample(groups, 2)
            if source:
                destination.append(source.pop(rng.randrange(len(source))))
                if not source or rng.random() < 0.5:
                    source.append(destination.pop(0))
                yield self.convert(groups)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        if truth is values.UNDEFINED:
            return plain(truth)
        return ", ".join(f"{{{', '.join(map(str, group))}}}" for group in truth)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        if truth is values.UNDEFINED:
            return latex(truth)
        return re.sub(r"[{}]", r"\\\g<0>", self.write(truth)).replace(r"}, ", r"},\ ")


def _descending(truth: Any) -> Any:
    """One order for every list, so that a multiple choice's options cannot be told apart by it."""
    if not isinstance(truth, tuple):
        return truth
    places = {each: complex(target(each).value) for each in truth}
    return sorted(truth, key=lambda each: (-places[each].real, -places[each].imag))


def _place(entry: Entry) -> tuple[float, float]:
    return (value := complex(entry.value)).real, value.imag


def _matched(fits: list[list[Fit]], least: Fit) -> int:
    """The most typed values that can each be given a true value of their own."""
    owners: dict[int, int] = {}

    def place(entry: int, tried: set[int]) -> bool:
        suitable = [each for each, fitted in enumerate(fits[entry]) if fitted >= least]
        for each in sorted(suitable, key=owners.__contains__):
            if each not in tried:
                tried.add(each)
                if each not in owners or place(owners[each], tried):
                    owners[each] = entry
                    return True
        return False

    return sum(place(entry, set()) for entry in range(len(fits)))
