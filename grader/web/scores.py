"""Marks from the record as it stands, by the functions that `linquiz grade` uses."""

import threading
import time
from collections.abc import Sequence
from contextlib import nullcontext

from exercises.quiz.key import Enrolment
from grader.intake.record import Record, Submission
from grader.marking.papers import Paper, papers_of
from grader.marking.sheet import Marked, mark_paper
from grader.results import Results
from grader.web.limits import CODE, on_math_thread
from grader.web.site import Edition, Site

_PAUSE = 0.003  # seconds between two papers, in which saves have the interpreter to themselves
_one_at_a_time = threading.Lock()


class _RecordUntil(Record):
    """The record as it was when submission `last` came."""

    last: int | None = None

    def histories(self, student: str | None = None) -> dict[str, list[Submission]]:
        return {
            id: [each for each in history if self.last is None or each.id <= self.last]
            for id, history in super().histories(student).items()
        }


def marked(site: Site, edition: Edition, enrolment: Enrolment, last: int | None = None) -> Marked:
    with CODE.entered() if site.answers(edition, enrolment).files else nullcontext():
        (paper,) = _papers(site, edition, [enrolment], last)
    return on_math_thread(mark_paper, edition.built, edition.adjustments, paper)


def class_results(site: Site, edition: Edition) -> Results:
    with _one_at_a_time:  # so that an impatient reload uses what the first load has marked
        return _class_results(site, edition)


def _class_results(site: Site, edition: Edition) -> Results:
    """Only those whose work has changed are marked again."""
    key, known = edition.built.key, edition.results
    latest = dict(site.record.query("SELECT student, MAX(id) FROM submissions GROUP BY student"))
    stale = [
        each
        for each in key.students
        if known.get(each.student.id, [None])[0] != latest.get(each.student.id, 0)
    ]
    for paper in _papers(site, edition, stale) if stale else []:
        result = on_math_thread(mark_paper, edition.built, edition.adjustments, paper).result
        if site.writer.is_busy:
            time.sleep(_PAUSE)
        unmarked = result.submitted and result.score is None  # so try again next time
        known[result.id] = (-1 if unmarked else latest.get(result.id, 0), result)
    return Results(quiz=key.quiz.id, students=[known[each.student.id][1] for each in key.students])


def _papers(
    site: Site, edition: Edition, enrolments: Sequence[Enrolment], last: int | None = None
) -> list[Paper]:
    with _RecordUntil.open(site.folder) as record:
        record.last = last
        return papers_of(edition.built, record, enrolments, no_sandbox=site.no_sandbox)
