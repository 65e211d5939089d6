"""A quiz and its record at one moment. Every standing and every result comes from here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

import msgspec

from exercises.caching import cached_property
from grader.built_quiz import BuiltQuiz, digest, locked, require_built
from grader.intake.responses import responses_in
from grader.marking.marker import Marker
from grader.marking.results import StudentResult, Total
from grader.marking.scoring import MarkedProblem, job_for, result_of
from grader.policy.counting import Candidate
from grader.policy.schedule import Schedule, in_force
from grader.policy.standing import AT_ONCE, Policy, ProblemStanding, Standing, standing
from grader.records import Action, ActionKind, Event, EventKind, Release, Response
from grader.services.snapshot import QuizSnapshot
from grader.store.record import Record

T = TypeVar("T")
Owned = TypeVar("Owned", Response, Action, Event)
Result = TypeVar("Result", bound=Total)

_BATCH = 2_000  # students whose work is in memory at once


@dataclass(frozen=True)
class QuizState:
    snapshot: QuizSnapshot
    record: Record
    now: datetime
    new_marker: Callable[[BuiltQuiz, Record], Marker] = Marker
    supposed: Sequence[Action] = ()  # not on record: to see what they would do

    @property
    def built(self) -> BuiltQuiz:
        return self.snapshot.built

    def commit(self, change: Callable[["QuizState"], T]) -> T:
        """Run `change` on a state whose record nobody else writes meanwhile. It must not mark."""
        return self.record.commit(lambda record: change(replace(self, record=record)))

    def supposing(self, *actions: Action) -> "QuizState":
        """The state that these actions would give. They are not recorded."""
        numbered = enumerate(actions, self.record.last_id() + 1)
        return replace(self, supposed=[msgspec.structs.replace(a, id=id) for id, a in numbered])

    # Standings

    @cached_property
    def schedule(self) -> Schedule:
        """The times of the class, without anybody's extension."""
        actions = in_force(self.actions([]))
        return Schedule(self.built.key.quiz, actions, self.now, bool(self.snapshot.faults))

    def actions(self, students: Sequence[str]) -> list[Action]:
        """Every action on these students or on the class, the undone ones too, oldest first."""
        stated = (a for id in ("", *students) for a in self.snapshot.stated.get(id, ()))
        supposed = (each for each in self.supposed if each.student in ("", *students))
        return [*stated, *self.record.actions(students), *supposed]

    def standing(self, student: str) -> Standing:
        return self.standings([student])[0]

    def standings(self, students: Sequence[str]) -> list[Standing]:
        built, record = self.built, self.record
        typed = record.responses(students)
        for each in typed if len(students) > 1 else typed[-1:]:
            built.sheet_of(each.student, each.sheet)  # or the key is older than the record
        handed_in = (r for each in record.submissions(students) for r in responses_in(each, built))
        responses = _by_student(sorted([*typed, *handed_in], key=attrgetter("id")))
        actions, events = _by_student(self.actions(students)), _by_student(record.events(students))
        in_doubt = bool(self.snapshot.faults)
        return [
            standing(
                Policy(
                    built.key.quiz, built.enrolments[id], built.problems, self._in_use, in_doubt
                ),
                responses[id],
                sorted(actions[""] + actions[id], key=attrgetter("id")),
                self.now,
                events[id],
            )
            for id in students
        ]

    @cached_property
    def extended(self) -> list[Standing]:
        """The standings of the enrolled students whose extension is running."""
        found = self._enrolled(self._ever_extended())
        return [each for each in found if each.schedule.is_extended]

    @property
    def exceptional(self) -> list[Standing]:
        """The standings that differ from the class's, by staff's actions or by what was seen."""
        quiz, ids = self.built.key.quiz, self._ever_extended()
        settings = {EventKind.SAW_MARKS: quiz.marks, EventKind.SAW_SOLUTION: quiz.solutions}
        for kind, setting in settings.items():
            if not self.schedule.is_over and setting not in AT_ONCE:
                ids |= self.record.visitors(kind)
        return self._enrolled(ids | self.record.subjects_of(ActionKind.GRANT))

    def _ever_extended(self) -> set[str]:
        stated = {each.student for each in (*self.snapshot.extensions, *self.supposed)}
        return self.record.subjects_of(ActionKind.EXTEND) | stated

    def _enrolled(self, ids: set[str]) -> list[Standing]:
        known = (self.built.enrolments.get(id) for id in sorted(ids))
        return self.standings([each.student.id for each in known if each and not each.dropped])

    @property
    def is_live(self) -> bool:
        """Whether anybody may yet have to answer, or must not yet see the solutions."""
        return not self.schedule.is_out(Release.SOLUTIONS) or bool(self.extended)

    @cached_property
    def _givens_in_use(self) -> set[bytes]:
        return {given for each in self.extended for given in each.open_givens}

    def _in_use(self) -> set[bytes]:
        return self._givens_in_use

    # Results

    def results(self, students: Sequence[str]) -> list[StudentResult]:
        """Each student's result, as staff see it. Only what has changed is marked."""
        return self._stored(students, "result", StudentResult)

    def totals(self, students: Sequence[str]) -> list[Total]:
        """The same results without their parts, which is much quicker."""
        return self._stored(students, "total", Total)

    def shown_result(self, own: Standing) -> StudentResult:
        """The result on the student's page. Only the problems whose marks they see are marked."""
        (sheet,) = self.marked(
            [[(p, p.shown_candidates if p.sees_marks else []) for p in own.shown]]
        )
        return result_of(own, sheet)

    def marked(
        self, sheets: Sequence[Sequence[tuple[ProblemStanding, Sequence[Candidate]]]]
    ) -> list[list[MarkedProblem]]:
        """Sheets of problems and their candidates, with each candidate's marks beside it."""
        jobs = [job_for(p, each) for sheet in sheets for p, rivals in sheet for each in rivals]
        marks = iter(self._marker.mark(jobs) if jobs else ())
        return [
            [(p, [(c, next(marks)) for c in rivals]) for p, rivals in sheet] for sheet in sheets
        ]

    def digests(self, students: Sequence[str]) -> dict[str, str]:
        """For each student, a digest of all that their result depends on. The clock is not."""
        releases = (ActionKind.RELEASE, ActionKind.WITHHOLD)
        bearing = [each for each in self.schedule.actions if each.kind not in releases]
        common, stated = digest(self.snapshot.digest, bearing), self.snapshot.stated
        versions, supposed = self.record.versions(students), _by_student(self.supposed)
        return {
            id: digest(
                common,
                self.built.enrolment_digest(id),
                stated.get(id),
                versions.get(id),
                supposed.get(id),
            )
            for id in students
        }

    @cached_property
    def _marker(self) -> Marker:
        return self.new_marker(self.built, self.record)

    def _stored(self, students: Sequence[str], kind: str, model: type[Result]) -> list[Result]:
        # Taken before the work is read, so that a save in between leaves the stored result stale.
        digests, decode = self.digests(students), msgspec.msgpack.Decoder(model).decode
        found = self.record.cached(kind, digests)
        stale = [id for id in students if id not in found]
        for start in range(0, len(stale), _BATCH):
            found |= self._make(stale[start : start + _BATCH], digests)[kind]
        return [decode(found[id]) for id in students]

    def _make(
        self, students: Sequence[str], digests: dict[str, str]
    ) -> dict[str, dict[str, bytes]]:
        """Work out and store these students' results. Returns them encoded, by kind and student."""
        standings = self.standings(students)
        sheets = self.marked([[(p, p.candidates) for p in each.counted] for each in standings])
        made: dict[str, dict[str, bytes]] = {"result": {}, "total": {}}
        lasting = []
        for own, sheet in zip(standings, sheets, strict=True):
            result = result_of(own, sheet)
            total = {name: getattr(result, name) for name in Total.__struct_fields__}
            made["result"][result.id] = msgspec.msgpack.encode(result)
            made["total"][result.id] = msgspec.msgpack.encode(total)
            if not (
                self.supposed or any(m.is_provisional for _, rivals in sheet for _, m in rivals)
            ):
                lasting.append(result.id)
        for kind, values in made.items():
            self.record.cache(kind, {id: (digests[id], values[id]) for id in lasting})
        return made


@contextmanager
def opened(
    folder: Path, *, dry_run: bool = False, no_sandbox: bool = False, accept_loss: bool = False
) -> Iterator[QuizState]:
    """A built quiz as it now stands, for a command. A dry run changes nothing in the folder."""
    require_built(folder)
    with nullcontext() if dry_run else locked(folder):
        snapshot = QuizSnapshot.read(folder)
        with Record.open(snapshot.built, dry_run=dry_run, accept_loss=accept_loss) as record:
            yield QuizState(snapshot, record, now(), partial(Marker, no_sandbox=no_sandbox))


def now() -> datetime:
    """The time, for commands and for the server. No other code reads the clock."""
    return datetime.now(UTC)


def _by_student(rows: Iterable[Owned]) -> defaultdict[str, list[Owned]]:
    found = defaultdict(list)
    for each in rows:
        found[each.student].append(each)
    return found
