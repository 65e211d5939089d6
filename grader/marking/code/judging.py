"""Marking what a function returned, and wording the feedback."""

import re
from collections.abc import Sequence

import numpy as np

from exercises.code.examples import Case, call_text, result_text
from exercises.code.function import Function
from exercises.code.outputs import fault
from exercises.parts import Mistake
from grader.marking.mark import Mark, Status
from grader.marking.sandbox.runner import LONGEST, Call, Run

_LONGEST = 2000  # characters of one value
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_NO_RESULT = Call(error="It did not return.")


def mark_of(function: Function, run: Run) -> Mark:
    """The mark that a run of the function earns."""
    cases = function.cases
    if not run.calls:
        return mark_missing(function.name, run)
    faults = faults_of(function.spec, cases, run)
    rule = printable(f"Right on {faults.count('')} of {len(cases)} inputs, in {run.file}.")
    if not any(faults):
        return Mark(Status.CORRECT, 1.0, rule=rule)
    feedback = failure(function.name, function.spec, cases, run, faults)
    if mistake := _diagnosis(function, run.calls, faults):
        return Mark(Status.WRONG, 0.0, feedback, mistake.name, mistake.advice, rule)
    if _only_on_integers(cases, faults):
        feedback += "\nIt fails only on arrays of integers. Convert them with .astype(float)."
    return Mark(Status.WRONG, 0.0, feedback, rule=rule)


def mark_missing(name: str, run: Run) -> Mark:
    """The mark of a function that is in none of the files that were run."""
    if run.too_long:
        return Mark(Status.UNREADABLE, feedback=_too_long(run), rule="Its file was not run.")
    feedback = f"The function {name} has not been written."
    return Mark(Status.BLANK, feedback=feedback, rule="It is missing, or still the starter's.")


def faults_of(spec: str, cases: Sequence[Case], run: Run) -> list[str]:
    """For each case, what is wrong with its result, or an empty text if it is right."""
    calls = [*run.calls, *[_NO_RESULT] * len(cases)]
    return [
        call.error or fault(spec, call.value, case.expected)
        for case, call in zip(cases, calls, strict=False)
    ]


def failure(name: str, spec: str, cases: Sequence[Case], run: Run, faults: list[str]) -> str:
    """The feedback on the first case that failed, which is the smallest."""
    index = next(index for index, found in enumerate(faults) if found)
    case, call = cases[index], run.calls[index] if index < len(run.calls) else _NO_RESULT
    lines = [
        f"File:     {run.file}",
        f"Call:     {_shortened(call_text(name, case.arguments))}",
        f"Expected: {_shortened(result_text(spec, case.expected))}",
    ]
    if not call.error:
        lines.append(f"Returned: {_shortened(result_text(spec, call.value))}")
    if call.printed:
        lines.append(f"Printed:  {call.printed.rstrip()}")
    return printable("\n".join([*lines, faults[index], _too_long(run)]).rstrip())


def printable(text: str) -> str:
    """The text with nothing that a terminal would obey, or that XML cannot hold."""
    return _CONTROL.sub("\ufffd", text)


def _too_long(run: Run) -> str:
    limit = f"has over {LONGEST:,} characters of code, so it was not run. Hand in less."
    return printable("\n".join(f"{name} {limit}" for name in run.too_long))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]} …"


def _diagnosis(function: Function, calls: list[Call], faults: list[str]) -> Mistake | None:
    """The first named mistake that gives the student's results wherever it applies, if any."""
    for mistake, results in function.wrong_results.items():
        compared = [
            (call.value, possible, found)
            for call, possible, found in zip(calls, results, faults, strict=False)
            if possible and not call.error
        ]
        # Agreeing on a few inputs, with errors on the rest, is no evidence.
        enough = 2 * len(compared) > sum(map(bool, results))
        if (
            enough
            and any(found for *_, found in compared)
            and all(_among(function.spec, value, possible) for value, possible, _ in compared)
        ):
            return mistake
    return None


def _among(spec: str, value: object, results: list[object]) -> bool:
    return any(not fault(spec, value, result) for result in results)


def _only_on_integers(cases: Sequence[Case], faults: list[str]) -> bool:
    whole = [
        all(each.dtype.kind == "i" for each in case.arguments if isinstance(each, np.ndarray))
        for case in cases
    ]
    failed = [is_whole for is_whole, found in zip(whole, faults, strict=True) if found]
    return all(failed) and not all(whole) and 2 * len(failed) > sum(whole)
