"""One spec, tried over many seeds, and what can be known only from all of them together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from exercises.answers.unreadable import Unreadable
from exercises.drawing import draw, settle
from exercises.errors import InputError
from exercises.exercise import as_author_error
from exercises.quiz.issuing import options_of, standalone_problem
from exercises.quiz.model import Spec
from exercises.quiz.problem import Problem
from grader.services.verify import checks, follow_through, kinds

_COSTLY_EVERY = 5  # seeds, for the checks that cost several problems' work
_SAMPLE = 50  # problems, at most, that simulated students answer


@dataclass(frozen=True)
class Trial:
    spec: Spec  # of one exercise, or written out
    seeds: range
    with_students: bool = True  # whether to simulate students, which is slow


@dataclass
class Findings:
    fault: str = ""
    seeds: range = range(0)  # that bring the fault out
    distinct: int = 0
    diagnosed: set[str] = field(default_factory=set)


def run(trial: Trial) -> Findings:
    """What the trial finds. It stops at the first fault."""
    findings = Findings()
    givens: set[bytes] = set()
    sample: list[Problem] = []
    seeds = trial.seeds
    try:
        for seed in trial.seeds:
            seeds = range(seed, seed + 1)
            problem = standalone_problem(trial.spec, seed)
            if fault := next(_faults(problem, seed, findings.diagnosed), ""):
                return Findings(fault, seeds)
            givens.add(bytes(problem.issued.given))
            if trial.with_students and len(problem.labels) > 1 and len(sample) < _SAMPLE:
                sample.append(problem)
        seeds = trial.seeds[:_SAMPLE]
        if sample and (fault := next(_faults_of_follow_through(sample), "")):
            return Findings(fault, seeds)
    except (InputError, Unreadable) as error:
        return Findings(str(error), seeds)
    findings.distinct = len(givens)
    return findings


def _faults_of_follow_through(problems: list[Problem]) -> Iterator[str]:
    with as_author_error(problems[0].exercise.path):
        yield from follow_through.honest_slips(problems)
        yield from follow_through.no_work(problems)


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
    if seed % _COSTLY_EVERY == 0 or spec.given is not None:
        with as_author_error(exercise.path):
            yield from kinds.rounded_answers(problem)
            yield from kinds.misshapen_answers(problem)
            yield from follow_through.own_choices(problem, Random(seed))
    if seed % _COSTLY_EVERY == 0:
        names = list(problem.labels)
        part = names[(-1 - seed // _COSTLY_EVERY) % len(names)]
        choice = standalone_problem(replace(spec, style="choice", parts=[part]), seed)
        yield from checks.one_right_option(choice)
        yield from checks.renders(choice)
