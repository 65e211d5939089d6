"""Calling a submission's functions in a sandbox, and reading the results."""

import json
from collections.abc import Iterator, Mapping, Sequence
from queue import Empty, SimpleQueue
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from grader.marking.sandbox.inside.protocol import Ending
from grader.marking.sandbox.inside.serialize import DEEPEST, encode_argument
from grader.marking.sandbox.process import Confinement, NotRun, Server, refusal

LONGEST = 500_000  # characters of code in one file
_SELF_TEST = """
def f():
    import colorsys, numpy as np  # the first is read from disk
    X = np.cov(np.arange(12).reshape(3, 4) ** 2)
    return np.median([len(each(X @ X)[1]) for each in (np.linalg.svd, np.linalg.eig)])
"""
_ENDINGS = {
    Ending.EXITED: "It ended the program, or returned too much.",
    Ending.CRASHED: "It crashed Python.",
    Ending.TIME: "It ran out of time. Does a loop never end?",
    Ending.STALLED: "It waited for too long, and was stopped.",
    Ending.DISK: "It wrote too much to disk, and was stopped.",
}


class Call(Struct, omit_defaults=True):
    """What one call of a student's function returned or raised, and what it printed."""

    value: Any = None  # nested lists of numbers, strings and None
    error: str = ""
    printed: str = ""


class Run(Struct, omit_defaults=True):
    """The calls of one function. They stop early at an error that ended the process."""

    file: str = ""
    calls: list[Call] = []  # none if the function was not written
    too_long: list[str] = []  # the files that were left out for their size
    unreliable: bool = False  # the machine may be to blame, so it is not worth keeping


def _nested(depth: int) -> Any:
    leaf = bool | int | float | str | None
    return leaf | list[_nested(depth - 1)] if depth else leaf  # type: ignore[misc]


_Text = Annotated[str, Meta(max_length=4000)]
_Value: Any = _nested(DEEPEST + 1)


class _Step(Struct):
    """A line of a reply. The student's code could have written it, so it is held to this form."""

    step: str
    file: _Text = ""
    value: _Value = None
    error: _Text = ""
    printed: _Text = ""


def inputs_as_text(inputs: Sequence[Sequence[Any]]) -> str:
    """The arguments of each call of one function as JSON, made once for a whole class."""
    return json.dumps(
        [[encode_argument(argument) for argument in arguments] for arguments in inputs]
    )


class Runner:
    """Runs submissions. Threads may share one: it starts a server for each that is busy."""

    def __init__(self, confinement: Confinement) -> None:
        self.confinement = confinement
        self._idle: SimpleQueue[Server] = SimpleQueue()
        self._servers: list[Server] = []
        self._refusal = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._refusal = "Grading was interrupted."
        for server in self._servers:
            server.close()

    def run(self, files: Mapping[str, str], calls: Mapping[str, str]) -> dict[str, Run]:
        """Call each function on its `inputs_as_text`, or raise `NotRun`.

        A function that takes the process down is charged with that, and the rest get a new one.
        """
        too_long = [name for name, source in files.items() if len(source) > LONGEST]
        files = {name: source for name, source in files.items() if name not in too_long}
        runs: dict[str, Run] = {}
        definitions_only = unreliable = False
        while left := [name for name in calls if name not in runs]:
            rest = {name: calls[name] for name in left}
            reply, ending = self._send(
                _request(files, rest, asked=list(calls), definitions_only=definitions_only)
            )
            finished, cut_short = _runs(reply)
            runs.update(zip(left, finished, strict=False))
            if len(finished) >= len(left) or (finished and not cut_short):
                continue
            unreliable |= ending in (Ending.STALLED, Ending.CRASHED)
            if cut_short or definitions_only:
                run = runs[left[len(finished)]] = cut_short or Run()
                run.calls.append(Call(error=_ENDINGS[ending]))
            else:
                definitions_only = True  # the top level ended the process, so try without it
        for run in runs.values():
            run.unreliable, run.too_long = unreliable, too_long
        return runs

    def _send(self, request: bytes) -> tuple[bytes, Ending]:
        try:
            server = self._server()
            answer = server.run(request)
        except OSError as error:
            raise NotRun(f"The sandbox failed: {error}. Grade again.") from None
        self._idle.put(server)
        return answer

    def _server(self) -> Server:
        if self._refusal:
            raise NotRun(self._refusal)
        try:
            return self._idle.get_nowait()
        except Empty:
            pass
        try:
            self._servers.append(server := Server(self.confinement))
            _self_test(server)
        except NotRun as error:
            self._refusal = str(error)
            raise
        return server


def _request(files: Mapping[str, str], calls: Mapping[str, str], **settings: Any) -> bytes:
    inputs = ",".join(f"{json.dumps(name)}:{text}" for name, text in calls.items())
    return f'{json.dumps({"files": files, **settings})[:-1]},"calls":{{{inputs}}}}}'.encode()


def _self_test(server: Server) -> None:
    """Raise `NotRun` unless a small numpy program works, since a class would else score 0."""
    request = _request({"sound.py": _SELF_TEST}, {"f": "[[]]"}, asked=["f"], definitions_only=False)
    reply, ending = server.run(request)
    finished, _ = _runs(reply)
    call = finished[0].calls[0] if finished else Call(error=_ENDINGS[ending])
    if call.value != 3:
        raise refusal(f"numpy does not work in the sandbox ({' '.join(call.error.split())})")


def _runs(reply: bytes) -> tuple[list[Run], Run | None]:
    """The runs in a reply that finished, and the one that was under way, if any."""
    steps = _steps(reply)
    first = next(steps, _Step("refused", error="the process did not start"))
    if first.step != "confined":
        raise refusal(first.error[:200])
    finished: list[Run] = []
    current = None
    for step in steps:
        if step.step == "absent":
            finished.append(Run())
        elif step.step == "loaded":
            current = Run(step.file)
        elif current and step.step == "called":
            current.calls.append(Call(step.value, step.error, step.printed))
        elif current:
            finished.append(current)
            current = None
    return finished, current


def _steps(reply: bytes) -> Iterator[_Step]:
    for line in reply.splitlines():
        try:
            yield msgspec.json.decode(line, type=_Step)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return
