"""Whole commands, on a class that is drawn afresh for each run."""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import math_verify

from benchmarks.timing import LINQUIZ, Row, best, run
from exercises.answers.unreadable import Unreadable
from grader.built_quiz import BuiltQuiz
from grader.intake.answers_file import parse_answers
from grader.services.simulation import simulated_file

QUIZ = Path(__file__).with_name("quiz.toml")
STUDENTS = 1000
SMALL, LARGE = 500, 5000  # students, to see how time grows
VARIANTS = 100  # of each problem, in an export
SAMPLE = 60  # students whose answers math-verify marks; its time for the class is scaled from them


def build(students, folder):
    return run(LINQUIZ, "build", QUIZ, "--variants", students, "-o", folder, "--format", "html")


def simulate(built):
    inbox, course, rng = built.with_name(f"{built.name}-inbox"), BuiltQuiz(built), Random()
    inbox.mkdir()
    for enrolment in course.key.students:
        text = simulated_file(course, enrolment, rng, skill=rng.uniform(0.5, 0.95))
        (inbox / f"{enrolment.folder}.txt").write_text(text, encoding="utf-8")
    return inbox


def by_math_verify(built, inbox):
    """It is handed each answer in LaTeX, and each true value ready parsed."""
    course, cases = BuiltQuiz(built), []
    for enrolment in course.key.students[:SAMPLE]:
        answers = parse_answers((inbox / f"{enrolment.folder}.txt").read_text("utf-8")).answers
        for problem in course.problems.of(enrolment.sheet):
            for name, label in problem.labels.items():
                kind = problem.kind(name)
                truth = math_verify.parse(f"${kind.read(problem.model_answer(name)).latex}$")
                try:
                    cases.append((truth, f"${kind.read(answers[label]).latex}$"))
                except Unreadable:
                    cases.append((truth, answers[label]))
    math_verify.parser.parse_latex_cached.cache_clear()
    started = perf_counter()
    for truth, text in cases:
        parsed = math_verify.parse(text, parsing_timeout=None)
        math_verify.verify(truth, parsed, timeout_seconds=None)
    return (perf_counter() - started) * len(course.key.students) / SAMPLE


def rows():
    with TemporaryDirectory() as name:
        script = (sys.executable, "-m", "benchmarks.plain_script", STUDENTS)
        pairs = [
            (
                build(STUDENTS, built := Path(name, f"built{n}"))[0],
                run(*script, f"{built}-plain")[0],
            )
            for n in range(3)
        ]
        ours, theirs = map(min, zip(*pairs, strict=True))
        yield Row("`build`, 1,000 students", ours, "a plain script", theirs, 1.5)
        again = min(build(STUDENTS, built)[0] for _ in range(3))
        yield Row("`build` again, unchanged", again, "the first run", ours, 10)
        inbox = simulate(built)
        graded, _ = run(LINQUIZ, "grade", built, inbox)
        yield Row("`grade`, that class", graded, "math-verify", by_math_verify(built, inbox), 20)
        again = min(run(LINQUIZ, "grade", built, inbox)[0] for _ in range(3))
        yield Row("`grade` again, unchanged", again, "the first run", graded, 10)
        peer, *ours = best(
            (sys.executable, "-c", "import sympy"),
            (LINQUIZ, "--help"),
            (LINQUIZ, "check", built / "solutions/7/answers.txt"),
            (LINQUIZ, "grade", built, inbox / "7.txt", "--student", 7),
        )
        goals = {"`--help`": 2, "`check`": 0.5, "`grade --student`": 0.5}
        for (work, goal), seconds in zip(goals.items(), ours, strict=True):
            yield Row(work, seconds, "`import sympy`", peer, goal)


def exports():
    """A question bank, against building as many sheets."""
    with TemporaryDirectory() as name:
        built = min(build(VARIANTS, Path(name, f"built{n}"))[0] for n in range(2))
        for tool, file in (("moodle", "bank.xml"), ("canvas", "bank.zip")):
            command = (LINQUIZ, "export", tool, QUIZ, "--variants", VARIANTS)
            ours = min(run(*command, "-o", Path(name, f"{n}-{file}"))[0] for n in range(2))
            work = f"`export {tool}`, {VARIANTS} variants"
            yield Row(work, ours, f"`build`, {VARIANTS} students", built, 1 / 2)


def scaling():
    """Ten times the class: the time, against that for the smaller, and the memory."""
    with TemporaryDirectory() as name:
        measured = []
        for students in (SMALL, LARGE):
            built = Path(name, f"class{students}")
            measured.append((build(students, built), run(LINQUIZ, "grade", built, simulate(built))))
    for command, (small, _), (large, megabytes) in zip(("build", "grade"), *measured, strict=True):
        growth = f"{large / small:.1f} times that for {SMALL:,}"
        yield f"`{command}`, {LARGE:,} students: {large:.0f} s, {growth}; {megabytes:.0f} MB"
