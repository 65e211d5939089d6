"""Marking a class's code, confined, against running pytest on each submission."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks.timing import Row
from exercises.catalogue import find
from exercises.code.examples import call_text, result_text
from grader.marking.code.marking import CodeJob, mark_code
from grader.marking.mark import Status

STUDENTS = 300
HANGING = 30
PYTEST_SAMPLE = 15  # its runs are independent and alike, so the class's time is scaled from these
EXERCISE: Any = find("code-kmeans")
SLIPS = [("", ""), ("", ""), ("float(np.mean(", "float(np.sum("), ("gaps**2", "gaps**2 + oops")]


def submissions() -> list[str]:
    """Half are right, a quarter make a named mistake, and a quarter raise. No two are the same."""
    model = EXERCISE.model(list(EXERCISE.parts))
    return [f"STUDENT = {n}\n{model.replace(*SLIPS[n % len(SLIPS)])}" for n in range(STUDENTS)]


def with_hangs(sources: list[str]) -> list[str]:
    """The same, but that in some, one function never returns."""
    hang = f"\ndef {[*EXERCISE.functions][-1]}(*arguments):\n    while True:\n        pass\n"
    return [each + hang * (n % (STUDENTS // HANGING) == 0) for n, each in enumerate(sources)]


def ours(sources: list[str], cache: dict[str, bytes]) -> tuple[float, list[bool]]:
    jobs = [CodeJob(EXERCISE, list(EXERCISE.parts), {"hw.py": source}) for source in sources]
    start = perf_counter()
    marked = mark_code(jobs, cache=cache)
    seconds = perf_counter() - start
    for mark in (mark for marks in marked for mark in marks.values() if mark.credit is None):
        raise RuntimeError(mark.rule)
    return seconds, [all(m.status == Status.CORRECT for m in marks.values()) for marks in marked]


def pytest_file() -> str:
    """The same inputs, in one test for each function, which is pytest's quickest form."""
    lines = ["import numpy as np", "from hw import *"]
    for name, function in EXERCISE.functions.items():
        lines.append(f"def test_{name}():")
        for case in function.cases:
            call, true = call_text(name, case.arguments), result_text(function.spec, case.expected)
            pairs = f"zip({call}, {true})" if ", " in function.spec else f"[({call}, {true})]"
            lines.append(f"    assert all(np.allclose(*pair, atol=1e-5) for pair in {pairs})")
    return "\n".join(lines)


def with_pytest(sources: list[str]) -> tuple[float, list[bool]]:
    """Unconfined, with no plugins, and with its test file already compiled."""
    command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-p", "no:cacheprovider"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "test_hw.py").write_text(pytest_file(), encoding="utf-8")

        def passes(source: str) -> bool:
            (folder / "hw.py").write_text(source, encoding="utf-8")
            for stale in folder.glob("__pycache__/hw.*"):
                stale.unlink()
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
            return done.returncode == 0

        passes(sources[0])
        start = perf_counter()
        verdicts = [passes(source) for source in sources]
        return perf_counter() - start, verdicts


def rows() -> list[Row]:
    sources = submissions()
    cache: dict[str, bytes] = {}
    first, verdicts = ours(sources, cache)
    again, _ = ours(sources, cache)
    hanging, _ = ours(with_hangs(sources), {})
    sample, theirs = with_pytest(sources[:PYTEST_SAMPLE])
    if theirs != verdicts[:PYTEST_SAMPLE]:
        raise RuntimeError("pytest and linquiz disagree about who is right")
    peer = "pytest on each in turn", sample / len(theirs) * STUDENTS
    return [
        Row(f"Mark {STUDENTS} k-means submissions, confined", first, *peer, 5),
        Row("Mark them again, unchanged", again, *peer, 5),
        Row(f"Mark them when {HANGING} hang", hanging, "the same with none", first, 1 / 4),
    ]
