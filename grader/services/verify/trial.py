"""One spec, tried over many seeds, and what can be known only from all of them together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from msgspec.structs import replace

from exercises.answers.unreadable import Unreadable
from exercises.drawing import draw, settle
from exercises.errors import InputError
from exercises.exercise import as_author_error
from exercises.mistakes import carry
from exercises.quiz.issuing import options_of, standalone_problem
from exercises.quiz.model import Spec
from exercises.quiz.problem import Problem
from grader.marking.mark import Status
from grader.marking.written import mark_problem
from grader.services.verify import checks

_CHOICE_EVERY = 5  # seeds; a multiple choice costs several problems' work
_ENOUGH_TO_JUDGE = 10  # seeds
_TOO_OFTEN = 0.5  # a made-up answer is sometimes one entry from the truth, by chance


@dataclass(frozen=True)
class Trial:
    spec: Spec  # of one exercise, or written out
    seeds: range


@dataclass
class Findings:
    fault: str = ""
    seeds: range = range(0)  # that bring the fault out
    distinct: int = 0
    diagnosed: set[str] = field(default_factory=set)


def run(trial: Trial) -> Findings:
    """Stops at the first fault."""
    findings = Findings()
    givens: set[bytes] = set()
    invented: list[dict[str, str]] = []
    followed: Counter[tuple[int, str]] = Counter()
    for seed in trial.seeds:
        try:
            problem = standalone_problem(trial.spec, seed)
            fault = next(_faults(problem, seed, findings.diagnosed), "")
            if not fault and len(problem.labels) > 1:
                invented = invented or list(_inventions(problem))
                followed.update(_following(problem, invented))
        except (InputError, Unreadable) as error:
            fault = str(error)
        if fault:
            return Findings(fault, range(seed, seed + 1))
        givens.add(bytes(problem.issued.given))
    findings.distinct = len(givens)
    for (index, name), count in followed.items():
        if findings.distinct >= _ENOUGH_TO_JUDGE and count > _TOO_OFTEN * len(trial.seeds):
            return Findings(
                f'the fixed answers {invented[index]} earn follow-through marks on "{name}" for '
                f"{count} of {len(trial.seeds)} seeds. Does that part really use the givens?",
                trial.seeds,
            )
    return findings


def _faults(problem: Problem, seed: int, diagnosed: set[str]) -> Iterator[str]:
    spec, exercise = problem.spec, type(problem.exercise)
    yield from checks.model_answer(problem)
    yield from checks.renders(problem)
    if not spec.exercise:
        return
    if spec.style == "choice":
        yield from checks.one_right_option(problem)
        return
    yield from checks.mistakes(problem, diagnosed)
    if spec.given is None:
        options = settle(exercise, options_of(spec, exercise))
        original = draw(exercise, Random(str(seed)), options, problem.rules)
        with as_author_error(exercise.path):
            yield from checks.survives_the_key(problem, original)
    if seed % _CHOICE_EVERY == 0:
        names = list(problem.labels)
        part = names[(-1 - seed // _CHOICE_EVERY) % len(names)]
        choice = standalone_problem(replace(spec, style="choice", parts=[part]), seed)
        yield from checks.one_right_option(choice)
        yield from checks.renders(choice)


def _inventions(problem: Problem) -> Iterator[dict[str, str]]:
    """Answers that agree with each other, but owe nothing to the problems they will be tried on."""
    yield problem.model_answers()
    for factor in (0, 101):
        made_up: dict[Any, Any] = {}
        for name in problem.labels:
            part, truth = problem.exercise.parts[name], problem.truth(name)
            if part.follows:
                value = carry(problem.exercise, made_up, part)
            else:
                value = truth * factor if hasattr(truth, "is_zero") else truth
            made_up[part] = truth if value is None else value
        yield {
            problem.labels[part.name]: problem.kind(part.name).write(value)
            for part, value in made_up.items()
        }


def _following(problem: Problem, invented: list[dict[str, str]]) -> Iterator[tuple[int, str]]:
    for index, answers in enumerate(invented):
        for name, mark in mark_problem(problem, answers).items():
            if mark.status is Status.FOLLOWS:
                yield index, name
