"""What must hold of every single problem. Each check yields what it finds wrong."""

from collections.abc import Iterator
from string import ascii_uppercase

from exercises.errors import InputError
from exercises.exercise import as_author_error
from exercises.mistakes import own_results
from exercises.quiz.problem import Problem
from grader.marking.mark import Mark, Status
from grader.marking.written import mark_problem
from grader.views.sheets import solved
from templates import markup, terminal


def model_answer(problem: Problem) -> Iterator[str]:
    answers = problem.model_answers()
    for name, mark in mark_problem(problem, answers).items():
        if mark.status is not Status.CORRECT and not problem.kind(name).is_for_staff:
            typed = answers[problem.labels[name]]
            yield f'the model answer to "{name}", {typed}, is {mark.status}. {why(mark)}'


def mistakes(problem: Problem, diagnosed: set[str]) -> Iterator[str]:
    """A fault for each named mistake that is missed. Those that are found go in `diagnosed`."""
    exercise = problem.exercise
    for name, label in problem.labels.items():
        kind = problem.kind(name)
        with as_author_error(exercise.path):
            results = list(own_results(exercise, exercise.parts[name]))
        for mistake, result in results:
            typed = kind.write(result)
            mark = mark_problem(problem, {label: typed})[name]
            if mark.mistake == mistake.name:
                diagnosed.add(f"{name}: {mistake.name}")
                markup.html(mistake.advice)
            elif mark.status is Status.CORRECT:
                # Nothing can be done about luck on a yes or no, or on pinned givens.
                if not kind.guessable and problem.spec.given is None:
                    yield f'the mistake "{mistake.name}" gives {typed}, which earns the mark.'
            elif mark.mistake is None:
                yield f'the mistake "{mistake.name}", {typed}, is not diagnosed. {why(mark)}'


def survives_the_key(problem: Problem, original: object) -> Iterator[str]:
    """A fault for each way in which the stored problem differs from the `original` draw."""
    restored = problem.exercise
    for name in restored.givens:
        if getattr(restored, name) != getattr(original, name):
            yield f"the given {name} changes when it is stored in the key."
    for name in problem.labels:
        attribute = restored.parts[name].attribute
        if getattr(restored, attribute) != getattr(original, attribute):
            yield f'the answer to "{name}" depends on something besides the givens.'
    try:
        with as_author_error(restored.path):
            restored.validate()
    except InputError as error:
        yield f"its own givens are refused: {error}"


def renders(problem: Problem) -> Iterator[str]:
    view = solved(problem)
    texts = [view.question, view.solution]
    for part in view.parts:
        texts += [part.question, part.answer, *part.options]
    for text in texts:
        markup.html(text)
        markup.portable(text)
        terminal.text(text)
    if not view.question:
        yield "the question is empty."
    if len(view.parts) > 1:
        for name, part in zip(problem.labels, view.parts, strict=True):
            if not part.question:
                yield f"the wording has no {{% block {name} %}}, so that part asks nothing."


def one_right_option(problem: Problem) -> Iterator[str]:
    ((name, label),) = problem.labels.items()
    letters = ascii_uppercase[: len(problem.options)]
    right = [each for each in letters if mark_problem(problem, {label: each})[name].credit]
    if len(right) != 1:
        yield f'as a multiple choice, "{name}" has {len(right)} right options.'
    if len(set(problem.options)) < max(2, len(letters)):
        yield f'as a multiple choice, "{name}" has too few distinct options.'


def why(mark: Mark) -> str:
    """What to tell the author about a mark that should have been another."""
    return mark.rule if mark.status is Status.UNMARKED else mark.feedback
