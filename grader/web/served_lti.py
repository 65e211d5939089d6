"""A served term's LTI: what is kept between requests, and the thread that talks to platforms."""

import logging
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Generic, TypeVar

from exercises.errors import InputError
from exercises.quiz.revising import new_secret
from grader.course import Member, Staff
from grader.lms.lti.deep_linking import Choice
from grader.lms.lti.launch import LIFETIME, Launch
from grader.lms.lti.people import Person
from grader.platforms import Platform
from grader.services.lti import overview, sessions
from grader.services.lti.admission import admit, seated
from grader.services.lti.fetching import fetch_due
from grader.services.lti.grades import choice_for
from grader.services.lti.outbox import Outbox
from grader.services.lti.tool import Tool
from grader.services.state import QuizState
from grader.services.term_build import change_class
from grader.store.lti import Account, Context
from grader.web.limits import on_math_thread
from grader.web.served_term import ServedTerm

T = TypeVar("T")

_MOST_TICKETS = 10_000
_CHOOSING_TIME = 3_600  # seconds
_REST, _LONGEST_REST = 2, 30  # seconds between looks at the marks
_STOPPING_TIME = 3  # seconds


class Tickets(Generic[T]):
    """Values that wait for a browser's next request, each under a secret. Old ones are dropped."""

    def __init__(self, lifetime: float) -> None:
        self._lifetime = lifetime
        self._values: OrderedDict[str, tuple[float, T]] = OrderedDict()

    def issue(self, value: T) -> str:
        self._values[ticket := new_secret()] = time.monotonic() + self._lifetime, value
        if len(self._values) > _MOST_TICKETS:
            self._values.popitem(last=False)
        return ticket

    def get(self, ticket: str) -> T | None:
        ends, value = self._values.get(ticket, (0, None))
        return value if time.monotonic() < ends else None

    def use_up(self, ticket: str) -> bool:
        """Whether the ticket was still there, which is so for only one of any that ask."""
        return self._values.pop(ticket, None) is not None


@dataclass(frozen=True)
class Login:
    """A sign-in that has begun."""

    platform: Platform
    parameters: dict[str, str]  # as the platform sent them
    nonce: str
    proof: str  # which only the browser that began it is given


class ServedLti:
    def __init__(self, term: ServedTerm, clock: Callable[[], datetime]) -> None:
        self._term, self._clock = term, clock
        dealing = partial(on_math_thread, change_class, term.folder)
        self.tool = Tool(term.folder, lambda: term.snapshot().course, clock, dealing)
        self._registrar = ThreadPoolExecutor(1, "registrar")
        self.outbox = Outbox(self.tool, self._state)
        self.logins: Tickets[Login] = Tickets(LIFETIME)
        self.launches: Tickets[Launch] = Tickets(
            _CHOOSING_TIME
        )  # of staff, who have a form to fill
        self._arrivals: deque[tuple[Context, Person, Future[None]]] = deque()

    def holder(self, secret: str) -> Member | Staff | None:
        """Whose session has this secret."""
        with suppress(InputError):  # a damaged file must not stop those who have links
            return sessions.holder(self.tool, secret, self._term.snapshot().links.students)
        return None

    def had_session(self, secret: str) -> bool:
        """Whether a launch was ever given this secret."""
        with suppress(InputError):
            return sessions.session_of(self.tool, secret) is not None
        return False

    def frame_origins(self) -> list[str]:
        """The places that may put our pages in a frame."""
        with suppress(InputError):
            return sorted({at for each in self.tool.platforms().values() for at in each.origins})
        return []

    def member(self, context: Context, person: Person) -> Member | None:
        """A platform's student, who is admitted if need be, or None if they are held for staff."""
        account = seated(self.tool, context, person)
        known = self._term.snapshot().links.students.get(account.student) if account else None
        if not (account and known) or known.dropped:
            admitted: Future[None] = Future()
            self._arrivals.append((context, person, admitted))
            self._registrar.submit(self._admit_waiting)
            admitted.result()
            (account,) = self.tool.store.all(Account, context.platform, person.user)
        return self._term.snapshot().links.students.get(account.student)

    def serially(self, work: Callable[[], None]) -> None:
        """Do `work` on the one thread that matches and enrols students."""
        self._registrar.submit(work).result()

    def choices(self) -> dict[str, Choice]:
        """Each quiz as a link would have it, by id."""
        now, quizzes = self._clock(), self._term.snapshot().quizzes
        return {id: choice_for(quiz.state(now)) for id, quiz in quizzes.items()}

    def fetch(self) -> None:
        """Fetch the members and columns that are due."""
        fetch_due(self.tool, self.choices, self.serially)

    def troubles(self, staff: Staff) -> tuple[int, int]:
        """How many students are held, and how many grades have failed."""
        with suppress(InputError):
            return overview.troubles(self.tool, staff)
        return 0, 0

    @contextmanager
    def running(self) -> Iterator[None]:
        """Send grades and fetch, each on a thread, until the block ends. Either may be cut off."""
        stop, works = threading.Event(), (self.outbox.work, self.fetch)
        threads = [threading.Thread(None, _repeat, "lti", [w, stop], daemon=True) for w in works]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join(_STOPPING_TIME)

    def _admit_waiting(self) -> None:
        """Admit all who are waiting, so that a class's first minute writes each key few times."""
        if not (batch := [self._arrivals.popleft() for _ in range(len(self._arrivals))]):
            return
        try:
            admit(self.tool, [(context, person) for context, person, _ in batch])
        except Exception as error:
            for *_, admitted in batch:
                admitted.set_exception(error)
        else:
            for *_, admitted in batch:
                admitted.set_result(None)

    def _state(self, id: str) -> QuizState | None:
        term = self._term.snapshot()
        if id in term.broken:
            raise InputError(term.broken[id].fault)
        if quiz := term.quizzes.get(id):
            quiz.require_in_place()
        return quiz.state(self._clock(), patience=None) if quiz else None


def _repeat(work: Callable[[], bool | None], stop: threading.Event) -> None:
    """Do `work` until told to stop: at once if it says that more is due, or else after a rest."""
    rest = 0.0
    while not stop.wait(rest):
        began = time.thread_time()
        try:
            # A large term is looked at less often, so that looking takes little from students.
            rest = 0 if work() else min(_REST + 30 * (time.thread_time() - began), _LONGEST_REST)
        except Exception:
            rest = _LONGEST_REST
            if not stop.is_set():
                logging.getLogger(__name__).exception("Talking to the course tool failed.")
