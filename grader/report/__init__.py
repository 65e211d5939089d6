"""The class report: one offline page that says what to reteach."""

from grader.course import Course
from grader.report import statistics
from grader.report.copying import possible_copying
from grader.results import Results


def report_page(course: Course, results: Results) -> str:
    submitted = [each for each in results.students if each.submitted]
    parts = statistics.parts(submitted)
    return course.pages.render(
        "report.html.j2",
        title=course.key.quiz.title or course.key.quiz.id,
        submitted=submitted,
        missing=[each for each in results.students if not (each.submitted or each.dropped)],
        skipped=results.skipped,
        scores=statistics.distribution(submitted),
        parts=parts,
        hardest=statistics.hardest(parts),
        mistakes=statistics.mistakes(course, parts),
        pairs=possible_copying(course, results),
    )
