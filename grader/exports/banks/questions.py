"""A problem as a question that a course tool can mark: number boxes, choices or an essay.

Such a tool compares each number with a range, and knows nothing of bases, signs or slips. A part
gets boxes only where that gives linquiz's own mark, and is otherwise a multiple choice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

from markupsafe import Markup

from exercises.answers import kinds, numbers
from exercises.answers.kind import Rules
from exercises.errors import InputError
from exercises.mistakes import results_alone
from exercises.quiz.issuing import options_for_part
from exercises.quiz.problem import Problem
from grader.marking.follow_through.free_choices import is_free
from grader.views.sheets import solved
from templates.markup import with_tex
from templates.views import PartView


class Range(NamedTuple):
    value: Fraction
    tolerance: Fraction


@dataclass
class Box:
    right: Range
    mistakes: list[tuple[Range, str]] = field(default_factory=list)  # each with its advice


class Choice(NamedTuple):
    text: str
    is_right: bool
    advice: str = ""


@dataclass
class Gap:
    """One part. It has `boxes` or `choices`, or else it is an essay. All text is HTML."""

    label: str
    prompt: str
    points: float
    boxes: list[list[Box]] = field(default_factory=list)  # by row
    choices: list[Choice] = field(default_factory=list)


@dataclass
class Question:
    text: str
    gaps: list[Gap]
    solution: str


@dataclass
class Pool:
    """One problem's variants, of which the tool draws one for each student."""

    number: int
    questions: list[Question]
    notes: list[str]  # on what was changed or left out

    @property
    def points(self) -> float:
        return max(sum(gap.points for gap in each.gaps) for each in self.questions)


@dataclass(frozen=True)
class Abilities:
    """What a tool's questions can do."""

    mixes_boxes: bool  # one question may have several boxes, or boxes beside choices
    places: int  # the decimal places that it keeps of a typed number


def pool_of(variants: Sequence[Problem], abilities: Abilities, seed: str) -> Pool:
    """The pool of one problem's variants. It has no questions if none can be asked."""
    pool = Pool(variants[0].number, [], [])
    if any(each.is_code for each in variants):
        pool.notes.append(f"{pool.number} is left out: the tool cannot run code.")
        return pool
    # One reason holds for all the variants, or a box would say that this one's answer exists.
    reasons = {
        (problem.issued.exercise, name): reason
        for problem in variants
        for name in problem.labels
        if (reason := _why_not_boxes(problem, name, abilities))
    }
    for place, problem in enumerate(variants):
        view, rng, gaps = solved(problem), Random(f"{seed}/{pool.number}/{place}"), []
        for name, part in zip(problem.labels, view.parts, strict=True):
            reason = reasons.get((problem.issued.exercise, name), "")
            try:
                gaps.append(gap := _gap(problem, name, part, bool(reason), rng))
            except InputError as error:
                pool.notes.append(f"{part.label} is left out: {error}")
            else:
                if gap.choices and not problem.options:
                    pool.notes.append(f"{part.label} is a multiple choice: {reason}.")
        links = (Markup(_LINK).format(each.address, each.name) for each in view.files)
        answers = "\n\n".join(f"Answer to {p.label}: {p.answer}" for p in view.parts if p.answer)
        text, solution = (
            with_tex(view.question) + Markup().join(links),
            f"{view.solution}\n\n{answers}",
        )
        pool.questions += [Question(str(text), gaps, str(with_tex(solution)))] if gaps else []
    pool.notes = list(dict.fromkeys(pool.notes))
    return pool


_LINK = '<p>Data: <a download="{1}" href="{0}">{1}</a></p>'


def _why_not_boxes(problem: Problem, name: str, abilities: Abilities) -> str:
    """Why number boxes would not mark this part as linquiz does, or "" if they would."""
    kind, truth = problem.kind(name), problem.truth(name)
    is_number = isinstance(kind, kinds.Number | kinds.Angle) and not isinstance(truth, tuple)
    if problem.options or kind.guessable:
        return "it has only a few possible answers"
    if problem.exercise.parts[name].accept or (is_free(kind) and not is_number):
        return "its answer can be given in several ways"
    if not (rows := _ranges(truth, problem.rules)):
        return "its answer may be undefined, or not made of real numbers"
    ranges = [each for row in rows for each in row]
    is_strict = problem.rules.exact or problem.typed_kind(name).spec != kind.spec
    if is_strict and any(each.tolerance or each.value.denominator > 1 for each in ranges):
        return "the tool takes only decimals, and this part does not"
    finest = Fraction(1, 10**abilities.places)
    if any(
        (each.tolerance * 2 < finest) if each.tolerance else each.value % finest for each in ranges
    ):
        return f"the tool keeps only {abilities.places} decimal places"
    if not abilities.mixes_boxes and (len(ranges) > 1 or len(problem.labels) > 1):
        return "the tool's questions take one number, or choices"
    if len(ranges) > 1 and not problem.partial:
        return "a box for each entry would give partial credit. For that, set partial = true"
    return ""


def _gap(problem: Problem, name: str, part: PartView, as_choice: bool, rng: Random) -> Gap:
    """The part as a gap. Raises `InputError`, with the reason, if it cannot be asked."""
    gap = Gap(part.label, str(with_tex(part.question)), part.points)
    if problem.kind(name).is_for_staff:
        if len(problem.labels) > 1:
            raise InputError("the tool takes an essay only as a question of its own.")
        return gap
    exercise = problem.exercise
    open_ended = [
        each
        for each in exercise.parts[name].ancestors
        if each.accept or (is_free(kind := each.kind_for(exercise)) and not _is_single(kind))
    ]
    if any(each.name not in problem.labels for each in open_ended):
        raise InputError("it depends on a sign, an order or a basis that no part fixes.")
    if open_ended:
        chosen = " and ".join(problem.labels[each.name] for each in open_ended)
        gap.prompt += f"<p>Go on from your answer to {chosen}, just as it stands there.</p>"
    if as_choice:
        gap.choices = list(_choices(problem, name, part, rng))
    else:
        gap.boxes = _boxes(problem, name)
        gap.prompt += f"<p>{_how_to_type(problem.rules)}</p>"
    return gap


def _is_single(kind: object) -> bool:
    return isinstance(kind, kinds.Number | kinds.Angle) or getattr(kind, "guessable", False)


def _how_to_type(rules: Rules) -> str:
    return (
        "Type decimals, with no unit or fraction. If you round, keep at least "
        f"{rules.digits} significant figures, and every digit before the decimal point."
    )


def _boxes(problem: Problem, name: str) -> list[list[Box]]:
    boxes = [list(map(Box, row)) for row in _ranges(problem.truth(name), problem.rules)]
    if len(boxes) == len(boxes[0]) == 1:  # one entry of a matrix is no evidence of a mistake
        for mistake, result in results_alone(problem.exercise, problem.exercise.parts[name]):
            rows = _ranges(result, problem.rules)
            if len(rows) == 1 == len(rows[0]):
                boxes[0][0].mistakes.append(
                    (rows[0][0], str(with_tex(mistake.advice, inline=True)))
                )
    return boxes


def _ranges(value: Any, rules: Rules) -> list[list[Range]]:
    """The range of each entry by the rule for rounding, or [] unless all are real numbers."""
    rows = value if isinstance(value, tuple) else [value]
    rows = [row if isinstance(row, tuple) else [row] for row in rows]
    if not all(getattr(each, "is_real", False) and each.is_number for row in rows for each in row):
        return []
    return [[Range(*numbers.allowed(each, rules.digits)) for each in row] for row in rows]


def _choices(problem: Problem, name: str, view: PartView, rng: Random) -> Iterator[Choice]:
    if problem.spec.choices:
        for letter, text in zip(ascii_uppercase, view.options, strict=False):
            yield Choice(str(with_tex(text, inline=True)), letter in problem.model_answer(name))
        return
    kind, truth, rules = problem.kind(name), problem.truth(name), Rules(problem.rules.digits)
    results = results_alone(problem.exercise, problem.exercise.parts[name])
    options = problem.issued.options or options_for_part(
        problem.spec, problem.exercise, name, rules, rng
    )
    for option in options:
        reading = kind.read(option.text)
        is_right = kind.judge(reading, truth, rules).right
        made = (each for each, result in results if kind.matches(reading, result, rules))
        advice = "" if is_right else next((each.advice for each in made), "")
        shown, advised = (str(with_tex(each, inline=True)) for each in (option.shown, advice))
        yield Choice(shown, is_right, advised)
