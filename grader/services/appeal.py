"""All that bears on one student's mark: the problem, each answer that they sent, and the rule."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from exercises.errors import InputError, suggest
from exercises.quiz.key import plain_label
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz
from grader.intake.record import Record, Submission
from grader.marking.adjustments import read_adjustments
from grader.marking.changes import out_of
from grader.marking.papers import Paper, papers_of
from grader.marking.sheet import Marked, mark_paper
from grader.presenting import asked, in_words, rounding_rule
from grader.results import PartResult
from grader.services.showing import in_terminal, part_paragraphs


def appeal(
    folder: Path, student: str, wanted: str | None, *, no_sandbox: bool = False
) -> list[str]:
    """`wanted` is a problem's number or a part's label; without it, the whole sheet."""
    built = BuiltQuiz(folder)
    enrolment = built.find(student)
    adjustments = read_adjustments(built)
    with Record.open(folder, dry_run=True) as record:
        history = record.history(enrolment.student.id)
        (paper,) = papers_of(built, record, [enrolment], no_sandbox=no_sandbox)
    final = mark_paper(built, adjustments, paper)
    attempts = [
        (each, mark_paper(built, adjustments, Paper(paper.student, each.sheet, True, each)))
        for each in history
        if each.kind == "answers"
    ]
    lines = list(_heading(built, final, history, paper))
    for problem, labels in _chosen(final.problems, wanted):
        view = asked(problem)
        lines += ["", in_terminal(f"**Problem {problem.number}**\n\n{view.question}")]
        lines += [] if problem.is_code else [rounding_rule(problem.rules)]
        for (name, label), part in zip(problem.labels.items(), view.parts, strict=True):
            if label not in labels:
                continue
            lines += ["", in_terminal("\n\n".join(part_paragraphs(part)))]
            lines += [] if problem.is_code else [f"  True answer: {problem.model_answer(name)}"]
            for submission, marked in attempts:
                lines += _attempt(history.index(submission) + 1, _part(marked, label))
            if result := _part(final, label):
                code = [indent(result.feedback, "    "), f"    {result.rule}"]
                lines += code if problem.is_code else []
                lines.append(f"  Mark: {out_of(result.score, result.points)}. {result.adjustment}")
    return [line.rstrip() for line in lines]


def _heading(
    built: BuiltQuiz, final: Marked, history: list[Submission], paper: Paper
) -> Iterator[str]:
    result = final.result
    yield f"{result.who}, sheet {result.sheet}: {out_of(result.score, result.points)}"
    if not history:
        yield "No submission is on record."
    for number, each in enumerate(history, 1):
        when = in_words(each.received, built.key.quiz.timezone)
        counts = " (counts)" if paper.answers and each.id == paper.answers.id else ""
        what = f"{each.kind} for sheet {each.sheet}"
        yield f"Attempt {number}{counts}: {what}, from {each.source}, {when}"


def _chosen(problems: list[Problem], wanted: str | None) -> list[tuple[Problem, list[str]]]:
    everything = [(problem, list(problem.labels.values())) for problem in problems]
    if wanted is None:
        return everything
    label = plain_label(wanted)
    for problem, labels in everything:
        if label == str(problem.number) or label in labels:
            return [(problem, [label] if label in labels else labels)]
    known = [label for _, labels in everything for label in labels]
    raise InputError(f'the sheet has no problem "{wanted}". {suggest(label, known)}')


def _part(marked: Marked, label: str) -> PartResult | None:
    return next((part for part in marked.result.parts if part.label == label), None)


def _attempt(number: int, part: PartResult | None) -> Iterator[str]:
    if not (part and part.answer):
        return
    yield f"  Attempt {number}: {indent(part.answer, '      ').strip()}"
    if part.read_as:
        yield f"    Read as: {part.read_as}"
    mistake = f", the mistake {part.mistake}" if part.mistake else ""
    yield f"    {part.status.capitalize()}{mistake}. Rule: {part.rule}"
    if part.feedback:
        yield f"    Feedback: {part.feedback}"
