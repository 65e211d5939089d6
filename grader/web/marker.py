"""Marking within the server, where neither mathematics nor slow code may hold up other requests."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from grader.built_quiz import BuiltQuiz
from grader.marking.mark import Mark, Status
from grader.marking.marker import Job, Marked, Marker, mark_written
from grader.store.record import Record
from grader.web.cores import on_all_cores
from grader.web.limits import on_math_thread

BEING_MARKED = "This code is being marked, which takes a moment."
_CODE_THREADS = 4

Batch = Future[dict[str, Marked]]
Marking = Callable[[dict[str, Job]], dict[str, Marked]]


class CodeQueue:
    """The code that is being marked in the background, each job once."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_CODE_THREADS, "code")
        self._running: dict[str, Batch] = {}
        self._lock = threading.Lock()

    def start(self, jobs: dict[str, Job], mark: Marking) -> tuple[dict[str, Batch], Batch | None]:
        """The batch that each job is in, and the new batch of those that were in none."""
        with self._lock:
            self._running = {name: each for name, each in self._running.items() if not each.done()}
            fresh = {name: job for name, job in jobs.items() if name not in self._running}
            started = self._threads.submit(_on_all_cores, mark, fresh) if fresh else None
            self._running |= dict.fromkeys(fresh, started) if started else {}
            return {name: self._running[name] for name in jobs}, started


def _on_all_cores(mark: Marking, jobs: dict[str, Job]) -> dict[str, Marked]:
    with on_all_cores():
        return mark(jobs)


class ServerMarker(Marker):
    keeps_provisional = True  # or code that hangs would run again for every page

    def __init__(
        self,
        built: BuiltQuiz,
        record: Record,
        no_sandbox: bool,
        queue: CodeQueue,
        patience: float | None,
    ) -> None:
        super().__init__(built, record, no_sandbox)
        self._queue, self._patience = queue, patience

    def _mark_written(self, jobs: list[Job]) -> Iterable[Marked]:
        return (on_math_thread(mark_written, self._built, job) for job in jobs)

    def _mark_code(self, jobs: dict[str, Job]) -> dict[str, Marked]:
        """The marks that are ready in time. Only the request that starts a job waits for it."""
        batches, started = self._queue.start(jobs, super()._mark_code)
        wait(
            set(batches.values()) if self._patience is None else filter(None, [started]),
            self._patience,
        )
        return {
            name: batch.result()[name] if batch.done() else self._waiting(jobs[name])
            for name, batch in batches.items()
        }

    def _waiting(self, job: Job) -> Marked:
        issued = self._built.sheet_of(job.student, job.sheet)[1].problems[job.number - 1]
        mark = Mark(
            Status.UNMARKED,
            None,
            BEING_MARKED,
            rule="It is waiting to be run.",
            is_provisional=True,
        )
        return Marked(dict.fromkeys(issued.parts, mark))
