"""Reading a quiz file. Whatever is wrong with it is said here, before anything is built."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from exercises.answers.unreadable import Unreadable
from exercises.catalogue import find, is_custom
from exercises.errors import InputError, suggest
from exercises.quiz.dates import moment, zone_named
from exercises.quiz.issuing import issue
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.problem import ExerciseLoader, Problem
from exercises.quiz.toml import read_toml, with_plain_keys

MAX_PROBLEMS = 200
MAX_CHOICES = 26
_WRITTEN_OUT = ("prompt", "kind", "answer", "choices", "solution")
_FROM_EXERCISE = ("exercise", "options", "given", "parts")
_WORDS = ("kind", "style", "marks", "solutions")

Model = TypeVar("Model", Quiz, Spec)


@dataclass(frozen=True)
class QuizFile:
    quiz: Quiz
    specs: list[Spec]  # one for each numbered problem
    loader: ExerciseLoader


def read_quiz(path: Path) -> QuizFile:
    table, text = read_toml(path)
    table = with_plain_keys(table, str(path))
    entries = table.pop("problem", [])
    with _at(str(path)):
        quiz = _quiz(table, path.stem)
        entries = [entries] if isinstance(entries, dict) else entries
        if not (isinstance(entries, list) and {type(entry) for entry in entries} == {dict}):
            raise InputError("it has no problems. Start each with a line that says [[problem]].")

    headers = re.finditer(r"(?im)^[ \t]*\[\[?\s*problem\s*\]", text)
    lines = (f", line {text.count(chr(10), 0, header.start()) + 1}" for header in headers)
    sources: dict[str, Path] = {}
    loader = ExerciseLoader(sources=sources)
    specs: list[Spec] = []
    for entry in entries:
        with _at(f"{path}{next(lines, '')}, problem {len(specs) + 1}"):
            entry = with_plain_keys(entry, "in this problem")
            count = entry.pop("count", 1)
            if not str(count).isdecimal() or not 0 < int(count) <= MAX_PROBLEMS - len(specs):
                raise InputError(
                    f"count must be a whole number from 1 up, and a quiz may have at most "
                    f"{MAX_PROBLEMS} problems."
                )
            spec = _spec(entry)
            names = [_shelved(name, path.parent, sources) for name in spec.exercise]
            spec = replace(spec, exercise=names)
            _try_out(spec, quiz, loader)
            specs += [spec] * int(count)
    return QuizFile(quiz, specs, loader)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise InputError(f"{place}: the answer cannot be read. {error}") from None
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def _quiz(table: dict[str, Any], stem: str) -> Quiz:
    if "id" in table:
        raise InputError("a quiz's id is its file's name. Remove the line that sets id.")
    settings = {"id": stem, "title": stem} | table
    for name in ("title", "seed"):
        settings[name] = str(settings.get(name, ""))
    if "timezone" in settings:
        settings["timezone"] = zone_named(str(settings["timezone"])).key
    for name in settings.keys() & {"opens", "due"}:
        time = moment(settings[name], settings.get("timezone", ""), starts=name == "opens")
        settings[name] = time
    if "opens" in settings and "due" in settings and settings["opens"] >= settings["due"]:
        raise InputError("it opens after it is due. Correct `opens` or `due`.")
    return _converted(settings, Quiz, also="problem")


def _spec(entry: dict[str, Any]) -> Spec:
    for name in ("exercise", "parts"):
        if isinstance(entry.get(name), str):
            entry[name] = [entry[name]]
    if "answer" in entry:
        entry["answer"] = _as_text(entry["answer"])
    if isinstance(entry.get("choices"), list):
        entry["choices"] = [_as_text(choice) for choice in entry["choices"]]
        entry.setdefault("kind", "choice")
    spec = _converted(entry, Spec, also="count")

    foreign = _WRITTEN_OUT if spec.exercise else _FROM_EXERCISE
    if not spec.exercise and not (spec.prompt and spec.kind and spec.answer):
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


def _converted(table: dict[str, Any], model: type[Model], also: str) -> Model:
    known = [*(field.name for field in msgspec.structs.fields(model)), also]
    for name in table:
        if name not in known:
            hint = suggest(name, known)
            if model is Spec and name in Quiz.__struct_fields__:
                hint = "Move it above the first [[problem]]."
            raise InputError(f'"{name}" is not a key that it can have. {hint}')
    for name in _WORDS:
        if isinstance(table.get(name), str):
            table[name] = table[name].strip().lower()
    try:
        return msgspec.convert(table, model, strict=False)
    except msgspec.ValidationError as error:
        complaint, _, path = str(error).partition(" - at `$.")
        name = re.split(r"\W", path)[0]
        fields = {field.name: field.type for field in msgspec.inspect.type_info(model).fields}  # type: ignore[attr-defined]
        allowed = getattr(fields.get(name), "values", None)
        cure = suggest(str(table[name]), allowed) if allowed else f"{complaint}."
        raise InputError(f"{name} cannot be {table.get(name)!r}. {cure}") from None


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _shelved(name: str, folder: Path, sources: dict[str, Path]) -> str:
    """The name that the key keeps: the bank's own spelling, or the place of build's copy."""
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
