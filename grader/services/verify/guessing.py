"""What a student who does no work earns, by fixed answers or by a rule for picking an option.

It sees only what a student sees, and shares no code with the choosing of options.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import isclose, sqrt
from statistics import median
from typing import Any, TypeAlias

from exercises.errors import InputError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.key import Option
from exercises.quiz.model import Spec
from exercises.quiz.problem import Problem
from grader.marking.written import mark_problem

LIMIT = 0.4  # of the marks, or of the choices among four
FEWEST_DRAWS, MOST_DRAWS = 50, 200

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:/[1-9]\d*)?")
_DIGITS = re.compile(r"\d+")
_FAVOURITES = 3  # of each part's commonest answers, that are tried
_CHANCE = 2.5  # standard errors by which a share may pass the limit by luck


def faults(name: str, seeds: int) -> Iterator[str]:
    """The ways in which the exercise can be guessed. With too few seeds to tell, none."""
    if (draws := min(seeds, MOST_DRAWS)) < FEWEST_DRAWS:
        return
    most = LIMIT + _CHANCE * sqrt(LIMIT * (1 - LIMIT) / draws)
    share, answers = fixed_answers(name, draws)
    if share > most:
        listed = "; ".join(f"{label}: {text}" for label, text in answers.items())
        yield f"the same answers ({listed}) earn {share:.0%} of the marks. Vary the draws more."
    for part in choice_parts(name):
        if (best := best_rule(name, part, draws))[0] > most:
            yield (
                f'as a multiple choice, "{part}" is guessed {best[0]:.0%} of the time by its '
                f"options' {best[1]}. Name mistakes that look like the right answer."
            )


def problems(name: str, seeds: Iterable[int], **spec: Any) -> list[Problem]:
    return [standalone_problem(Spec([name], **spec), seed) for seed in seeds]


def fixed_answers(name: str, draws: int) -> tuple[float, dict[str, str]]:
    """The share of the marks that the best fixed answers earn on other draws, and those answers."""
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


def _earned(drawn: Sequence[Problem], answers: Mapping[str, str]) -> float:
    score = sum(
        (mark.credit or 0) * problem.points[name]
        for problem in drawn
        for name, mark in mark_problem(problem, answers).items()
    )
    return score / sum(sum(problem.points.values()) for problem in drawn)


class Seen:
    """An option, as someone who has not worked the problem sees it."""

    def __init__(self, option: Option, givens: set[str]) -> None:
        self.text, self.shown = option.text, option.shown
        self.numbers = [Fraction(each) for each in _NUMBER.findall(self.text)]
        self.value = _value(self.text, self.numbers)
        self.denominators = set(re.findall(r"/(\d+)", self.text))
        self.symbols = set(re.findall(r"[a-z]+|[/.]", self.text))
        self.from_givens = len(set(_DIGITS.findall(self.text)) & givens)
        self.figures = sum(len(each.strip("0")) for each in _DIGITS.findall(self.text))

    def in_common(self, other: "Seen") -> int:
        return sum(a == b for a, b in zip(self.numbers, other.numbers, strict=False))


Measure: TypeAlias = Callable[[Seen, list[Seen]], Any]


def _value(text: str, numbers: list[Fraction]) -> float:
    """The value of a number, or of a multiple of a root. Otherwise the sum of the numbers."""
    if root := re.fullmatch(r"(-?\d*)\*?sqrt\((\d+)\)(?:/(\d+))?", text):
        factor = {"": 1, "-": -1}.get(root[1]) or int(root[1])
        return factor * sqrt(int(root[2])) / int(root[3] or 1)
    return float(sum(numbers))


def _partners(related: Callable[[Seen, Seen], object]) -> Measure:
    return lambda own, others: any(related(own, other) for other in others)


# A rule picks the option that has some rank by one of these measures.
MEASURES: dict[str, Measure] = {
    "length": lambda own, _: len(own.shown),
    "value": lambda own, _: own.value,
    "size": lambda own, _: sum(map(abs, own.numbers)),
    "figures": lambda own, _: own.figures,
    "minus signs": lambda own, _: own.text.count("-"),
    "zeros": lambda own, _: own.numbers.count(Fraction(0)),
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


def best_rule(name: str, part: str, draws: int) -> tuple[float, str]:
    """How often the best rule picks the right one of four options, and that rule."""
    hits: defaultdict[str, float] = defaultdict(float)
    try:
        drawn = problems(name, range(draws), parts=[part], style="choice")
    except InputError:  # it has no multiple-choice form
        return 0, ""
    asked = [each for each in drawn if len(each.options) == 4]
    for problem in asked:
        givens = set(_DIGITS.findall(bytes(problem.issued.given).decode()))
        options = [Seen(option, givens) for option in problem.issued.options]
        right = ord(problem.model_answer(part)) - ord("A")
        hits[f"place, rank {right + 1}"] += 1
        for title, measure in MEASURES.items():
            scores = [measure(own, [o for o in options if o is not own]) for own in options]
            for rank, score in enumerate(sorted(scores), 1):  # ties are broken at random
                hits[f"{title}, rank {rank}"] += (score == scores[right]) / scores.count(score)
    enough = 2 * len(asked) > draws
    return max((count / len(asked), rule) for rule, count in hits.items()) if enough else (0, "")


def choice_parts(name: str) -> list[str]:
    """The parts that have at least four answers. With fewer, chance alone beats a quarter."""
    drawn = problems(name, range(20))
    return [
        part
        for part in drawn[0].labels
        if len({each.model_answer(part) for each in drawn if part in each.labels}) >= 4
    ]
