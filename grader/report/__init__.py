"""The class report: one offline page that says what to reteach."""

from urllib.parse import quote, urlencode

from grader.built_quiz import BuiltQuiz
from grader.marking.results import Results
from grader.report import statistics
from grader.report.copying import possible_copying


def report_page(built: BuiltQuiz, results: Results, work: str = "") -> str:
    """The page. `work` is the address of a student's work on the site, less their id."""
    submitted = [each for each in results.students if each.submitted]
    parts = statistics.parts(submitted)
    return built.pages.render(
        "report.html.j2",
        title=built.key.quiz.title or built.key.quiz.id,
        submitted=submitted,
        missing=[each for each in results.students if not (each.submitted or each.dropped)],
        skipped=results.skipped,
        scores=statistics.distribution(submitted),
        parts=parts,
        hardest=statistics.hardest(parts),
        work=lambda id: (
            f"{work}?{urlencode({'id': id})}" if work else quote(built.feedback_name(id))
        ),
        mistakes=statistics.mistakes(built, parts),
        pairs=possible_copying(built, results),
    )
