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
from grader.marking.sandbox.inside.serialize import NotPlain, plain, unpacked


def answer(home: Path, limits: Limits, enter: Callable[[], None]) -> None:
    request = json.loads((home / REQUEST).read_bytes())
    reply = (home / REPLY).open("wb", buffering=0)
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def say(step: str, **facts: Any) -> None:
        reply.write(f"{encode({'step': step, **facts})}\n".encode(errors="replace"))

    try:
        enter()
    except Exception as error:
        return say("refused", error=str(error))
    say("confined")
    _settle_in(limits)
    with cpu_limit(limits.seconds):
        submission = Submission(request["files"], limits.seconds, cautious=request["cautious"])
    sys.meta_path.append(submission)
    for name, inputs in request["calls"].items():
        if not (file := submission.file_with(name, set(request["asked"]))):
            say("absent")
            continue
        _reseed()
        function = getattr(submission.module(file), name, None)
        say("loaded", file=file.name)
        if name in file.broken or not callable(function):
            missing = f"NameError: {name} is not a function.{submission.cause_of(name)}"
            say("called", error=file.broken.get(name, missing))
        else:
            for arguments in inputs:
                say("called", **(facts := _call(submission, function, arguments, limits)))
                if "spent" in facts:
                    return say("done")  # the next function gets a fresh process
        say("done")
    return None


def _settle_in(limits: Limits) -> None:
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
            _UNLISTED.append(sys.modules.pop(name))


_UNLISTED: list[Any] = []  # freeing them would take time


def _reseed() -> None:
    """So that code which starts from a random guess earns the same at every regrade."""
    random.seed(0)
    np.random.seed(0)


def _call(
    submission: Submission, function: Callable[..., Any], arguments: list[Any], limits: Limits
) -> dict[str, Any]:
    printed = sys.stdout = sys.stderr = _Printed(limits.printed)
    facts: dict[str, Any]
    try:
        with cpu_limit(limits.seconds):
            facts = {"value": plain(function(*map(unpacked, arguments)))}
    except NotPlain as error:
        facts = {"error": f"It returned {error}."}
    except (OutOfTime, MemoryError) as error:
        facts = {"error": submission.describe(error), "spent": True}
    except BaseException as error:
        facts = {"error": submission.describe(error)}
    return facts | {"printed": printed.text} if printed.text else facts


class _Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text[: self.most - len(self.text)]
        return len(text)
