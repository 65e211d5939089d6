"""The CPU time that each exercise takes for one student: `python -m benchmarks.bank [NAME ...]`."""

import sys
from time import process_time

from benchmarks.guessing import written_exercises
from exercises.catalogue import bank
from exercises.mistakes import own_results
from exercises.quiz.key import Enrolment, Sheet
from exercises.quiz.model import Quiz
from exercises.students import Student
from grader.exports.handouts import FORMATS, student_files
from grader.marking.written import mark_problem
from grader.services.verify.guessing import problems
from templates.pages import Pages

STUDENTS = 40
WARM_UP = 10  # students, who pay for what is done once for the whole class


def build(name, seed, pages, style="written"):
    """Draw a problem, and set out its sheet and solution in each format."""
    (problem,) = problems(name, [seed], style=style)
    enrolment = Enrolment(Student("a"), "a", "", [Sheet("abcde", (problem.issued,))])
    student_files(pages, Quiz("quiz", "Quiz"), enrolment, [problem], FORMATS)


def answers(name, seed):
    """A student's answers: in turn all right, with a named mistake, and a classmate's."""
    own, classmate = problems(name, [seed, seed + 1])
    typed = (classmate if seed % 3 == 2 else own).model_answers()
    part, label = next(iter(own.labels.items()))
    if seed % 3 == 1:
        for _, result in own_results(own.exercise, own.exercise.parts[part]):
            typed[label] = own.kind(part).write(result)
    return typed


def milliseconds(work):
    """The mean for a student, of a function of their number."""
    for student in range(WARM_UP):
        work(student)
    started = process_time()
    for student in range(WARM_UP, WARM_UP + STUDENTS):
        work(student)
    return 1000 * (process_time() - started) / STUDENTS


def times(name, pages):
    built = milliseconds(lambda seed: build(name, seed, pages))
    choice = milliseconds(lambda seed: build(name, 1000 + seed, pages, "choice"))
    seeds = range(2000, 2000 + WARM_UP + STUDENTS)
    issued, typed = problems(name, seeds), [answers(name, seed) for seed in seeds]
    return built, choice, milliseconds(lambda n: mark_problem(issued[n], typed[n]))


def main(names):
    print("| Exercise | Build, ms | As a choice | Mark | Limit |\n|---|--:|--:|--:|--:|")
    pages = Pages(None)
    for name in names or written_exercises():
        found, limit = times(name, pages), 100 if bank()[name] == "data" else 10
        cells = " | ".join(f"{each:.1f}" for each in found)
        print(f"| {name} | {cells} | {limit}{', missed' * (max(found) > limit)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
