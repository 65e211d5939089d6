"""Trying a student's code on the examples in their handout. It needs no key."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from exercises.catalogue import bank, find
from exercises.code import CodeExercise
from exercises.code.examples import Example, call_text, examples_in, result_text
from exercises.errors import InputError
from exercises.files import read_bytes
from grader.marking.code.judging import failure, faults_of, mark_missing
from grader.marking.code.source import source_of
from grader.marking.sandbox.process import Confinement
from grader.marking.sandbox.runner import Run, Runner, inputs_as_text

_LARGEST = 50_000_000  # bytes of a file; a notebook holds its pictures
_MOST = 50  # examples, and neighboring files


@dataclass(frozen=True)
class Checked:
    """How one function did on its examples, with the text to show the student."""

    name: str
    passed: bool
    text: str


def check_code(
    code: Path | Mapping[str, str], *, starters: Sequence[str] = (), confined: bool = False
) -> list[Checked]:
    """Try one file, or sources by name, on the examples of `starters`.

    Without starters, the examples are those in the code itself, or else in a starter beside the
    file or in the bank. Anyone's code but one's own must be `confined`, which raises `NotRun` where
    it cannot be.
    """
    files, neighbors = _with_neighbors(code) if isinstance(code, Path) else (dict(code), [])
    examples = _by_function(starters) if starters else _find_examples(files, neighbors)
    if not examples:
        raise InputError(
            f"{', '.join(files) or 'The submission'} has none of the handout's functions. Keep "
            "their names, and keep the starter file in the same folder."
        )
    calls = {
        name: inputs_as_text([example.case.arguments for example in each])
        for name, each in examples.items()
    }
    with Runner(Confinement.chosen(no_sandbox=not confined)) as runner:
        runs = runner.run(files, calls)
    return [_checked(name, examples[name], run) for name, run in runs.items()]


def _checked(name: str, examples: list[Example], run: Run) -> Checked:
    if not run.calls:
        return Checked(name, False, mark_missing(name, run).feedback)
    spec, cases = examples[0].spec, [example.case for example in examples]
    if any(faults := faults_of(spec, cases, run)):
        return Checked(name, False, failure(name, spec, cases, run, faults))
    lines = (
        f"{call_text(name, case.arguments)} gives {result_text(spec, call.value)}"
        for case, call in zip(cases, run.calls, strict=False)
    )
    return Checked(name, True, "\n".join(lines))


def _with_neighbors(path: Path) -> tuple[dict[str, str], list[str]]:
    """The sources of a file and of those that it imports, and of all scripts in its folder."""
    files = {path.name: source_of(path.name, read_bytes(path, _LARGEST))}
    others = {}
    for other in islice(sorted(path.parent.glob("*.py")), _MOST):
        with suppress(InputError):
            others[other.name] = source_of(other.name, read_bytes(other, _LARGEST))
    while imported := _imported(files.values()) & others.keys() - files.keys():
        files |= {name: others[name] for name in sorted(imported)}
    return files, list(others.values())


def _imported(sources: Iterable[str]) -> set[str]:
    return {f"{n}.py" for s in sources for n in re.findall(r"\b(?:import|from) +(\w+)", s)}


def _find_examples(files: Mapping[str, str], neighbors: list[str]) -> dict[str, list[Example]]:
    """The examples for each function in the files: their own, or else a starter's."""
    own = _by_function(files.values())
    defined = _signatures("\n".join(files.values()))
    found: dict[str, list[Example]] = {}
    for starter in (*neighbors, *_bank_starters()):
        signatures = _signatures(starter)
        for name, examples in _by_function([starter]).items():
            # Beside examples of its own, a function of the same name may be a mere helper.
            if name in defined and (not own or defined[name] == signatures.get(name)):
                found.setdefault(name, examples)
    found |= own
    return {name: found[name] for name in (*defined, *own) if name in found}


def _signatures(source: str) -> dict[str, str]:
    return dict(re.findall(r"^def +(\w+) *\(([^)\n]{0,200})", source, re.MULTILINE))


def _bank_starters() -> Iterator[str]:
    for exercise in (find(name) for name, topic in bank().items() if topic == "code"):
        assert issubclass(exercise, CodeExercise)
        yield exercise.starter(list(exercise.parts))


def _by_function(sources: Iterable[str]) -> dict[str, list[Example]]:
    examples: dict[str, dict[str, Example]] = {}
    for source in sources:
        for example in islice(examples_in(source), _MOST):
            same = examples.setdefault(example.function, {})
            if all(other.spec == example.spec for other in same.values()):
                same[example.lines()[0]] = example
    return {name: list(each.values()) for name, each in examples.items()}
