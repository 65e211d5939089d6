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
    if seconds >= 1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def run(*command):
    """Its seconds, and the megabytes of its largest process."""
    started = perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status):
        raise RuntimeError(f"{command} failed")
    return perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def best(*commands):
    """The least time of each, over rounds in which they take turns."""
    rounds = [[run(*command)[0] for command in commands] for _ in range(9)]
    return map(min, zip(*rounds, strict=True))
