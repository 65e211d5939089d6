"""Which answers wait for staff's review, and which of them are alike."""

from collections.abc import Iterable, Iterator

from grader.built_quiz import digest
from grader.marking.mark import Status
from grader.marking.results import PartResult, Waiting
from grader.policy.adjusting import last_request
from grader.policy.counting import Candidate
from grader.policy.standing import ProblemStanding

_SORTED_BY = 40  # characters at the start of an answer


def waiting(
    problem: ProblemStanding, counting: Candidate | None, parts: Iterable[PartResult]
) -> Iterator[Waiting]:
    """The problem's parts that were asked about, that staff mark, or that cannot be read."""
    actions = problem.standing.schedule.actions
    is_draft = bool(counting and counting.response.is_draft and not problem.is_submitted)
    for part in parts:
        request, reply = last_request(actions, problem.id, part.label)
        is_settled = problem.worth[part.part].score is not None or (
            counting is not None and part.part in counting.reviews
        )
        if request and not reply:
            yield Waiting(part.label, "request", likeness(part.answer), is_draft)
        elif not is_settled and part.mark.is_for_staff:
            yield Waiting(part.label, "text", likeness(part.answer), is_draft)
        elif not is_settled and part.answer and part.mark.status is Status.UNREADABLE:
            yield Waiting(part.label, "unreadable", likeness(part.answer), is_draft)


def likeness(answer: str) -> str:
    """A short text that answers share if they differ only in spacing, or in a last full stop.

    Letter case and line breaks can change the mathematics, so they only bear on the order.
    """
    lines = (" ".join(line.split()) for line in answer.strip().removesuffix(".").splitlines())
    plain = "\n".join(filter(None, lines))
    return f"{''.join(plain.casefold().split())[:_SORTED_BY]} {digest(plain)[:12]}"
