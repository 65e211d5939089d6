"""Starting a sandbox's fork server, and sending it runs."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.marking.sandbox.inside.protocol import READY, REPLY, REQUEST, SCRATCH, Ending, Limits

_ROOT = Path(__file__).parents[3]
_START = (
    "import sys; sys.path.insert(0, sys.argv.pop(1));"
    "from grader.marking.sandbox.inside.server import main; main()"
)
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class NotRun(Exception):
    """The code could not be run, through no fault of its own. The message says why."""


@dataclass(frozen=True)
class Confinement:
    """How students' code is to be confined and limited."""

    confined: bool = True
    user: str = ""  # run as this user, where the system has nothing better
    limits: Limits = Limits()  # noqa: RUF009 (it is frozen)

    @classmethod
    def chosen(cls, *, no_sandbox: bool = False) -> "Confinement":
        """The confinement that `--no-sandbox` and LINQUIZ_SANDBOX_USER ask for."""
        return cls(not no_sandbox, os.environ.get("LINQUIZ_SANDBOX_USER", ""))


class Server:
    """One fork server process, which does one run at a time."""

    def __init__(self, confinement: Confinement) -> None:
        self._limits = confinement.limits
        self._folder = TemporaryDirectory(prefix="linquiz-", ignore_cleanup_errors=True)
        self._home = Path(self._folder.name).resolve()
        (self._home / SCRATCH).mkdir()
        (self._home / REQUEST).touch()
        (self._home / REPLY).touch()
        settings = json.dumps(asdict(confinement) | {"home": str(self._home)})
        environment = dict.fromkeys(_ONE_THREAD, "1") | {"TMPDIR": str(self._home / SCRATCH)}
        for name in ("SYSTEMROOT", "LD_LIBRARY_PATH"):  # some Pythons cannot start without
            if name in os.environ:
                environment[name] = os.environ[name]
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-B", "-X", "utf8", "-c", _START, str(_ROOT), settings],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._home,
            env=environment,
            start_new_session=True,
        )
        if (greeting := self._read_line()) != READY:
            self.close()
            raise refusal(greeting) if greeting else NotRun(f"{sys.executable} -I did not start.")

    def run(self, request: bytes) -> tuple[bytes, Ending]:
        """Do one run. Returns its reply, which is not to be trusted, and how it ended."""
        assert self._process.stdin
        (self._home / REQUEST).write_bytes(request)
        with (self._home / REPLY).open("w+b") as reply:
            self._process.stdin.write(b"\n")
            self._process.stdin.flush()
            if not (ending := self._read_line()):
                raise NotRun("The sandbox stopped unexpectedly. Grade again.")
            for left in (self._home / SCRATCH).iterdir():
                (shutil.rmtree if left.is_dir() and not left.is_symlink() else os.unlink)(left)
            return reply.read(self._limits.disk), Ending(ending)

    def close(self) -> None:
        """End the process, and remove its folder."""
        self._process.kill()
        with suppress(OSError), self._process:  # leaving closes its pipes and waits
            pass
        self._folder.cleanup()

    def _read_line(self) -> str:
        assert self._process.stdout
        return self._process.stdout.readline().decode(errors="replace").strip()


def refusal(reason: str) -> NotRun:
    """The error for a machine on which code cannot be confined."""
    return NotRun(
        f"The code was not run, because it cannot be confined here: {reason.rstrip('.')}. "
        "Grade on Linux 5.13 or later or on macOS, or pass --no-sandbox if you trust the code."
    )
