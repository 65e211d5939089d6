"""Reading a quiz file. Whatever is wrong with it is said here, before anything is built."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from exercises.answers.unreadable import Unreadable
from exercises.catalogue import find, is_custom
from exercises.errors import InputError, suggest
from exercises.formulas.definition import Definition
from exercises.quiz import definitions
from exercises.quiz.issuing import issue
from exercises.quiz.markdown import with_markdown_read
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.places import BadKey, Place
from exercises.quiz.problem import ExerciseLoader, Problem
from exercises.quiz.settings import converted, quiz_settings
from exercises.quiz.toml import as_text, read_toml, with_plain_keys

MAX_PROBLEMS = 200
MAX_CHOICES = 26
MAX_BYTES = 20_000_000  # of its problems with their pictures, which the key holds
_WRITTEN_OUT = ("prompt", "kind", "answer", "choices", "solution")
_FROM_EXERCISE = ("exercise", "options", "given", "parts")


@dataclasses.dataclass(frozen=True)
class QuizFile:
    path: Path
    quiz: Quiz
    specs: list[Spec]  # one for each numbered problem
    loader: ExerciseLoader


def read_quiz(path: Path, defaults: Mapping[str, Any] = {}) -> QuizFile:
    """The quiz in a file. `defaults` has the settings that hold unless the file has its own."""
    table, text = read_toml(path)
    table = with_plain_keys(table, str(path))
    if "problem" not in table and "prompt" in table:  # one problem, in a file of its own
        table, text = {"problem": {"exercise": path.name}}, ""
    entries = table.pop("problem", [])
    top = Place.top(path, text)
    table = with_markdown_read(table, top)
    with top.blamed():
        quiz = quiz_settings({**defaults, **table}, path.stem, "problem")
        entries = [entries] if isinstance(entries, dict) else entries
        if not (isinstance(entries, list) and {type(entry) for entry in entries} == {dict}):
            raise InputError("it has no problems. Start each with a line that says [[problem]].")

    sources: dict[str, Path] = {}
    loader = ExerciseLoader(sources=sources)
    specs: list[Spec] = []
    size = 0
    for entry, place in zip(entries, top.entries("problem"), strict=False):
        place = dataclasses.replace(place, name=f"problem {len(specs) + 1}")
        with place.blamed():
            entry = with_plain_keys(entry, "in this problem")
            count = entry.pop("count", 1)
            if not str(count).isdecimal() or not 0 < int(count) <= MAX_PROBLEMS - len(specs):
                raise InputError(
                    f"count must be a whole number from 1 up, and a quiz may have at most "
                    f"{MAX_PROBLEMS} problems."
                )
            spec = _with_exercises(entry, place, f"{quiz.id}-{len(specs) + 1}", sources)
            if (size := size + len(msgspec.json.encode(spec)) * int(count)) > MAX_BYTES:
                raise InputError(
                    f"with its pictures, a quiz may have {MAX_BYTES:,} bytes. Shrink them."
                )
            try:
                _try_out(spec, quiz, loader.of(spec))
            except Unreadable as error:
                raise InputError(f"the answer cannot be read. {error}") from None
            specs += [spec] * int(count)
    return QuizFile(path, quiz, specs, loader.of(*specs))


def _with_exercises(
    entry: dict[str, Any], place: Place, name: str, sources: dict[str, Path]
) -> Spec:
    """A problem's spec, with its exercises found. One written with formulas gets `name`."""
    if "exercise" not in entry and definitions.has_formulas(entry):
        found = {name: definitions.read_definition(entry, place, name)}
        rest = {key: value for key, value in entry.items() if key not in definitions.KEYS}
        spec = _spec(with_markdown_read(rest, place) | {"exercise": name})
    else:
        found, spec = {}, _spec(with_markdown_read(entry, place))
        names = [_shelved(each, place.path.parent, sources, found) for each in spec.exercise]
        spec = replace(spec, exercise=names)
    is_fixed = len(spec.exercise) == len(found) == 1 and not found[spec.exercise[0]].draws
    return replace(spec, definitions=found, given=(spec.given or {}) if is_fixed else spec.given)


def _spec(entry: dict[str, Any]) -> Spec:
    for name in ("exercise", "parts"):
        if isinstance(entry.get(name), str):
            entry[name] = [entry[name]]
    if "answer" in entry:
        entry["answer"] = as_text(entry["answer"])
    if isinstance(entry.get("choices"), list):
        entry["choices"] = [as_text(choice) for choice in entry["choices"]]
        entry.setdefault("kind", "choice")
    for name in entry:
        if name == "definitions" or (name in definitions.KEYS and name not in _WRITTEN_OUT):
            raise BadKey(f"{name} has no place beside exercise.", name)
        if name in Quiz.__struct_fields__ and name not in Spec.__struct_fields__:
            cure = "Move it above the first [[problem]]."
            raise BadKey(f'"{name}" is not a key that it can have. {cure}', name)
    spec = converted(entry, Spec, "count", *definitions.KEYS)

    foreign = _WRITTEN_OUT if spec.exercise else _FROM_EXERCISE
    is_text = spec.kind == "text"
    if is_text and spec.answer:
        raise InputError('staff mark kind = "text", so it has no answer. Call that `solution`.')
    if not spec.exercise and not (spec.prompt and spec.kind and (spec.answer or is_text)):
        raise InputError("give an exercise, or else all of prompt, kind and answer.")
    for name in filter(entry.__contains__, foreign):
        raise InputError(f"{name} has no place beside {'exercise' if spec.exercise else 'prompt'}.")
    if spec.given is not None and len(spec.exercise) > 1:
        raise InputError("givens belong to one exercise. Name just one, or remove `given`.")
    if not spec.exercise and (spec.choices or spec.kind == "choice" or spec.style == "choice"):
        if spec.kind != "choice" or not 2 <= len(spec.choices) <= MAX_CHOICES:
            raise InputError(
                f'a written-out multiple choice takes kind = "choice", from 2 to {MAX_CHOICES} '
                "choices = [...], and letters as its answer."
            )
        if len(set(spec.choices)) < len(spec.choices):
            raise InputError("two of the choices are the same. Remove one.")
    return spec


def _shelved(
    name: str, folder: Path, sources: dict[str, Path], found: dict[str, Definition]
) -> str:
    """The name that the key keeps: the bank's own spelling, or the place of build's copy.

    A Python file's path is added to `sources`, and a problem file's definition to `found`.
    """
    if definitions.is_problem_file(name):
        own = definitions.read_problem_file(folder / name)
        if found.setdefault(own.name, own) != own:
            raise InputError(f"two exercises are both called {own.name}. Rename one.")
        return own.name
    exercise = find(name, folder)
    if not is_custom(name):
        return exercise.name
    shelved = f"custom/{exercise.path.name}"
    if not sources.setdefault(shelved, exercise.path).samefile(exercise.path):
        raise InputError(f"two exercises are both called {exercise.path.name}. Rename one.")
    return shelved


def _try_out(spec: Spec, quiz: Quiz, loader: ExerciseLoader) -> None:
    """Issue one problem of each exercise, which brings out wrong options, parts and givens."""
    options = {name for each in spec.exercise for name in loader.find(each).options}
    for name in spec.options.keys() - options:
        raise InputError(f'there is no option "{name}". {suggest(name, options)}')
    for name in spec.exercise or [""]:
        own = {key: each for key, each in spec.options.items() if key in loader.find(name).options}
        single = replace(spec, exercise=[name] if name else [], options=own)
        problem = Problem(1, issue(0, single, quiz, loader, Random(0)), single, quiz, loader)
        problem.model_answers()
        if isinstance(spec.points, list) and len(spec.points) != len(problem.labels):
            raise InputError(
                f"points has {len(spec.points)} numbers, but the parts are "
                f"{', '.join(problem.labels)}. Give one for each, or one total."
            )
