"""The one answer to "what counts": what a student may do and see, problem by problem."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from datetime import datetime, timedelta

from exercises.caching import cached_property
from exercises.quiz.key import Enrolment, Sheet
from exercises.quiz.model import Quiz
from exercises.quiz.overlap import shared_givens
from exercises.quiz.problem import Problem, Problems
from grader.policy import adjusting, counting
from grader.policy.counting import Candidate
from grader.policy.schedule import Schedule, in_force
from grader.records import Action, ActionKind, Event, EventKind, Release, Response

AT_ONCE = ("on-submit", "on-check")  # the settings that show marks while students can answer


@dataclass(frozen=True)
class Policy:
    """All that a student's standing depends on, besides their own record and the time."""

    quiz: Quiz
    enrolment: Enrolment
    problems: Problems
    in_use: Callable[[], Set[bytes]] = frozenset  # the `open_givens` of those with an extension
    in_doubt: bool = False


def standing(
    policy: Policy,
    responses: Sequence[Response],
    actions: Sequence[Action],
    now: datetime,
    events: Sequence[Event] = (),
) -> "Standing":
    """The student's standing. `actions` has those on them and on the class. All go by id."""
    schedule = Schedule(policy.quiz, in_force(actions), now, policy.in_doubt)
    # A request is judged as of its arrival, whatever the student has been shown while it waited.
    return Standing(policy, schedule, responses, [each for each in events if each.time <= now])


@dataclass(frozen=True)
class Standing:
    """One student's standing. Each fact is worked out when it is first asked for."""

    policy: Policy
    schedule: Schedule
    history: Sequence[Response]  # every response on record
    events: Sequence[Event]

    @property
    def student(self) -> str:
        return self.policy.enrolment.student.id

    def actions(self, kind: ActionKind) -> list[Action]:
        """The actions of this kind that are in force for the student."""
        return [each for each in self.schedule.actions if each.kind == kind]

    # What counts

    @cached_property
    def responses(self) -> list[Response]:
        """The responses that were not withdrawn."""
        return counting.not_withdrawn(self.history, self.schedule.actions)

    @property
    def has_work(self) -> bool:
        """Whether there is anything to score: a response, or a mark of their own."""
        return bool(self.responses or self.actions(ActionKind.OVERRIDE))

    @property
    def is_excused(self) -> bool:
        return bool(self.actions(ActionKind.EXCUSE))

    @cached_property
    def counting_sheet(self) -> Sheet:
        return counting.counting_sheet(self.responses, self.policy.enrolment)

    @property
    def counted(self) -> list["ProblemStanding"]:
        """The problems that make up the score."""
        return self.problems_on(self.counting_sheet)

    @property
    def current(self) -> list["ProblemStanding"]:
        """The problems of the newest sheet, which are the only ones that can be answered."""
        return self.problems_on(self.policy.enrolment.sheet)

    @property
    def shown_sheet(self) -> Sheet:
        """The sheet on the student's page: the newest, until they can change nothing."""
        return self.policy.enrolment.sheet if self.is_open else self.counting_sheet

    @property
    def shown(self) -> list["ProblemStanding"]:
        """The problems on the student's page."""
        return self.problems_on(self.shown_sheet)

    def problems_on(self, sheet: Sheet) -> list["ProblemStanding"]:
        if sheet.code not in self._sheets:
            ids, problems = self.policy.enrolment.problem_ids(sheet), self.policy.problems.of(sheet)
            pairs = zip(ids, problems, strict=True)
            self._sheets[sheet.code] = [ProblemStanding(self, sheet, *pair) for pair in pairs]
        return self._sheets[sheet.code]

    @cached_property
    def _sheets(self) -> dict[str, list["ProblemStanding"]]:
        return {}

    # Time

    @cached_property
    def time_allowed(self) -> timedelta | None:
        """The length of a timed quiz for this student."""
        minutes = self.policy.quiz.time_limit
        extra = self.policy.enrolment.student.extra_time
        return timedelta(minutes=minutes * extra) if minutes else None

    @cached_property
    def clock_ends(self) -> datetime | None:
        """When their clock runs out, or None before Start. A later grant allows a new Start."""
        starts = [each.time for each in self.events if each.kind is EventKind.STARTED]
        if not (starts and self.time_allowed):
            return None
        end = starts[-1] + self.time_allowed
        is_granted = any(each.time and each.time > end for each in self.actions(ActionKind.GRANT))
        return None if is_granted else end

    @property
    def until(self) -> datetime | None:
        """The last moment at which they may answer, unless staff close the quiz sooner."""
        if not self.time_allowed:
            return self.schedule.closes
        return min(filter(None, [self.clock_ends, self.schedule.due]), default=None)

    @cached_property
    def has_time(self) -> bool:
        """Whether their time is not yet over. It may not have begun."""
        timed_out = self.time_allowed and self.until and self.schedule.now > self.until
        return self.schedule.has_time and not timed_out

    @cached_property
    def is_open(self) -> bool:
        """Whether any problem can still be answered, now or once they start."""
        return self.has_time and any(each.is_open for each in self.current)

    @property
    def must_start(self) -> bool:
        """Whether a timed quiz is waiting for their Start."""
        is_waiting = self.time_allowed is not None and self.clock_ends is None
        return is_waiting and self.schedule.has_opened and self.is_open

    @cached_property
    def has_begun(self) -> bool:
        """Whether the quiz has opened and, if it is timed, they have pressed Start."""
        return self.schedule.has_opened and not (self.time_allowed and self.clock_ends is None)

    @property
    def may_answer(self) -> bool:
        return self.has_begun and self.is_open

    @property
    def is_checked_by_problem(self) -> bool:
        """Whether each problem has its own Check, in place of one Submit for the sheet."""
        return self.policy.quiz.marks == "on-check"

    @property
    def tries(self) -> int | None:
        """The attempts in all, at the problem that has most left, or None for any number."""
        return self._freest.tries

    @property
    def tries_left(self) -> int | None:
        return self._freest.tries_left

    @property
    def _freest(self) -> "ProblemStanding":
        return max(self.current, key=lambda each: (each.is_open, each.tries_left or 0))

    @property
    def is_submitted(self) -> bool:
        """Whether a Submit now would change nothing."""
        still_open = [each for each in self.current if each.is_open]
        return all(each.is_submitted for each in still_open or self.counted)

    @property
    def penalty_now(self) -> float:
        """The share that a response sent now would lose."""
        return self.schedule.penalty(self.schedule.days_late(self.schedule.now))

    @property
    def next_change(self) -> datetime | None:
        """When time alone next raises the penalty or closes the quiz, or None if it never will."""
        due, now = self.schedule.due, self.schedule.now
        if not self.has_time:
            return None
        day_ends = due and due + timedelta(days=self.schedule.days_late(now))
        return min(filter(None, [day_ends, self.until]), default=None)

    # What may be seen

    @property
    def sees_questions(self) -> bool:
        """Whether the problems are shown. One who never started sees them with the solutions."""
        is_out = self.schedule.has_opened and self.schedule.is_out(Release.SOLUTIONS)
        return self.has_begun or (is_out and not self.has_time)

    @property
    def sees_total(self) -> bool:
        """Whether every mark is shown. Otherwise a total would tell the hidden ones."""
        is_same = self.shown_sheet is self.counting_sheet
        return is_same and all(each.sees_marks for each in self.counted)

    @cached_property
    def open_givens(self) -> set[bytes]:
        """The givens of the problems that they can still answer."""
        still_open = (each.problem.issued for each in self.current if each.is_open)
        return {given for issued in still_open for given in shared_givens(issued)}

    @cached_property
    def sightings(self) -> list[Event]:
        """What they have seen of marks and solutions since staff last let them go on regardless."""
        since = max((each.id for each in self.actions(ActionKind.REOPEN)), default=0)
        return [each for each in self.events if each.problem and each.id > since]

    def unrecorded_sightings(self, problems: Iterable["ProblemStanding"]) -> Iterator[Event]:
        """The events to put on record before the student is shown these problems."""
        known = {(each.kind, each.problem) for each in self.sightings}
        for each in problems:
            shown = {
                EventKind.SAW_MARKS: each.sees_marks,
                EventKind.SAW_SOLUTION: each.sees_solution,
            }
            for kind, is_shown in shown.items():
                if is_shown and (kind, each.id) not in known:
                    yield Event(
                        kind=kind, student=self.student, time=self.schedule.now, problem=each.id
                    )


@dataclass(frozen=True)
class ProblemStanding:
    """One student's standing on one issued problem."""

    standing: Standing
    sheet: Sheet
    id: str
    problem: Problem

    # What counts

    @cached_property
    def worth(self) -> dict[str, adjusting.Worth]:
        """What each part is worth after drops, credit and overrides, by name."""
        sheet = (each.problem for each in self.standing.problems_on(self.sheet))
        return adjusting.worth(self.problem, self.standing.schedule.actions, sheet)

    @cached_property
    def responses(self) -> list[Response]:
        """The responses that may count, oldest first."""
        return [each for each in self._sent if not self._is_after_solution(each)]

    @property
    def refused(self) -> list[Response]:
        """The files that do not count, since they were sent after the solution was seen."""
        return [each for each in self._sent if self._is_after_solution(each)]

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The responses of which the one that earns most counts. Mostly there is just one."""
        return self._candidates(self.responses)

    @cached_property
    def in_boxes(self) -> Response | None:
        """The response that the student's page holds, and that their next edit starts from."""
        last = self.responses[-1] if self.responses else None
        if last and not last.submission and (last.is_draft or not last.blank):
            return last
        newest = counting.latest(self.responses)
        return newest and counting.with_all_code(newest, self.responses, {})

    @property
    def code_in_slot(self) -> dict[str, bytes]:
        """The files that would be marked if the page were submitted now."""
        if not (shown := self.in_boxes):
            return {}
        return counting.with_all_code(shown, self.responses, self._uploads_beside(shown)).files

    @property
    def last_attempt(self) -> Response | None:
        return next((each for each in reversed(self.responses) if each.is_attempt), None)

    @property
    def attempt_in_boxes(self) -> Response | None:
        """The attempt that the boxes still hold: the last or, where the best counts, any."""
        attempts = [each for each in reversed(self.responses) if each.is_attempt]
        rivals = attempts if self.standing.is_checked_by_problem else attempts[:1]
        shown = self.in_boxes
        return next((each for each in rivals if shown and each.content == shown.content), None)

    @property
    def is_submitted(self) -> bool:
        """Whether submitting or checking it now would change nothing."""
        return self.attempt_in_boxes is not None

    @property
    def is_empty(self) -> bool:
        """Whether its boxes, or its slot for code, hold nothing."""
        return not (self.in_boxes and any(self.in_boxes.content))

    @property
    def replaceable_draft(self) -> Response | None:
        """The draft whose place a response sent now takes. One with less of a penalty stays."""
        schedule = self.standing.schedule
        draft = next((each for each in reversed(self.responses) if not each.submission), None)
        if not (draft and draft.is_draft):
            return None
        penalty = schedule.penalty(schedule.days_late(draft.received))
        return draft if penalty == self.standing.penalty_now else None

    @property
    def _sent(self) -> Iterator[Response]:
        return (each for each in self.standing.responses if each.problem == self.id)

    def _candidates(self, history: Sequence[Response]) -> list[Candidate]:
        schedule, found = self.standing.schedule, []
        for response in counting.rivals(history, schedule):
            days = counting.days_late(response, history, schedule)
            reviews = adjusting.reviews(self.problem, response, schedule.actions)
            if response.files:
                response = counting.with_all_code(response, history, self._uploads_beside(response))
            found.append(Candidate(response, days, schedule.penalty(days), reviews))
        return found

    def _uploads_beside(self, response: Response) -> dict[str, bytes]:
        """The student's files for other problems. Beside an attempt, only submitted ones."""
        others = (each.responses for each in self.standing.counted if each.id != self.id)
        sent = ([r for r in each if r.is_attempt or not response.is_attempt] for each in others)
        newest = filter(None, map(counting.latest, sent))
        return {name: data for each in newest for name, data in each.files.items()}

    def _is_after_solution(self, response: Response) -> bool:
        if not (file := response.submission) or not self._spoilers:
            return False
        sent = min(filter(None, [file.received, file.sent or self.standing.policy.quiz.due]))
        return any(e.kind is EventKind.SAW_SOLUTION and e.time < sent for e in self._spoilers)

    # What they may do

    @cached_property
    def tries(self) -> int | None:
        """How many attempts they have in all, or None for any number."""
        quiz = self.standing.policy.quiz
        usual = quiz.attempts or (1 if quiz.solutions == "on-submit" else None)
        targets = ("", str(self.problem.number))
        granted = sum(each.target in targets for each in self.standing.actions(ActionKind.GRANT))
        return usual and usual + granted

    @cached_property
    def tries_used(self) -> int:
        """Withdrawn attempts are among them, since their marks may have been seen."""
        return sum(each.problem == self.id and each.is_attempt for each in self.standing.history)

    @property
    def tries_left(self) -> int | None:
        return self.tries and max(0, self.tries - self.tries_used)

    @property
    def is_spoilt(self) -> bool:
        """Whether they have seen its solution, or marks that were not meant to guide them."""
        return bool(self._spoilers)

    @cached_property
    def is_open(self) -> bool:
        """Whether it can still be answered, now or once they start."""
        is_current = any(each.id == self.id for each in self.standing.current)
        has_try = self.tries_left != 0
        return self.standing.has_time and is_current and has_try and not self.is_spoilt

    @property
    def may_answer(self) -> bool:
        return self.standing.has_begun and self.is_open

    @cached_property
    def _spoilers(self) -> list[Event]:
        """The sightings that close it. One of a replaced problem does if this asks the same."""
        standing = self.standing
        if not standing.sightings or any(not a.id for a in standing.actions(ActionKind.REOPEN)):
            return []
        ids, enrolment = {self.id}, standing.policy.enrolment
        for sheet in enrolment.sheets[:-1]:
            question = self.problem.question
            replaced = (p for p in standing.problems_on(sheet) if p.problem.question == question)
            ids |= {each.id for each in replaced} - {each.id for each in standing.current}
        guides = standing.policy.quiz.marks in AT_ONCE
        return [
            each
            for each in standing.sightings
            if each.problem in ids and not (guides and each.kind is EventKind.SAW_MARKS)
        ]

    # What they may see

    @cached_property
    def is_held(self) -> bool:
        """Whether somebody with an extension can still answer a problem with the same givens."""
        if self.standing.schedule.released(Release.SHARED):
            return False
        in_use = self.standing.policy.in_use()
        return bool(in_use) and not in_use.isdisjoint(shared_givens(self.problem.issued))

    @cached_property
    def sees_marks(self) -> bool:
        if self._is_shown_at_once(Release.MARKS):
            return True
        return self.standing.has_work and self._is_out(Release.MARKS)

    @cached_property
    def sees_solution(self) -> bool:
        if not self._is_shown_at_once(Release.SOLUTIONS):
            return self._is_out(Release.SOLUTIONS)
        givens = shared_givens(self.problem.issued)
        return not self.is_open and self.standing.open_givens.isdisjoint(givens)

    @property
    def shown_candidates(self) -> list[Candidate]:
        """The candidates whose marks they see. While they can answer, a draft is never marked."""
        if not self.is_open:
            return self.candidates
        last, paid_for = self.last_attempt, [r.content for r in self.responses if r.is_attempt]
        earlier = (each for each in self.responses if last and each.id <= last.id)
        return self._candidates([r for r in earlier if not r.is_draft or r.content in paid_for])

    @property
    def shown_check(self) -> list[Candidate]:
        """The check that their page reports, if any: the one in the boxes, or else the last."""
        check = self.sees_marks and (self.attempt_in_boxes or self.last_attempt)
        return [each for each in self.shown_candidates if check and each.response.id == check.id]

    @property
    def less_late(self) -> list[Candidate]:
        """The candidates from before the penalty last rose. Each counts unless one earns more."""
        worst = max((each.penalty for each in self.candidates), default=0)
        penalty = self.standing.penalty_now if self.is_open else worst
        return [each for each in self.candidates if each.penalty < penalty]

    @property
    def is_waiting_for_classmate(self) -> bool:
        """Whether its marks or solution would be shown, but for somebody else's extension."""
        schedule = self.standing.schedule
        is_due = (schedule.is_out(Release.MARKS) and not self.sees_marks) or (
            schedule.is_out(Release.SOLUTIONS) and not self.sees_solution
        )
        return is_due and not self.standing.has_time and self.is_held

    @property
    def is_in_feedback_file(self) -> bool:
        """Whether a feedback file has its marks. Staff choose when to hand those out."""
        schedule = self.standing.schedule
        is_working = schedule.is_extended and self.is_open
        if self.sees_marks and not self.is_open:
            return True
        return not (is_working or self.is_held or schedule.in_doubt)

    @property
    def is_handed_back(self) -> bool:
        """Whether feedback that staff send has its marks. It waits for any due time or release."""
        if not self.standing.has_work:
            return False
        quiz = self.standing.policy.quiz
        if quiz.due or quiz.marks == "on-release":
            return self.sees_marks and not self.is_open
        return self.is_in_feedback_file

    def _is_shown_at_once(self, what: Release) -> bool:
        schedule = self.standing.schedule
        is_hidden = schedule.in_doubt or schedule.is_withheld(what) or not schedule.has_opened
        return getattr(schedule.quiz, what) in AT_ONCE and self.tries_used > 0 and not is_hidden

    def _is_out(self, what: Release) -> bool:
        standing = self.standing
        is_out = standing.schedule.has_opened and standing.schedule.is_out(what)
        return is_out and not standing.has_time and not self.is_held
