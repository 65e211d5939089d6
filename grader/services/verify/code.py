"""Testing a code exercise itself."""

from collections.abc import Iterator

from exercises.code import CodeExercise
from exercises.code.examples import examples_in
from exercises.code.function import Function
from exercises.code.outputs import fault
from exercises.exercise import as_author_error
from grader.marking.code.judging import mark_of
from grader.marking.code.marking import CodeJob, mark_code
from grader.marking.mark import Status
from grader.marking.sandbox.inside.serialize import serialized
from grader.marking.sandbox.runner import Call, Run
from templates import markup, wording


def problems(exercise: type[CodeExercise]) -> list[str]:
    """What is wrong with a code exercise, in sentences. If its code fails, raises `AuthorError`."""
    with as_author_error(exercise.path):
        found = [text for each in exercise.functions.values() for text in _function(exercise, each)]
    return [*found, *_files(exercise), *_pages(exercise)]


def _files(exercise: type[CodeExercise]) -> Iterator[str]:
    names = list(exercise.parts)
    trials = [
        ("the starter", exercise.starter(names), names, Status.BLANK),
        ("the model", exercise.model(names), names, Status.CORRECT),
        *(("the model, asked alone,", exercise.model([n]), [n], Status.CORRECT) for n in names),
    ]
    jobs = [CodeJob(exercise, asked, {exercise.filename(): text}) for _, text, asked, _ in trials]
    # It is the author's own code, which this process has already run.
    marked = mark_code(jobs, cache={}, no_sandbox=True)
    for (what, _, _, status), marks in zip(trials, marked, strict=True):
        for name, mark in marks.items():
            if mark.status != status:
                yield f"{name} in {what} is marked {mark.status}. {mark.rule}\n{mark.feedback}"


def _function(exercise: type[CodeExercise], function: Function) -> Iterator[str]:
    name, shown = function.name, list(examples_in(exercise.starter([function.name])))
    if not function.model.__doc__:
        yield f"{name} needs a docstring, which tells students what to write."
    if not shown or len(shown) < len(function.examples):
        yield f"{name} needs examples, each with arguments that are small arrays or literals."
    if len(function.cases) == len(function.examples):
        yield f"{name} has no hidden inputs."
    elif not any(
        fault(function.spec, serialized(function.cases[0].expected), case.expected)
        for case in function.cases
    ):
        yield f"{name} has the same result on every input, so a constant would earn the marks."
    for mistake, results in function.wrong_results.items():
        calls = [
            Call(serialized(each[0])) if each else Call(error="It failed.") for each in results
        ]
        mark = mark_of(function, Run("", calls))
        if not mark.mistake:
            yield f"no input of {name} brings out the mistake {mistake.name}."
        elif mark.mistake != mistake.name:
            yield f"the mistake {mistake.name} of {name} is taken for {mark.mistake}."


def _pages(exercise: type[CodeExercise]) -> Iterator[str]:
    problem = exercise()
    parts = {name: wording.part_question(problem, name) for name in exercise.parts}
    if len(parts) > 1:
        yield from (f"the wording has no block {name}." for name, text in parts.items() if not text)
    advice = (mistake.advice for each in exercise.mistakes.values() for mistake in each)
    with as_author_error(exercise.path):
        for text in (
            wording.question(problem),
            *parts.values(),
            wording.solution(problem),
            *advice,
        ):
            markup.html(text)
