"""Whether one slip costs once, and whether answers that took no work earn nothing."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from exercises.parts import Part
from exercises.quiz.problem import Problem
from grader.marking.follow_through.free_choices import is_free, other_choices
from grader.marking.follow_through.invention import (
    copies_a_given,
    is_stock,
    leaves_nothing_to_do,
    scales_a_given,
)
from grader.marking.follow_through.rounding import numbers, tolerances
from grader.marking.follow_through.slips import is_multiple
from grader.marking.mark import Status
from grader.marking.written import mark_problem
from grader.services.verify import students
from grader.services.verify.students import Student
from solutions.sums import with_a_term_left_out

_LEAST_CREDITED = 0.95  # of the honest students
_MOST_LUCKY = 0.05  # of the draws, on which an invented answer happens to look like a slip
_ENOUGH = 5  # draws, to tell a habit that pays from luck
_FEW = 2  # so few may be chance, however small the sample


def honest_slips(problems: Sequence[Problem]) -> Iterator[str]:
    """A fault if too few students who slip once have their later parts credited."""
    tried, charged = 0, []
    for index, problem in enumerate(problems):
        rng, parts = Random(index), students.parts_of(problem)[:-1]
        part = parts[index % len(parts)]
        for student in students.honest_students(problem, part, rng):
            if _deserves_follow_through(student, problem, problems):
                tried += 1
                answers = student.answers(problem, rng.choice((None, problem.rules.digits + 1)))
                if name := _first_charged(student, problem, answers):
                    charged.append(f'After {student.habit}, {answers} loses "{name}" too.')
    if len(charged) > max(_FEW, (1 - _LEAST_CREDITED) * tried):
        yield (
            f"only {tried - len(charged)} of {tried} students who slip once have their later parts "
            f"credited. {charged[0]} Does its `follows` list each part that it reads?"
        )


def _first_charged(student: Student, problem: Problem, answers: dict[str, str]) -> str:
    marks = mark_problem(problem, answers)
    credited = (Status.CORRECT, Status.FOLLOWS)
    return next((p.name for p in student.later if marks[p.name].status not in credited), "")


def _deserves_follow_through(student: Student, problem: Problem, draws: Sequence[Problem]) -> bool:
    """Whether the slip changes a later answer, and looks neither impossible nor made up."""
    ((part, value),) = student.own.items()
    changed = [each for p, each in student.later.items() if each != problem.truth(p.name)]
    truths = [draw.truth(part.name) for draw in draws if part.name in draw.labels]
    return (
        bool(changed)
        and not problem.kind(part.name).guessable
        and not _is_out_of_range(value, truths)
        and not is_stock(value)
        and value not in map(problem.truth, problem.labels)
        and not scales_a_given(value, problem.exercise, _exactly(value))
        and not any(leaves_nothing_to_do(value, each) for each in changed)
        and not any(copies_a_given(each, problem.exercise) for each in (value, *changed))
    )


def _is_out_of_range(value: Any, truths: list[Any]) -> bool:
    """Whether it has another shape than every true value, or passes 0 or 1 where none does."""
    entries = numbers(value)
    seen = [each for each in map(numbers, truths) if len(each) == len(entries)]
    return not seen or any(
        (entry.real < 0 <= min(true.real for true in column))
        or (len(entries) == 1 and abs(entry) > 1 >= max(map(abs, column)))
        for entry, column in zip(entries, zip(*seen, strict=True), strict=True)
    )


def no_work(problems: Sequence[Problem]) -> Iterator[str]:
    """A fault if some way of answering without work earns follow-through marks."""
    if len(problems) < _ENOUGH:
        return
    earned: dict[str, list[str]] = {}
    classmate = problems[0].model_answers()
    for problem in problems:
        attempts = {each.habit: each.answers(problem) for each in students.idle_students(problem)}
        if problem.issued.given != problems[0].issued.given:
            attempts["a classmate's answers"] = classmate
        copies = {each.habit: each.answers(problem) for each in students.copying_students(problem)}
        for habit, answers in (attempts | copies).items():
            marks = mark_problem(problem, answers)
            name = next((n for n, mark in marks.items() if mark.status is Status.FOLLOWS), "")
            if name and (habit in copies or not _happens_to_be_a_slip(problem, name, answers)):
                earned.setdefault(habit, []).append(f'{answers} on "{name}"')
    for habit, cases in earned.items():
        if len(cases) > max(_FEW, _MOST_LUCKY * len(problems)):
            yield (
                f"students who type {habit} earn follow-through marks on {len(cases)} of "
                f"{len(problems)} draws, as with {cases[0]}. Does that part really use the givens?"
            )


def _happens_to_be_a_slip(problem: Problem, later: str, answers: dict[str, str]) -> bool:
    """Whether an honest student could have typed one of the earlier answers. Nobody could tell."""
    for part in problem.exercise.parts[later].ancestors:
        if text := answers.get(problem.labels.get(part.name, "")):
            kind, rules = problem.kind(part.name), problem.rules
            reading, truth = kind.read(text), problem.truth(part.name)
            verdict, typed = kind.judge(reading, truth, rules), kind.value(reading, truth)
            if not verdict.right and (
                verdict.credit >= 0.5
                or (isinstance(typed, tuple) and is_multiple(typed, truth, _exactly(typed)))
                or any(kind.matches(reading, each, rules) for each in _every_slip(problem, part))
            ):
                return True
    return False


def _every_slip(problem: Problem, part: Part[Any]) -> Iterator[Any]:
    exercise = problem.exercise
    for habit in students.MISREADINGS:
        yield from students.misread_results(exercise, part, habit, Random(0))
    yield from with_a_term_left_out(lambda: getattr(exercise.supposing({}), part.attribute))


def _exactly(value: Any) -> list[float]:
    return tolerances(value, digits=0, rounded=False)


def own_choices(problem: Problem, rng: Random) -> Iterator[str]:
    """A fault if a student who takes another sign or order, and goes on with it, loses a mark."""
    for part in students.parts_of(problem)[:-1]:
        kind, truth = problem.kind(part.name), problem.truth(part.name)
        if is_free(kind) and (choices := other_choices(kind, truth, problem.rules)):
            student = students.going_on(problem, part, rng.choice(choices), "another choice")
            answers = student.answers(problem)
            if name := _first_charged(student, problem, answers):
                yield (
                    f'"{name}" is not judged beside the student\'s own "{part.name}": {answers} '
                    f'loses it. List "{part.name}" in its `follows`.'
                )
