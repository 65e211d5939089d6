"""Which trials an exercise or a quiz gets, and what they add up to."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from exercises.catalogue import find
from exercises.errors import InputError
from exercises.exercise import Exercise
from exercises.quiz.file import QuizFile, read_quiz
from exercises.quiz.issuing import options_of
from exercises.quiz.model import Spec
from grader.intake.course_file import is_course_file, read_course
from grader.parallel import parallel_map
from grader.services.verify import guessing
from grader.services.verify.trial import Findings, Trial, run

_LEAST_SEEDS = 3  # for each combination of options
_SEARCH = 300  # more seeds, at most, in which a rare mistake may show itself


@dataclass(frozen=True)
class Outcome:
    name: str
    summary: str = ""
    fault: str = ""
    command: str = ""  # that brings the fault out again


def verify(
    target: str, seeds: range, options: Mapping[str, Any], given: dict[str, Any] | None = None
) -> Iterator[Outcome]:
    """One outcome for an exercise, and one for each problem of a quiz or a course."""
    if target.lower().endswith(".toml"):
        yield from _quiz(target, seeds)
        return
    exercise = find(target)
    if exercise.is_code:
        yield _code(target, target, exercise)
        return
    spec = Spec(exercise=[target], options=dict(options), given=given)
    trials = [Trial(spec, seeds if given is None else seeds[:1])]
    every_option = not options and given is None
    if every_option:
        trials += _other_options(spec, exercise, seeds)
    results = list(parallel_map(run, trials, share=1 if len(seeds) >= 100 else 1000))
    for trial, findings in zip(trials, results, strict=True):
        if findings.fault:
            again = command(target, findings.seeds, trial.spec.options, given)
            yield Outcome(target, fault=findings.fault, command=again)
            return
    if every_option and (
        fault := _unseen_mistakes(exercise, trials, results)
        or next(guessing.faults(target, len(seeds)), "")
    ):
        yield Outcome(target, fault=fault, command=command(target, seeds))
    else:
        yield Outcome(target, _summary(trials[0], results[0]))


def _other_options(spec: Spec, exercise: type[Exercise], seeds: range) -> list[Trial]:
    """A trial for each combination of options but the default. They share as many seeds again."""
    settings = exercise.options
    defaults = tuple(setting.default for setting in settings.values())
    others = [each for each in product(*(s.values for s in settings.values())) if each != defaults]
    each = max(_LEAST_SEEDS, len(seeds) // max(1, len(others)))
    return [
        Trial(replace(spec, options=dict(zip(settings, values, strict=True))), seeds[:each])
        for values in others
    ]


def _unseen_mistakes(exercise: type[Exercise], trials: list[Trial], results: list[Findings]) -> str:
    unseen = {f"{part}: {m.name}" for part, named in exercise.mistakes.items() for m in named}
    unseen.difference_update(*(findings.diagnosed for findings in results))
    for extra in range(_SEARCH):
        if not unseen:
            return ""
        seed = trials[0].seeds.stop + extra
        spec = trials[extra % len(trials)].spec
        unseen -= run(Trial(spec, range(seed, seed + 1), with_students=False)).diagnosed
    return f"no draw brings out these mistakes: {', '.join(sorted(unseen))}." if unseen else ""


def _quiz(target: str, seeds: range) -> Iterator[Outcome]:
    path = Path(target)
    for file in read_course(path).quizzes.values() if is_course_file(path) else [read_quiz(path)]:
        yield from _problems(file, target, seeds)


def _problems(file: QuizFile, target: str, seeds: range) -> Iterator[Outcome]:
    for number, written in enumerate(file.specs, 1):
        for name in written.exercise or [""]:
            exercise = file.loader.find(name)
            title = f"{file.path}, problem {number} ({exercise.name})"
            if exercise.is_code:
                yield _code(title, target, exercise)
                continue
            spec = replace(
                written,
                exercise=[str(file.loader.sources.get(name, name))] if name else [],
                options=options_of(written, exercise),
            )
            trial = Trial(spec, seeds if name and spec.given is None else seeds[:1])
            if (findings := run(trial)).fault:
                yield Outcome(title, fault=findings.fault, command=command(target, findings.seeds))
            else:
                yield Outcome(title, _summary(trial, findings))


def _code(title: str, target: str, exercise: Any) -> Outcome:
    from grader.services.verify.code import problems

    try:
        faults = problems(exercise)
    except InputError as error:
        faults = [str(error)]
    if faults:
        return Outcome(title, fault=faults[0], command=command(target))
    return Outcome(title, "the same for everyone")


def _summary(trial: Trial, findings: Findings) -> str:
    if len(trial.seeds) == 1:
        return "one problem"
    return f"{findings.distinct:,} distinct problems in {len(trial.seeds):,} draws"


def command(
    target: str,
    seeds: range = range(0),
    options: Mapping[str, Any] | None = None,
    given: Mapping[str, Any] | None = None,
) -> str:
    words = ["linquiz", "verify", target]
    if seeds:
        words += ["--seed", str(seeds.start), "--seeds", str(len(seeds))]
    for flag, values in (("--option", options), ("--given", given)):
        for name, value in (values or {}).items():
            words += [flag, f"{name}={value}"]
    return shlex.join(words)
