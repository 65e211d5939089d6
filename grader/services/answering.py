"""What a student does in the browser: start, save, upload, submit. Each is one commit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from msgspec import Struct

from grader.policy.standing import ProblemStanding, Standing
from grader.records import Event, EventKind, Response
from grader.services.state import QuizState


class Edit(Struct):
    text: str
    over: list[str]  # what the page believes may be saved now


@dataclass
class Saved:
    """The edits of a page that were not taken, by label."""

    conflicts: list[str] = field(default_factory=list)  # another page had changed the answer
    refused: list[str] = field(default_factory=list)
    refusal: str = ""  # why those were refused, or why the page is of no further use


def tidy(text: str) -> str:
    """The text as it comes back from a page's form, so that the two can be compared."""
    return re.sub(r"\r\n?", "\n", text).replace("\0", "\ufffd").strip()


def typed_in(problems: Iterable[ProblemStanding]) -> dict[str, str]:
    """By label, what the boxes of these problems hold."""
    return {
        label: tidy(each.in_boxes.answers.get(name, "")) if each.in_boxes else ""
        for each in problems
        for name, label in each.problem.labels.items()
    }


def counting_instead(problems: Iterable[ProblemStanding]) -> dict[str, str]:
    """By label, the earlier answers that still count, since every box has been emptied."""
    return {
        each.problem.labels[name]: text
        for each in problems
        if each.in_boxes and each.in_boxes.blank and each.candidates
        if not each.standing.is_checked_by_problem  # where the best counts, emptied or not
        for name, text in each.candidates[-1].response.answers.items()
    }


def uploaded(problems: Iterable[ProblemStanding]) -> dict[str, bytes]:
    """By name, the code files that these problems' slots hold."""
    return {
        n: data for each in problems if each.in_boxes for n, data in each.in_boxes.files.items()
    }


def refusal(own: Standing, sheet: str, label: str = "") -> str:
    """Why a page that shows this sheet may not change this part, or anything; else ""."""
    if not own.has_time:
        return "The quiz has closed. What was saved before then counts."
    if not own.has_begun:
        return "The quiz has not started. Reload the page."
    if sheet != own.policy.enrolment.sheet.code:
        return "You have been given a new sheet. Reload the page to see it."
    if not own.is_open and all(each.tries_left == 0 for each in own.current):
        return "You have used your last attempt, so your answers can no longer be changed."
    if not own.is_open:
        return "You have seen marks or solutions, so your answers can no longer be changed."
    return label and f"The answer to {label} can no longer be changed. Reload the page."


def start(state: QuizState, own: Standing) -> None:
    """Start the clock of a timed quiz, unless it has been started or cannot be."""
    if own.must_start:
        state.record.add(Event(kind=EventKind.STARTED, student=own.student, time=state.now))


def save(
    state: QuizState, own: Standing, sheet: str, edits: Mapping[str, Edit]
) -> tuple[Saved, Standing]:
    """Keep the edits as drafts. Returns what was not taken, and the standing afterwards.

    A page of an earlier sheet can still edit the problems that have stayed.
    """
    on_page = own.policy.enrolment.sheet_named(sheet)
    written = (p for p in (own.problems_on(on_page) if on_page else ()) if not p.problem.is_code)
    owners = {label: each for each in written for label in each.problem.labels.values()}
    saved, before = Saved(refusal=refusal(own, sheet)), typed_in(own.current)
    typed = dict(before)
    for label, edit in edits.items():
        if label not in owners or not owners[label].may_answer:
            saved.refused.append(label)
            saved.refusal = refusal(own, sheet, label)
        elif before[label] in map(tidy, [edit.text, *edit.over]):
            typed[label] = tidy(edit.text)
        else:
            saved.conflicts.append(label)
    if typed == before:
        return saved, own
    return saved, _write_drafts(state, own, typed)


def upload(
    state: QuizState, own: Standing, problems: Iterable[ProblemStanding], files: dict[str, bytes]
) -> Standing:
    """Make these files, or none, the draft of each open problem. Returns the new standing."""
    for each in problems:
        if each.may_answer and files != (each.in_boxes.files if each.in_boxes else {}):
            _write(state, each, {}, files, is_draft=True)
    return state.standing(own.student)


def submit(state: QuizState, own: Standing, problems: Sequence[ProblemStanding]) -> None:
    """Use one attempt of each of these problems that is open, unless none of them has changed.

    Where each problem has its own attempts, an empty or unchanged one uses none.
    """
    problems = [each for each in problems if each.may_answer]
    if own.is_checked_by_problem:
        problems = [each for each in problems if not (each.is_empty or each.is_submitted)]
    if all(each.is_submitted for each in problems):
        return
    is_blank = not any(typed_in(own.current).values())
    for each in problems:
        answers, files = each.in_boxes.content if each.in_boxes else ({}, {})
        # One that was never answered must not replace work whose withdrawal is later undone.
        blank = (is_blank and not each.problem.is_code) or not _was_answered(each)
        _write(state, each, answers, files, blank=blank)


def note_visit(state: QuizState, own: Standing) -> None:
    """Put on record that the student opens their page, and what it shows. It commits by itself."""
    first = Event(kind=EventKind.OPENED, student=own.student, time=state.now)
    shown = own.shown if own.sees_questions else []
    is_first = all(each.kind is not EventKind.OPENED for each in own.events)
    if events := [*([first] if is_first else []), *own.unrecorded_sightings(shown)]:
        state.record.commit(lambda record: [record.add(each) for each in events])


def _was_answered(problem: ProblemStanding) -> bool:
    return any(any(each.content) for each in problem.responses)


def _write_drafts(state: QuizState, own: Standing, typed: Mapping[str, str]) -> Standing:
    """Write a draft for each problem that has changed. Returns the standing afterwards."""
    is_blank, history = not any(typed.values()), list(own.history)
    for each in own.current:
        if each.may_answer and not each.problem.is_code:
            answers = {name: typed[at] for name, at in each.problem.labels.items() if typed[at]}
            last = each.in_boxes
            kept = {n: tidy(text) for n, text in last.answers.items()} if last else {}
            if answers != kept or (last and last.blank != is_blank and _was_answered(each)):
                replaced = each.replaceable_draft
                history = [response for response in history if response is not replaced]
                history.append(_write(state, each, answers, {}, is_draft=True, blank=is_blank))
    return replace(own, history=history)


def _write(
    state: QuizState,
    problem: ProblemStanding,
    answers: dict[str, str],
    files: dict[str, bytes],
    *,
    is_draft: bool = False,
    blank: bool = False,
) -> Response:
    enrolment = problem.standing.policy.enrolment
    response = Response(
        student=enrolment.student.id,
        sheet=enrolment.sheet.code,
        problem=problem.id,
        received=state.now,
        answers=answers,
        files=files,
        is_draft=is_draft,
        blank=blank,
    )
    if draft := problem.replaceable_draft:
        state.record.remove_draft(draft)
    return state.record.add(response)
