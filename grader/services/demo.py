"""The starter course with a simulated class: one lone quiz, and a term in progress."""

from datetime import timedelta
from pathlib import Path
from random import Random

from exercises.files import write_atomically
from exercises.quiz.key import Enrolment
from grader.built_quiz import BuiltQuiz
from grader.intake.course_file import read_course
from grader.lms import read_roster
from grader.marking.grading import Grading
from grader.services import state
from grader.services.build import build
from grader.services.grade import grade
from grader.services.simulation import simulated_file
from grader.services.starter import COURSE, init
from grader.services.term_build import build_term
from grader.services.term_results import TermGrading, grade_term

LONE_QUIZ = "matrices.toml"
TERM = "term"
_ADDRESS = "http://127.0.0.1:8000"  # where `linquiz serve` listens by default
_HALF_A_DAY = timedelta(hours=12)


def demo(folder: Path) -> tuple[Grading, TermGrading]:
    """Write the starter course, and build and grade both its lone quiz and its term."""
    init(folder, state.now().date())
    roster = read_roster(folder / "roster.csv")
    lone = BuiltQuiz(folder / "built", build(folder / LONE_QUIZ, roster, folder / "built").key)
    # In every class, someone sends nothing.
    grading = grade(lone.folder, _answer(lone, lone.key.students[:-1], folder / "submissions"))
    term = build_term(
        read_course(folder / COURSE), roster, folder / TERM, formats=["html"], base_url=_ADDRESS
    )
    for quiz in term.quizzes:
        id = quiz.key.quiz.id
        _hand_in(BuiltQuiz(folder / TERM / id, quiz.key), folder / "submissions" / id)
    return grading, grade_term(folder / TERM)


def _hand_in(built: BuiltQuiz, inbox: Path) -> None:
    """Record a term's quiz as far as the class has got: some late, and one who has given up."""
    quiz, now, students = built.key.quiz, state.now(), built.key.students
    if not (quiz.opens and quiz.due) or now < quiz.opens:
        return
    if now < quiz.due:  # the first student, whose link is shown, has it still to do
        grade(built.folder, _answer(built, students[1::3], inbox), sent=now - _HALF_A_DAY)
        return
    *active, quitter = students
    late = Random(quiz.id).sample(active, 2) if quiz.late else []
    timely = [each for each in active if each not in late] + [quitter] * (quiz.id == "hw1")
    grade(built.folder, _answer(built, timely, inbox), sent=quiz.due - _HALF_A_DAY)
    grade(built.folder, _answer(built, late, inbox), sent=quiz.due + _HALF_A_DAY)


def _answer(built: BuiltQuiz, students: list[Enrolment], inbox: Path) -> list[Path]:
    """Write these students' answers files. Each has the same skill in every quiz."""
    paths = [inbox / f"{each.folder}.txt" for each in students]
    for enrolment, path in zip(students, paths, strict=True):
        id = enrolment.student.id
        rng, skill = Random(f"{id}/{built.key.quiz.id}"), Random(id).uniform(0.45, 0.95)
        write_atomically(path, simulated_file(built, enrolment, rng, skill))
    return paths
