"""Plant copiers in simulated classes, and count whom the class report finds and whom it wrongs.

Run it as `python -m benchmarks.copying`.
"""

import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
from sympy import Expr, Float

from exercises.mistakes import all_results
from exercises.quiz.problem import Problem
from exercises.students import Roster, Student
from grader.built_quiz import BuiltQuiz
from grader.report import report_page
from grader.report.copying import possible_copying
from grader.services.build import build
from grader.services.grade import Grading, grade

EXERCISES = (
    *("inner-product", "norm", "mean-std", "angle", "matrix-vector"),
    *("matrix-product", "determinant", "inverse", "eigenvalues", "eigenvectors"),
)

Answers = dict[str, str]


@dataclass(frozen=True)
class Simulated:
    grading: Grading
    planted: set[tuple[str, str]]  # each copier, and whom they copied


def built(
    folder: Path, students: int, seed: int, exercises: tuple[str, ...] = EXERCISES
) -> BuiltQuiz:
    quiz = folder / "quiz.toml"
    problems = "".join(f'[[problem]]\nexercise = "{name}"\n' for name in exercises)
    quiz.write_text(f'title = "Simulated class"\nseed = "{seed}"\n{problems}', encoding="utf-8")
    roster = Roster([Student(f"s{number}") for number in range(students)])
    return BuiltQuiz(folder / "built", build(quiz, roster, folder / "built", formats=()).key)


def graded(course: BuiltQuiz, answers: dict[str, Answers]) -> Grading:
    with TemporaryDirectory() as inbox:
        for student, own in answers.items():
            lines = "".join(f"{label}: {text}\n" for label, text in own.items())
            Path(inbox, f"{student}.txt").write_text(lines, encoding="utf-8")
        return grade(course.folder, [Path(inbox)], dry_run=True)


def simulate(folder: Path, students: int, copiers: int, seed: int, copied: int = 10) -> Simulated:
    """Each copier takes `copied` problems from a strong classmate, slips and all."""
    rng, course = Random(seed), built(folder, students, seed)
    sheets = {id: course.problems.of(each.sheet) for id, each in course.enrolments.items()}
    skills = {id: rng.betavariate(3, 1.5) for id in sheets}
    answers = {id: _honest(sheets[id], skills[id], rng) for id in sheets}
    ranked = sorted(sheets, key=skills.__getitem__)
    strong, others = ranked[-students // 5 :], ranked[: -students // 5]
    planted = set(zip(rng.sample(others, copiers), rng.choices(strong, k=copiers), strict=True))
    for copier, source in sorted(planted):
        for problem in rng.sample(sheets[source], copied):
            answers[copier] |= {label: answers[source][label] for label in problem.labels.values()}
    return Simulated(graded(course, answers), planted)


def _honest(problems: list[Problem], skill: float, rng: Random) -> Answers:
    rounds = rng.random() < 0.5
    return {
        label: _answer(problem, name, rng.random() < skill, rounds, rng)
        for problem in problems
        for name, label in problem.labels.items()
    }


def _answer(problem: Problem, name: str, right: bool, rounds: bool, rng: Random) -> str:
    kind, value = problem.kind(name), problem.truth(name)
    if not right:
        way = rng.random()
        if way < 0.1:
            return rng.choice(["", "", "0", "1", "1/4x"])
        named = all_results(problem.exercise, problem.exercise.parts[name]) if way < 0.65 else ()
        results = [result for _, result in named]
        value = rng.choice(results) if results else next(kind.near_misses(value, rng), value)
    return kind.write(_rounded(value) if rounds and not kind.guessable else value)


def _rounded(value: object) -> object:
    if isinstance(value, tuple):
        return type(value)(map(_rounded, value))
    if isinstance(value, Expr) and value.is_real and not value.is_Integer:
        return Float(f"{float(value):.3g}")
    return value


@click.command()
@click.option("--students", default=300)
@click.option("--copiers", default=10)
@click.option("--copied", default=10, help="How many of the ten problems each copier takes.")
@click.option("--seeds", default=20)
def main(students: int, copiers: int, copied: int, seeds: int) -> None:
    """Exit with 1 if a copier is missed or an honest student is flagged."""
    found = wronged = 0
    for seed in range(seeds):
        with TemporaryDirectory() as folder:
            simulated = simulate(Path(folder), students, copiers, seed, copied)
            course, results = simulated.grading.built, simulated.grading.results
            pairs = {(p.student.id, p.classmate.id) for p in possible_copying(course, results)}
            start = time.process_time()
            report_page(course, results)
            seconds = time.process_time() - start
        right, wrong = len(pairs & simulated.planted), len(pairs - simulated.planted)
        found, wronged = found + right, wronged + wrong
        click.echo(f"seed {seed}: {right} found, {wrong} false, report in {seconds:.2f} s of CPU")
    click.echo(f"Found {found} of {seeds * copiers} copiers, and {wronged} false pairs.")
    raise SystemExit(int(found < seeds * copiers or wronged > 0))


if __name__ == "__main__":
    main()
