"""The review queue: the answers that wait for staff, and staff's decisions on them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from exercises.errors import InputError
from exercises.quiz.key import number_of
from grader.course import Staff
from grader.intake.adjustments import read_score, require_within
from grader.marking.mark import Status
from grader.marking.results import PartResult, StudentResult, Total
from grader.policy.adjusting import last_request
from grader.policy.standing import ProblemStanding
from grader.records import Action, ActionKind
from grader.services.action_form import checked_reason, require_in_charge
from grader.services.state import QuizState
from grader.views.history import action_line


@dataclass(frozen=True)
class Group:
    """Students whose answers to one part are alike, and wait for the same reason."""

    label: str
    why: str
    likeness: str
    students: list[str]


@dataclass(frozen=True)
class Answer:
    """One student's answer to one part, as it counts now."""

    result: StudentResult
    problem: ProblemStanding
    part: PartResult

    @property
    def request(self) -> Action | None:
        """Their last request for a second look at it."""
        return last_request(self._actions, self.problem.id, self.part.label)[0]

    @property
    def can_be_scored(self) -> bool:
        """Whether a review can change its score: it was typed, and no adjustment has fixed it."""
        return bool(self.part.answer) and self.problem.worth[self.part.part].score is None

    @property
    def review(self) -> Action:
        """The review that it has, or else one that decides nothing."""
        blank = Action(
            kind=ActionKind.REVIEW,
            student=self.result.id,
            target=self.part.label,
            problem=self.problem.id,
            typed=self.part.answer,
        )
        reviews = (c.reviews.get(self.part.part) for c in self.problem.candidates)
        return next((each for each in reviews if each and each.typed == blank.typed), blank)

    @property
    def _actions(self) -> Sequence[Action]:
        return self.problem.standing.schedule.actions


class Decision(Struct, frozen=True, kw_only=True):
    """What staff typed for a group. A score beats a retyping, and with neither the mark stays."""

    label: str
    likeness: str
    students: list[str]
    seen: int  # the record's last id when the page was made
    retyped: str = ""
    score: str = ""
    comment: str = ""

    def gives(self, review: Action) -> bool:
        """Whether this review says just what the decision does."""
        if self.score:
            return (review.score, review.reason) == (read_score(self.score), self.comment)
        return review.reason == self.comment and self.retyped in ("", review.retyped)


def queue(state: QuizState, totals: Iterable[Total]) -> list[Group]:
    """These students' waiting answers, in the order of the sheet. A draft waits for the close."""
    extended = {each.student for each in state.extended}
    groups = defaultdict(list)
    for total in (each for each in totals if each.waiting and not each.dropped):
        has_time = total.id in extended or not state.schedule.is_over
        for each in total.waiting:
            is_moot = total.excused and each.why != "request"
            if not (is_moot or (each.is_draft and has_time)):
                groups[each.label, each.why, each.likeness].append(total.id)
    found = [Group(*key, students) for key, students in groups.items()]
    return sorted(found, key=_place)


def answers(state: QuizState, students: Sequence[str], label: str) -> list[Answer]:
    """These students' answers to the part with this label."""
    return [
        Answer(result, own.counted[part.number - 1], part)
        for result, own in zip(state.results(students), state.standings(students), strict=True)
        for part in result.parts
        if part.label == label
    ]


def outcome(state: QuizState, staff: Staff, decision: Decision) -> list[Answer]:
    """The chosen answers as the decision would leave them. Nothing is recorded."""
    return _tried(state, _reviews(_still_waiting(state, staff, decision), decision, staff.name))


def decide(state: QuizState, staff: Staff, decision: Decision) -> tuple[list[Action], list[str]]:
    """Record the decision for each chosen answer that nobody has touched since the page was made.

    Returns its reviews, which a second sending finds again, and why any student was passed over.
    """
    made = _reviews(_still_waiting(state, staff, decision), decision, staff.name)
    _tried(state, made)

    def change(state: QuizState) -> dict[str, Action]:
        last = {
            each.student: each
            for each in state.record.actions(decision.students)
            if each.id > decision.seen and each.problem and each.target == decision.label
        }
        fresh = (replace(each, time=state.now) for each in made if each.student not in last)
        return last | {each.student: state.record.add(each) for each in fresh}

    last, done, notes = state.commit(change), [], []
    for id in decision.students:
        name = state.built.enrolments[id].student.name or id
        if id not in last:
            notes.append(f"Not saved for {name}, whose answer has changed, or no longer waits.")
        elif last[id].by == staff.name and decision.gives(last[id]):
            done.append(last[id])
        else:
            line = action_line(last[id], state.built.key.quiz.timezone)
            notes.append(f"Not saved for {name}, since this came first: {line}")
    return done, notes


def _still_waiting(state: QuizState, staff: Staff, decision: Decision) -> list[Answer]:
    """The chosen students' answers, if they are in the queue as the page showed them."""
    if not decision.students:
        raise InputError("Choose at least one student.")
    for id in decision.students:
        require_in_charge(state, staff, id)
    shown = decision.label, decision.likeness
    groups = (
        g for g in queue(state, state.totals(decision.students)) if (g.label, g.likeness) == shown
    )
    return answers(state, [id for each in groups for id in each.students], decision.label)


def _reviews(found: Sequence[Answer], decision: Decision, by: str) -> list[Action]:
    """The reviews that a decision on these answers makes, or raise `InputError` with the cure."""
    comment, made = checked_reason(decision.comment), []
    score = read_score(decision.score) if decision.score else None
    if score and len({_question(each) for each in found}) > 1:
        raise InputError(
            "These students have different numbers, so one score may not fit all. Retype the "
            "answer for the marker to judge, or choose one student at a time."
        )
    for each in found:
        review = replace(each.review, by=by, reason=comment, time=None, id=0)
        if (decision.score or decision.retyped) and not each.can_be_scored:
            raise InputError(f"Only an override can change the score of {each.result.who}.")
        if score is not None:
            require_within(score, each.problem.problem.points[each.part.part], each.part.label)
            review = replace(review, score=score, retyped="")
        elif each.part.mark.is_for_staff and each.can_be_scored:
            raise InputError("Staff mark this part, so give it a score.")
        elif decision.retyped:
            review = replace(review, score=None, retyped=decision.retyped)
        elif each.request and not comment:
            raise InputError("Write a reply, which the student will see.")
        made.append(review)
    return made


def _tried(state: QuizState, made: Sequence[Action]) -> list[Answer]:
    """The answers as these reviews would leave them. A retyping must be one that can be read."""
    if not made:
        return []
    found = answers(state.supposing(*made), [each.student for each in made], made[0].target)
    for review, each in zip(made, found, strict=False):
        is_unread = each.part.answer == review.typed and each.part.mark.status is Status.UNREADABLE
        if review.retyped and is_unread:
            raise InputError(f"That cannot be read. {each.part.mark.feedback}")
    return found


def _place(group: Group) -> tuple[object, ...]:
    return number_of(group.label), group.label, group.why, -len(group.students), group.likeness


def _question(answer: Answer) -> tuple[object, ...]:
    issued = answer.problem.problem.issued
    return issued.spec, issued.exercise, bytes(issued.given), issued.options
