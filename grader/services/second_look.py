"""A student's request for a second look at a marked part."""

from grader.policy.adjusting import last_request
from grader.policy.standing import ProblemStanding, Standing
from grader.records import Action, ActionKind
from grader.services.action_form import Refusal, checked_reason
from grader.services.state import QuizState


def second_looks(own: Standing) -> dict[str, tuple[Action | None, Action | None]]:
    """By label, each part that the student may ask about, with their last request and its reply."""
    return {
        label: last_request(own.schedule.actions, each.id, label)
        for each in _final(own)
        for label in each.problem.labels.values()
    }


def ask(state: QuizState, own: Standing, label: str, message: str) -> None:
    """Within a commit, record the request. While one on that part waits, another adds nothing."""
    problem = next((p for p in _final(own) if label in p.problem.labels.values()), None)
    if not problem:
        raise Refusal("You can ask about a part once you see its mark and your quiz has closed.")
    if not (message := checked_reason(message)):
        raise Refusal("Say what you would like looked at.")
    request, reply = last_request(own.schedule.actions, problem.id, label)
    if reply or not request:
        state.record.add(
            Action(
                kind=ActionKind.REQUEST,
                student=own.student,
                target=label,
                problem=problem.id,
                by=own.student,
                reason=message,
                time=state.now,
            )
        )


def _final(own: Standing) -> list[ProblemStanding]:
    """The problems whose marks they see, once they can change no answer."""
    return [] if own.is_open else [each for each in own.counted if each.sees_marks]
