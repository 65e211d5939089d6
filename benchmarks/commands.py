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

HERE = Path(__file__).parent
STUDENTS = 1000
SAMPLE = 60  # students whose answers math-verify marks; its time for the class is scaled from them


def build(students, folder):
    quiz = HERE / "quiz.toml"
    return run(LINQUIZ, "build", quiz, "--variants", students, "-o", folder, "--format", "html")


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
        yield Row("`build`, 1,000 students", ours, "a plain script", theirs, 1)
        inbox = simulate(built)
        graded, _ = run(LINQUIZ, "grade", built, inbox)
        yield Row("`grade`, that class", graded, "math-verify", by_math_verify(built, inbox), 5)
        peer, *ours = best(
            (sys.executable, "-c", "import sympy"),
            (LINQUIZ, "--help"),
            (LINQUIZ, "check", built / "solutions/7/answers.txt"),
            (LINQUIZ, "grade", built, inbox / "7.txt", "--student", 7),
        )
        goals = {"`--help`": 2, "`check`": 0.5, "`grade --student`": 0.5}
        for (work, goal), seconds in zip(goals.items(), ours, strict=True):
            yield Row(work, seconds, "`import sympy`", peer, goal)


def scaling():
    """Ten times the class: the time, against that for 1,000, and the memory."""
    with TemporaryDirectory() as name:
        measured = []
        for students in (STUDENTS, 10 * STUDENTS):
            built = Path(name, f"class{students}")
            measured.append((build(students, built), run(LINQUIZ, "grade", built, simulate(built))))
    for command, (small, _), (large, megabytes) in zip(("build", "grade"), *measured, strict=True):
        growth = f"{large / small:.1f} times that for 1,000"
        yield f"`{command}`, 10,000 students: {large:.0f} s, {growth}; {megabytes:.0f} MB"
