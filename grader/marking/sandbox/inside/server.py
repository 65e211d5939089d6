"""A process that holds numpy and nothing else, and forks once for each run.

It never reads a request or a reply, so no fork inherits a trace of the student before.
"""

import json
import os
import signal
import site
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

import numpy as np

from grader.marking.sandbox.inside import confining
from grader.marking.sandbox.inside.calling import run_request
from grader.marking.sandbox.inside.protocol import READY, REPLY, SCRATCH, Ending, Limits

# Numpy imports these on first use, which would be slow in each fork, or out of its reach.
_NUMPY = "char fft linalg ma matlib polynomial random rec strings testing typing lib.stride_tricks"
_TICK = 0.05  # seconds between looks at a run
_WALLS = 5  # a whole run may take this many times as long as one call
_ONCE = "once"


def main() -> None:
    """Say "ready" or why not. Then, for each line of input, do a run and say how it ended."""
    settings = json.loads(sys.argv[1])
    home, limits = Path(settings["home"]), Limits(**settings["limits"])
    try:
        enter = _prepare(home, limits, settings["confined"], settings["user"])
    except Exception as error:
        print(" ".join(str(error).split()) or type(error).__name__, flush=True)
        return
    if _ONCE in sys.argv:
        _child(home, limits, enter)
    print(READY, flush=True)
    for _ in sys.stdin:
        ending = _spawn(limits) if sys.platform == "win32" else _fork(home, limits, enter)
        print(ending, flush=True)


def _prepare(home: Path, limits: Limits, confined: bool, user: str) -> confining.Enter:
    """Load all that a run needs. Returns the function by which each fork confines itself."""
    for name in _NUMPY.split():
        import_module(f"numpy.{name}")
    np.linalg.svd(np.eye(3) @ np.eye(3))  # some builds load their LAPACK on first use
    if confined and sys.platform == "linux":
        confining.load_libraries()
    # From here on, the same can be imported on every machine, and none of it is ours.
    sys.path[:] = takewhile(lambda path: path not in site.getsitepackages(), sys.path[1:])
    if not confined:
        return confining.limit_only(home, limits)
    if user:
        return confining.confine_as_user(home, limits, user)
    return confining.confine_by_system(home, limits)


def _child(home: Path, limits: Limits, enter: confining.Enter) -> NoReturn:
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        os.chdir(home / SCRATCH)
        run_request(home, limits, enter)
    finally:
        os._exit(0)


def _fork(home: Path, limits: Limits, enter: confining.Enter) -> Ending:
    """Do one run in a child process. Returns how it ended."""
    if not (child := os.fork()):
        os.setpgid(0, 0)
        _child(home, limits, enter)
    watch = _Watch(home, limits)

    def check_limits(*_: object) -> None:
        if watch.tick():
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)

    signal.signal(signal.SIGALRM, check_limits)
    signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    _, status, usage = os.wait4(child, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child, signal.SIGKILL)  # unconfined code may have started others
    exit_code = os.waitstatus_to_exitcode(status)
    seconds = usage.ru_utime + usage.ru_stime
    if exit_code == -signal.SIGPROF or seconds > 0.95 * limits.total_seconds:
        return Ending.TIME
    return watch.ending or (Ending.CRASHED if exit_code < 0 else Ending.EXITED)


def _spawn(limits: Limits) -> Ending:
    """Do one run in a new process, limited by the clock alone, since Windows cannot fork."""
    try:
        done = subprocess.run([*sys.orig_argv, _ONCE], timeout=limits.wall_seconds)
    except subprocess.TimeoutExpired:
        return Ending.STALLED
    return Ending.CRASHED if done.returncode else Ending.EXITED


class _Watch:
    """Checks a run's wall time and disk use. It counts ticks, so a machine's sleep is free."""

    def __init__(self, home: Path, limits: Limits) -> None:
        self.home, self.limits = home, limits
        self.ticks = self.idle = self.replied = 0
        self.ending: Ending | None = None

    def tick(self) -> Ending | None:
        """Look at the run once. Returns why it must be stopped, if it must."""
        replied = (self.home / REPLY).stat().st_size
        self.ticks += 1
        self.idle = self.idle + 1 if replied == self.replied else 0
        self.replied = replied
        if max(self.idle, self.ticks / _WALLS) * _TICK > self.limits.wall_seconds:
            self.ending = Ending.STALLED
        elif self._scratch_is_full():
            self.ending = Ending.DISK
        return self.ending

    def _scratch_is_full(self) -> bool:
        used = 0
        with os.scandir(self.home / SCRATCH) as entries:
            for count, entry in enumerate(entries):
                with suppress(FileNotFoundError):
                    used += entry.stat(follow_symlinks=False).st_size
                if count >= self.limits.files or used > self.limits.disk:
                    return True
        return False
