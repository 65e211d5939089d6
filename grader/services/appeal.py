"""All that bears on one student's mark: the problem, each answer that they sent, and the rule."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from exercises.errors import InputError, suggest
from exercises.quiz.key import plain_label
from grader.marking.mark import Mark
from grader.marking.results import out_of
from grader.marking.scoring import counting_candidate, result_of
from grader.policy.counting import Candidate
from grader.policy.standing import ProblemStanding
from grader.services.showing import in_terminal, part_paragraphs
from grader.services.state import QuizState, opened
from grader.views.history import attempts_of, history_lines
from grader.views.sheets import asked, rounding_rule


def appeal(
    folder: Path, student: str, wanted: str | None, *, no_sandbox: bool = False
) -> list[str]:
    """The lines to print. `wanted` is a problem's number or a part's label, or None for all."""
    with opened(folder, dry_run=True, no_sandbox=no_sandbox) as state:
        return [
            line.rstrip() for line in _lines(state, state.built.find(student).student.id, wanted)
        ]


def _lines(state: QuizState, student: str, wanted: str | None) -> Iterator[str]:
    own = state.standing(student)
    (sheet,) = state.marked([[(each, each.candidates) for each in own.counted]])
    result, attempts = result_of(own, sheet), attempts_of(own)
    counting = [each.response for each in map(counting_candidate, sheet) if each]
    yield f"{result.who}, sheet {result.sheet}: {out_of(result.score, result.points)}"
    yield from history_lines(own, counting, state.actions([student]))
    yield from result.warnings
    scored = {part.label: part for part in result.parts}
    for standing, labels in _chosen(own.counted, wanted):
        problem, view = standing.problem, asked(standing.problem)
        yield from ("", in_terminal(f"**Problem {problem.number}**\n\n{view.question}"))
        yield from [] if problem.is_code else [rounding_rule(problem.rules)]
        sent = [
            (number, Candidate(response, 0, 0, {}))
            for number, attempt in enumerate(attempts, 1)
            for response in attempt
            if response.problem == standing.id and response.answers
        ]
        (((_, marked),),) = state.marked([[(standing, [each for _, each in sent])]])
        for (name, label), part in zip(problem.labels.items(), view.parts, strict=True):
            if label not in labels:
                continue
            yield from ("", in_terminal("\n\n".join(part_paragraphs(part))))
            if not problem.is_code and (model := problem.model_answer(name)):
                yield f"  True answer: {model}"
            for (number, _), (candidate, found) in zip(sent, marked, strict=True):
                if typed := candidate.answers.get(name):
                    yield f"  Attempt {number}: {indent(typed, '      ').strip()}"
                    yield from _verdict(found.marks[name])
            if final := scored.get(label):
                yield from _verdict(final.mark) if problem.is_code else []
                yield f"  Mark: {out_of(final.score, final.points)}. {final.adjustment}"


def _chosen(
    problems: list[ProblemStanding], wanted: str | None
) -> list[tuple[ProblemStanding, list[str]]]:
    """The wanted problems, each with the labels of its wanted parts."""
    everything = [(each, list(each.problem.labels.values())) for each in problems]
    if wanted is None:
        return everything
    label = plain_label(wanted)
    for each, labels in everything:
        if label == str(each.problem.number) or label in labels:
            return [(each, [label] if label in labels else labels)]
    known = [label for _, labels in everything for label in labels]
    raise InputError(f'the sheet has no problem "{wanted}". {suggest(label, known)}')


def _verdict(mark: Mark) -> Iterator[str]:
    if mark.read_as:
        yield f"    Read as: {mark.read_as}"
    if mark.set_aside:
        yield f"    Set aside: {mark.set_aside}"
    mistake = f", the mistake {mark.mistake}" if mark.mistake else ""
    yield f"    {mark.status.capitalize()}{mistake}. Rule: {mark.rule}"
    if feedback := " ".join(filter(None, [mark.advice, mark.feedback])):
        yield indent(f"Feedback: {feedback}", "    ")
