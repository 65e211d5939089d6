"""Marks for responses. Each is made once, and kept under a digest of all that decides it."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from exercises.errors import InputError
from exercises.quiz.key import Issued
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz, digest
from grader.marking.fingerprints import fingerprints
from grader.marking.mark import Mark, Status
from grader.marking.results import Fingerprint
from grader.marking.written import mark_problem
from grader.parallel import parallel_map
from grader.progress import tracked
from grader.store.record import Record

_JOBS_A_WORKER = 150
_NO_BEARING = {  # the settings that cannot change a mark, so that changing one marks nothing again
    *("title", "instructions", "timezone", "opens", "due", "time_limit", "late", "attempts"),
    *("marks", "solutions", "points", "hint", "solution"),
}


class Job(NamedTuple):
    """One student's answers or code for one problem. It is plain data, so a worker can take it."""

    student: str
    sheet: str
    number: int
    answers: dict[str, str]  # by part name
    faults: dict[str, str]
    files: dict[str, bytes]


class Marked(Struct, array_like=True):
    """What marking found out about one job."""

    marks: dict[str, Mark]  # by part name
    fingerprints: dict[str, Fingerprint] = {}
    notes: list[str] = []

    @property
    def is_provisional(self) -> bool:
        return any(each.is_provisional for each in self.marks.values())


class Marker:
    """Marks jobs over all cores. A server overrides where the work is done, and nothing else."""

    keeps_provisional = False

    def __init__(self, built: BuiltQuiz, record: Record, no_sandbox: bool = False) -> None:
        self._built, self._record, self._no_sandbox = built, record, no_sandbox
        rules = _bearing(built.key.quiz)
        self._rules = [digest(built.software, rules, _bearing(each)) for each in built.key.specs]

    def mark(self, jobs: Sequence[Job]) -> list[Marked]:
        """What each job earns, from the record where it has been marked before."""
        names, digests, fresh = [], {}, {}
        for job in jobs:
            issued = _issued(self._built, job)
            names.append(
                name := digest(
                    issued.exercise,
                    bytes(issued.given),
                    issued.spec,
                    issued.parts,
                    issued.options,
                    *job[2:],
                )
            )
            digests[name], fresh[name] = self._rules[issued.spec], job
        stored = self._record.cached("marks", digests).items()
        found = {name: each for name, value in stored if self._trusts(each := _DECODE(value))}
        written = {n: job for n, job in fresh.items() if n not in found and not job.files}
        code = {n: job for n, job in fresh.items() if n not in found and job.files}
        found |= self._keep(written, self._mark_written(list(written.values())))
        found |= self._mark_code(code) if code else {}
        return [found[name] for name in names]

    def _trusts(self, marked: Marked) -> bool:
        return self.keeps_provisional or not marked.is_provisional

    def _keep(self, jobs: dict[str, Job], made: Iterable[Marked]) -> dict[str, Marked]:
        """Store what was made, unless code could not be run at all. Returns it by name."""
        found = dict(zip(jobs, made, strict=True))
        rows = {
            name: (self._rules[_issued(self._built, jobs[name]).spec], _ENCODE(each))
            for name, each in found.items()
            if not any(m.is_provisional and m.credit is None for m in each.marks.values())
        }
        self._record.cache("marks", rows)
        return found

    def _mark_written(self, jobs: list[Job]) -> Iterable[Marked]:
        marked = parallel_map(partial(mark_written, self._built), jobs, share=_JOBS_A_WORKER)
        return tracked(marked, len(jobs), "Marking")

    def _mark_code(self, jobs: dict[str, Job]) -> dict[str, Marked]:
        # Imported here, since a quiz with no code should not wait for numpy.
        from grader.marking.code.marking import CodeJob, mark_code

        runs, read = _CodeRuns(self._record), [sources_of(job.files) for job in jobs.values()]
        code_jobs = []
        for job, (sources, _) in zip(jobs.values(), read, strict=True):
            problem = _problem(self._built, job)
            exercise: Any = type(problem.exercise)
            code_jobs.append(CodeJob(exercise, problem.issued.parts, sources))
        marks = mark_code(code_jobs, cache=runs, no_sandbox=self._no_sandbox)
        runs.save()
        pairs = zip(marks, read, strict=True)
        return self._keep(jobs, (Marked(m, {}, notes) for m, (_, notes) in pairs))


_ENCODE, _DECODE = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Marked).decode


def mark_written(built: BuiltQuiz, job: Job) -> Marked:
    """The marks of a job that has no code, with its fingerprints while true values are at hand."""
    problem = _problem(built, job)
    sound = {name: text for name, text in job.answers.items() if name not in job.faults}
    marks = mark_problem(problem, {problem.labels[name]: text for name, text in sound.items()})
    for name, fault in job.faults.items():
        marks[name] = Mark(Status.UNREADABLE, feedback=fault, rule="It could not be read.")
    wrong = {
        n: text for n, text in sound.items() if marks[n].status in (Status.WRONG, Status.FOLLOWS)
    }
    return Marked(marks, fingerprints(problem, wrong))


def sources_of(files: dict[str, bytes]) -> tuple[dict[str, str], list[str]]:
    """The Python in each of a student's files, and why any file could not be read."""
    from grader.marking.code.source import source_of

    sources, notes = {}, []
    for name, data in files.items():
        try:
            sources[name] = source_of(name, data)
        except InputError as error:
            notes.append(str(error))
    return sources, notes


def _issued(built: BuiltQuiz, job: Job) -> Issued:
    return built.sheet_of(job.student, job.sheet)[1].problems[job.number - 1]


def _problem(built: BuiltQuiz, job: Job) -> Problem:
    return built.problems.one(built.sheet_of(job.student, job.sheet)[1], job.number)


def _bearing(settings: Struct) -> dict[str, object]:
    return {k: v for k, v in msgspec.structs.asdict(settings).items() if k not in _NO_BEARING}


class _CodeRuns(dict[str, bytes]):
    """What students' code returned: from the record, or new and waiting to be saved together."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def get(self, key: str, default: Any = None) -> Any:
        return self._record.cached("runs", {key: ""}).get(key) or super().get(key, default)

    def save(self) -> None:
        self._record.cache("runs", {key: ("", value) for key, value in self.items()})
