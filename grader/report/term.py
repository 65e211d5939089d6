"""The term report: one offline page that says who needs help, and what to reteach."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import inf
from statistics import fmean, median

from exercises.quiz.revising import natural_order
from exercises.students import Student
from grader.built_quiz import BuiltQuiz
from grader.course import Course, Member
from grader.marking.mark import Status
from grader.marking.results import PartResult, StudentResult
from grader.policy.term import QuizGrade, QuizStatus, TermGrade
from grader.report.statistics import advice_on
from templates.pages import Pages

_STOPPED = 2  # quizzes missed in a row
_RECENT = 3  # quizzes, at most, that a trend compares with those before them
_LISTED = 6  # exercises, and mistakes


@dataclass(frozen=True)
class MarkedQuiz:
    built: BuiltQuiz
    results: dict[str, StudentResult]  # by the course's id for the student
    is_running: bool  # its due time is still to come

    @property
    def id(self) -> str:
        return self.built.key.quiz.id

    @property
    def title(self) -> str:
        return self.built.key.quiz.title


@dataclass(frozen=True)
class Progress:
    """One student's way through the term."""

    student: Student
    total: float | None
    quizzes: dict[str, QuizGrade]  # by id
    change: float | None  # their recent quizzes' mean less their earlier ones'
    missed: int  # quizzes in a row, since they last handed one in
    last_handed_in: str  # its title


@dataclass(frozen=True)
class WeakExercise:
    name: str
    percent: float  # of the points, before any adjustment
    students: int


@dataclass(frozen=True)
class CommonMistake:
    exercise: str
    name: str
    advice: str  # Markdown
    students: int


@dataclass(frozen=True)
class Figures:
    """The figures of one section, or of everyone in the report."""

    name: str
    students: list[Progress]
    weakest: list[WeakExercise]
    mistakes: list[CommonMistake]

    @property
    def stopped(self) -> list[Progress]:
        return [each for each in self.students if each.missed >= _STOPPED]

    @property
    def median(self) -> float | None:
        totals = [each.total for each in self.students if each.total is not None]
        return median(totals) if totals else None

    def handed_in(self, quiz: str) -> list[QuizGrade]:
        grades = (each.quizzes[quiz] for each in self.students)
        return [each for each in grades if each.has_work]

    def mean(self, quiz: str) -> float | None:
        """The mean percentage of those who handed this quiz in."""
        percents = [each.percent for each in self.handed_in(quiz) if each.percent is not None]
        return fmean(percents) if percents else None


def term_report_page(
    course: Course,
    graded: Sequence[tuple[Member, TermGrade]],
    quizzes: Sequence[MarkedQuiz],
    left_out: Sequence[str],
) -> str:
    """The report on these students. `left_out` has the ids of the quizzes that cannot be read."""
    quizzes = sorted(quizzes, key=_due)
    students = [_progress(member.student, grade, quizzes) for member, grade in graded]
    by_section = defaultdict(list)
    for each in students:
        by_section[each.student.section].append(each)
    sections = [
        _figures(name, by_section[name], quizzes) for name in sorted(by_section, key=natural_order)
    ]
    return (quizzes[0].built.pages if quizzes else Pages()).render(
        "term_report.html.j2",
        title=course.title,
        everyone=sections[0] if len(sections) == 1 else _figures("", students, quizzes),
        sections=sections,
        quizzes=quizzes,
        left_out=left_out,
        stopped_after=_STOPPED,
        recent=_RECENT,
    )


def _due(quiz: MarkedQuiz) -> float:
    due = quiz.built.key.quiz.due
    return due.timestamp() if due else inf


def _progress(student: Student, grade: TermGrade, quizzes: Sequence[MarkedQuiz]) -> Progress:
    own = [(quiz, grade.quizzes[quiz.id]) for quiz in quizzes]
    percents = [g.percent for quiz, g in own if g.percent is not None and not quiz.is_running]
    recent = min(_RECENT, len(percents) // 2)
    change = fmean(percents[-recent:]) - fmean(percents[:-recent]) if recent else None
    since = takewhile(lambda each: not each.has_work, (g for _, g in reversed(own)))
    missed = sum(each.status is QuizStatus.MISSING for each in since)
    last = next((quiz.title for quiz, g in reversed(own) if g.has_work), "")
    return Progress(student, grade.total, grade.quizzes, change, missed, last)


def _figures(name: str, students: list[Progress], quizzes: Sequence[MarkedQuiz]) -> Figures:
    earned: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
    makers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    examples = {}
    for quiz, id, part in _answers(students, quizzes):
        exercise = part.exercise or f"{quiz.title}, problem {part.number}"
        earned[exercise].append((id, part.mark.credit or 0))
        if part.mark.mistake:
            makers[exercise, part.mark.mistake].add(id)
            examples[exercise, part.mark.mistake] = (quiz.built, part.exercise, part.part)
    exercises = [
        WeakExercise(exercise, 100 * fmean(share for _, share in shares), len(dict(shares)))
        for exercise, shares in earned.items()
    ]
    weakest = sorted((e for e in exercises if e.percent < 100), key=lambda each: each.percent)
    mistakes = [
        CommonMistake(exercise, mistake, advice_on(*examples[exercise, mistake], mistake), count)
        for (exercise, mistake), count in Counter(
            {made: len(ids) for made, ids in makers.items()}
        ).most_common(_LISTED)
    ]
    return Figures(name, students, weakest[:_LISTED], mistakes)


def _answers(
    students: list[Progress], quizzes: Sequence[MarkedQuiz]
) -> Iterator[tuple[MarkedQuiz, str, PartResult]]:
    """The parts that tell what a student can do, each with its quiz and the student's id."""
    for quiz in quizzes:
        for id in (each.student.id for each in students if each.student.id in quiz.results):
            for part in quiz.results[id].parts:
                # A blank may be still to come, or have been answered on paper.
                is_untried = part.mark.status is Status.BLANK and (
                    quiz.is_running or part.adjustment
                )
                if part.mark.credit is not None and not is_untried:
                    yield quiz, id, part
