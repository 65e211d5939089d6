"""What `grade` tells the instructor about a term."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from grader.course import Course, Member
from grader.policy.term import QuizStatus, TermGrade


def term_summary(course: Course, graded: Sequence[tuple[Member, TermGrade]]) -> Iterator[str]:
    """Lines with the spread of the totals, and a row for each quiz."""
    grades = [grade for member, grade in graded if not member.dropped]
    totals = [each.total for each in grades if each.total is not None]
    yield f"{course.title}: {len(totals)} of {len(grades)} students have a total so far."
    if totals:
        figures = {"Mean": fmean, "median": median, "lowest": min, "highest": max}
        yield ", ".join(f"{name} {of(totals):.1f}%" for name, of in figures.items()) + "."  # type: ignore[operator]
    width = max(map(len, ["Quiz", *course.quizzes]))
    yield from ("", f"{'Quiz':<{width}}  {'  '.join(QuizStatus)}  mean of the graded")
    for id in course.quizzes:
        own = [each.quizzes[id] for each in grades]
        counts = Counter(each.status for each in own)
        cells = "  ".join(f"{counts[status]:>{len(status)}}" for status in QuizStatus)
        percents = [each.percent or 0 for each in own if each.status is QuizStatus.GRADED]
        yield f"{id:<{width}}  {cells}  {f'{fmean(percents):.1f}%' if percents else '–'}"


def totals_below(graded: Sequence[tuple[Member, TermGrade]], percent: float) -> Iterator[str]:
    """A line for each enrolled student whose total is under `percent`."""
    for member, grade in graded:
        if not member.dropped and grade.total is not None and grade.total < percent - 1e-6:
            yield f"Under {percent:g}%: {member.student.id}, with {grade.total:.1f}%"
