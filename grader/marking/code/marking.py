"""Marking a class's code: run what has not been run before, and judge it all."""

import sys
from collections.abc import Mapping, MutableMapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePath

import msgspec
import numpy as np
from msgspec.structs import replace

from exercises.code import CodeExercise
from exercises.code.function import Function
from exercises.errors import InputError
from exercises.exercise import as_author_error
from grader.marking.code.judging import mark_of
from grader.marking.mark import Mark, Status
from grader.marking.sandbox import runner as sandbox
from grader.marking.sandbox.process import Confinement, NotRun
from grader.marking.sandbox.runner import Run, Runner, inputs_as_text
from grader.parallel import cores

_JOBS_PER_SERVER = 8  # fewer do not repay its start
_MOST_SERVERS = 8
_BATCH = 500  # jobs whose results are held at once

Cache = MutableMapping[str, bytes]
Marks = dict[str, Mark]


@dataclass(frozen=True)
class CodeJob:
    """One student's files, and the parts of one exercise to mark them on."""

    exercise: type[CodeExercise]
    part_names: Sequence[str]
    files: Mapping[str, str]  # sources, by name


def mark_code(
    jobs: Sequence[CodeJob],
    *,
    cache: Cache,
    no_sandbox: bool = False,
    confinement: Confinement | None = None,
) -> list[Marks]:
    """For each job, the mark of each part.

    The cache keeps what the code returned, not its marks, so a fix to a reference reruns nothing.
    """
    confinement = confinement or Confinement.chosen(no_sandbox=no_sandbox)
    pool = ThreadPoolExecutor(min(cores(), _MOST_SERVERS, 1 + len(jobs) // _JOBS_PER_SERVER))
    marks: list[Marks] = []
    try:
        with Runner(confinement) as runner:
            for start in range(0, len(jobs), _BATCH):
                marks += _mark_batch(jobs[start : start + _BATCH], cache, runner, pool)
    finally:
        pool.shutdown(cancel_futures=True)
    return marks


def _mark_batch(
    jobs: Sequence[CodeJob], cache: Cache, runner: Runner, pool: ThreadPoolExecutor
) -> list[Marks]:
    """The marks of some jobs. The pool runs the code; only this thread judges or uses the cache."""
    keys: list[str | InputError] = []
    kept, started = {}, {}
    for job in jobs:
        try:
            files, calls = _files(job), _calls(job)
        except InputError as error:
            keys.append(error)
            continue
        keys.append(key := _key(files, calls, runner.confinement))
        if key in kept or key in started:
            continue
        if (runs := _cached_runs(cache, key) if files else dict.fromkeys(calls, Run())) is not None:
            kept[key] = runs
        else:
            started[key] = pool.submit(runner.run, files, calls)

    def marks(job: CodeJob, key: str | InputError) -> Marks:
        if isinstance(key, InputError):
            return _unmarked(job, key)
        try:
            if key not in kept:
                kept[key] = started[key].result()
                if not _is_unreliable(kept[key]):
                    cache[key] = msgspec.json.encode(kept[key])
            with as_author_error(job.exercise.path):
                functions = job.exercise.functions
                found = {name: mark_of(functions[name], kept[key][name]) for name in job.part_names}
            doubt = _is_unreliable(kept[key])
            return {name: replace(mark, is_provisional=doubt) for name, mark in found.items()}
        except (NotRun, InputError) as error:
            return _unmarked(job, error)

    return list(map(marks, jobs, keys))


def _is_unreliable(runs: Mapping[str, Run]) -> bool:
    return any(run.unreliable for run in runs.values())


def _unmarked(job: CodeJob, reason: Exception) -> Marks:
    mark = Mark(Status.UNMARKED, None, "Your code has not been marked yet.", rule=str(reason))
    return dict.fromkeys(job.part_names, replace(mark, is_provisional=True))


def _files(job: CodeJob) -> dict[str, str]:
    """The job's sources, best first: the one with the starter's name, scripts, then notebooks."""

    def rank(name: str) -> tuple[bool, bool, str]:
        return PurePath(name).name != job.exercise.filename(), not name.endswith(".py"), name

    return {name: job.files[name] for name in sorted(job.files, key=rank)}


def _calls(job: CodeJob) -> dict[str, str]:
    with as_author_error(job.exercise.path):
        return {name: _inputs(job.exercise.functions[name]) for name in job.part_names}


@cache
def _inputs(function: Function) -> str:
    return inputs_as_text([case.arguments for case in function.cases])


def _key(files: Mapping[str, str], calls: Mapping[str, str], confinement: Confinement) -> str:
    return sha256(ascii((_environment(), confinement, files, calls)).encode()).hexdigest()


@cache
def _environment() -> tuple[object, ...]:
    """What a result depends on besides the code: the sandbox, Python and numpy."""
    sources = sorted(Path(sandbox.__file__).parent.rglob("*.py"))
    code = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    return code, sys.version_info[:2], np.__version__


def _cached_runs(cache: Cache, key: str) -> dict[str, Run] | None:
    try:
        return msgspec.json.decode(cache.get(key, b""), type=dict[str, Run])
    except msgspec.DecodeError:
        return None
