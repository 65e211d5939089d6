"""Timing whole commands, and setting out the result."""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

LINQUIZ = Path(sys.executable).with_name("linquiz")
HEADER = "| Work | linquiz | Peer | Its time | Ratio | Goal |\n|---|--:|---|--:|--:|--:|"


class Row(NamedTuple):
    work: str
    ours: float  # seconds
    peer: str
    theirs: float
    goal: float  # the least ratio of their time to ours

    def __str__(self):
        ratio = self.theirs / self.ours
        cells = (self.work, shown(self.ours), self.peer, shown(self.theirs), f"{ratio:.3g}")
        return (
            f"| {' | '.join(cells)} | {self.goal:.3g}{'' if ratio >= self.goal else ', missed'} |"
        )


def shown(seconds):
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if seconds * scale >= 1 or unit == "µs":
            return f"{seconds * scale:.3g} {unit}"
    return ""


def run(*command):
    """Its seconds, and the megabytes of its largest process."""
    started = perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status):
        raise RuntimeError(f"{command} failed")
    return perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def best(*command):
    return min(run(*command)[0] for _ in range(7))
