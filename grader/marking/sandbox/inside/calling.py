"""One run: load a submission, call its functions, and write a line of JSON at every step."""

import io
import json
import random
import signal
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from grader.marking.sandbox.inside.loading import OutOfTime, Submission, cpu_limit
from grader.marking.sandbox.inside.protocol import REPLY, REQUEST, Limits
from grader.marking.sandbox.inside.serialize import NotSerializable, decode_argument, serialized


def run_request(home: Path, limits: Limits, enter: Callable[[], None]) -> None:
    """Confine this process with `enter`, then do the request in `home` and write the reply."""
    request = json.loads((home / REQUEST).read_bytes())
    reply = (home / REPLY).open("wb", buffering=0)
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def report(step: str, **facts: Any) -> None:
        reply.write(f"{encode({'step': step, **facts})}\n".encode(errors="replace"))

    try:
        enter()
    except Exception as error:
        return report("refused", error=str(error))
    report("confined")
    _set_up_interpreter(limits)
    with cpu_limit(limits.seconds):
        submission = Submission(
            request["files"], limits.seconds, definitions_only=request["definitions_only"]
        )
    sys.meta_path.append(submission)
    for name, inputs in request["calls"].items():
        if not (file := submission.file_with(name, set(request["asked"]))):
            report("absent")
            continue
        _reseed()
        function = getattr(submission.module(file), name, None)
        report("loaded", file=file.name)
        if name in file.broken or not callable(function):
            missing = f"NameError: {name} is not a function.{submission.cause_of(name)}"
            report("called", error=file.broken.get(name, missing))
        else:
            for arguments in inputs:
                report("called", **(facts := _call(submission, function, arguments, limits)))
                if "spent" in facts:
                    return report("done")  # the next function gets a fresh process
        report("done")
    return None


def _set_up_interpreter(limits: Limits) -> None:
    """Give the student's code a timer, its own streams, and only the modules that it may import."""

    def out_of_time(*_: object) -> NoReturn:
        raise OutOfTime

    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, out_of_time)
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = _Printed(limits.printed)
    sys.argv = ["submission"]
    warnings.simplefilter("ignore")
    # Libraries that the server needed are not there to be imported.
    kept = {*sys.stdlib_module_names, "numpy"}
    for name in [name for name in sys.modules if name.partition(".")[0] not in kept]:
        if not name.startswith("_"):
            _HIDDEN_MODULES.append(sys.modules.pop(name))


_HIDDEN_MODULES: list[Any] = []  # freeing them would take time


def _reseed() -> None:
    """Seed the generators, so that random code earns the same at every regrade."""
    random.seed(0)
    np.random.seed(0)


def _call(
    submission: Submission, function: Callable[..., Any], arguments: list[Any], limits: Limits
) -> dict[str, Any]:
    """The outcome of one call, as fields of the reply. With `spent`, the process must not go on."""
    printed = sys.stdout = sys.stderr = _Printed(limits.printed)
    facts: dict[str, Any]
    try:
        with cpu_limit(limits.seconds):
            facts = {"value": serialized(function(*map(decode_argument, arguments)))}
    except NotSerializable as error:
        facts = {"error": f"It returned {error}."}
    except (OutOfTime, MemoryError) as error:
        facts = {"error": submission.describe(error), "spent": True}
    except BaseException as error:
        facts = {"error": submission.describe(error)}
    return facts | {"printed": printed.text} if printed.text else facts


class _Printed(io.TextIOBase):
    """A stream that keeps the start of what is printed."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text[: self.most - len(self.text)]
        return len(text)
