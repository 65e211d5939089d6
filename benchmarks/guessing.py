"""What a student who does no work earns on the bank: `python -m benchmarks.guessing [NAME ...]`.

It sees only what a student sees, and shares no code with the choosing of options.
"""

import re
import sys
from collections import Counter
from fractions import Fraction
from math import isclose
from statistics import median

from exercises.catalogue import bank, find
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.marking.written import mark_problem

LIMIT = 0.4  # of the marks, or of the choices among four
DRAWS = 200

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:/[1-9]\d*)?")
_DIGITS = re.compile(r"\d+")
_FAVOURITES = 3  # of each part's commonest answers, that are tried


def problems(name, seeds, **spec):
    return [standalone_problem(Spec([name], **spec), seed) for seed in seeds]


def fixed_answers(name, draws=DRAWS):
    """The share of the marks that the best fixed answers earn on draws other than their own."""
    seen, unseen = problems(name, range(draws // 2)), problems(name, range(-draws, 0))
    keys = [problem.model_answers() for problem in seen]
    common = {
        label: Counter(key.get(label, "") for key in keys).most_common(_FAVOURITES)
        for label in keys[0]
    }
    best = {label: counts[0][0] for label, counts in common.items()}
    for label, counts in common.items():
        trials = [best | {label: text} for text, count in counts if count > 1]
        if len(trials) > 1:
            best = max(trials, key=lambda answers: _earned(seen, answers))
    return _earned(unseen, best), best


def _earned(problems, answers):
    score = sum(
        (mark.credit or 0) * problem.points[name]
        for problem in problems
        for name, mark in mark_problem(problem, answers).items()
    )
    return score / sum(sum(problem.points.values()) for problem in problems)


class Seen:
    """An option, as someone who has not worked the problem sees it."""

    def __init__(self, option, givens):
        self.text, self.shown = option.text, option.shown
        self.numbers = [Fraction(each) for each in _NUMBER.findall(self.text)]
        self.value = _value(self.text, self.numbers)
        self.denominators = set(re.findall(r"/(\d+)", self.text))
        self.symbols = set(re.findall(r"[a-z]+|[/.]", self.text))
        self.from_givens = len(set(_DIGITS.findall(self.text)) & givens)
        self.figures = sum(len(each.strip("0")) for each in _DIGITS.findall(self.text))

    def in_common(self, other):
        return sum(a == b for a, b in zip(self.numbers, other.numbers, strict=False))


def _value(text, numbers):
    """The value of a number, or of a multiple of a root. Otherwise the sum of the numbers."""
    if root := re.fullmatch(r"(-?\d*)\*?sqrt\((\d+)\)(?:/(\d+))?", text):
        factor = {"": 1, "-": -1}.get(root[1]) or int(root[1])
        return factor * int(root[2]) ** 0.5 / int(root[3] or 1)
    return float(sum(numbers))


def _partners(related):
    return lambda own, others: any(related(own, other) for other in others)


# A rule picks the option that has some rank by one of these measures.
MEASURES = {
    "length": lambda own, _: len(own.shown),
    "value": lambda own, _: own.value,
    "size": lambda own, _: sum(map(abs, own.numbers)),
    "figures": lambda own, _: own.figures,
    "minus signs": lambda own, _: own.text.count("-"),
    "zeros": lambda own, _: own.numbers.count(0),
    "symbols": lambda own, _: len(own.symbols),
    "denominator": lambda own, _: max(map(int, own.denominators), default=1),
    "numbers from the givens": lambda own, _: own.from_givens,
    "shared denominator": lambda own, rest: sum(own.denominators == o.denominators for o in rest),
    "shared form": lambda own, rest: sum(own.symbols == o.symbols for o in rest),
    "shared entries": lambda own, rest: sum(map(own.in_common, rest)),
    "near twin": lambda own, rest: max(map(own.in_common, rest)),
    "gap to the next": lambda own, rest: min(abs(own.value - o.value) for o in rest),
    "off the middle": lambda own, rest: abs(own.value - median(o.value for o in (own, *rest))),
    "reciprocal": _partners(lambda a, b: isclose(a.value * b.value, 1, rel_tol=1e-3)),
    "square offered": _partners(lambda a, b: isclose(a.value**2, b.value, rel_tol=1e-3)),
    "multiple offered": _partners(lambda a, b: a.value and b.value / a.value % 1 == 0),
    "same but for signs and order": _partners(
        lambda a, b: sorted(map(abs, a.numbers)) == sorted(map(abs, b.numbers))
    ),
}


def no_work_rules(name, part, draws=DRAWS):
    """How often each rule picks the right one of four options, breaking ties at random."""
    hits, asked = Counter(), 0
    for problem in problems(name, range(draws), parts=[part], style="choice"):
        if len(problem.options) != 4:
            continue
        asked += 1
        givens = set(_DIGITS.findall(bytes(problem.issued.given).decode()))
        options = [Seen(option, givens) for option in problem.issued.options]
        right = ord(problem.model_answer(part)) - ord("A")
        hits[f"option {right + 1}"] += 1
        for title, measure in MEASURES.items():
            scores = [measure(own, [o for o in options if o is not own]) for own in options]
            for rank, score in enumerate(sorted(scores), 1):
                hits[f"{title}, rank {rank}"] += (score == scores[right]) / scores.count(score)
    return Counter({rule: count / asked for rule, count in hits.items()})


def choice_parts(name):
    """The parts that have at least four answers. With fewer, chance alone beats a quarter."""
    drawn = problems(name, range(20))
    return [
        part
        for part in drawn[0].labels
        if len({each.model_answer(part) for each in drawn if part in each.labels}) >= 4
    ]


def written_exercises():
    return [name for name in bank() if not find(name).is_code]


def main(names):
    print("| Exercise | Fixed answers | Best rule on a choice | Its part and rule |")
    print("|---|--:|--:|---|")
    for name in names or written_exercises():
        rates = [
            (rate, f"{part}: {rule}")
            for part in choice_parts(name)
            for rule, rate in no_work_rules(name, part).most_common(1)
        ]
        fixed, (rate, rule) = fixed_answers(name)[0], max(rates, default=(0, ""))
        over = ", over the limit" if max(fixed, rate) > LIMIT else ""
        print(f"| {name} | {fixed:.0%} | {rate:.0%} | {rule}{over} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
