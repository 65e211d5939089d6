"""course file + roster → a built quiz for each quiz, and one link for each person."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from exercises.errors import InputError
from exercises.quiz.dealing import Dealer
from exercises.quiz.key import Key, save_key
from exercises.quiz.revising import enrol, natural_order, new_secret, order_for, recognised
from exercises.students import Directory, Roster, Student
from grader.built_quiz import BuiltQuiz, locked
from grader.course import FILE, Course, Member, Staff, is_term, load_course, save_course
from grader.exports.handouts import FORMATS
from grader.exports.links import LINKS, STAFF_LINKS, write_term_links
from grader.intake.course_file import CourseFile
from grader.services.build import Built, build_quiz, lost_extra_time


@dataclass(frozen=True)
class BuiltTerm:
    course: Course
    quizzes: list[Built]
    warnings: list[str]


def build_term(
    file: CourseFile,
    roster: Roster | None,
    folder: Path,
    *,
    formats: Sequence[str] = FORMATS,
    base_url: str | None = None,
    reissue: bool = False,
) -> BuiltTerm:
    """Build every quiz in a folder of its own, and then the course, which a server takes up.

    With no roster, the class stays as it is.
    """
    staff = file.staff(roster)
    # A Moodle worksheet's maximum and times are of one assignment, and it does not say which.
    source = replace(roster.source, rows=[]) if roster and roster.source else None
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        before = _course_in(folder)
        course = Course(
            title=file.title,
            timezone=file.timezone,
            base_url=before.base_url if base_url is None else base_url.rstrip("/"),
            groups=file.groups,
            staff=_with_secrets(staff, before.staff),
            source=source or before.source,
            students=_enrolled(roster, before.students) if roster else before.students,
            platforms=file.platforms,
        )
        enrolled = Roster([each.student for each in course.enrolled], course.source)
        warnings = lost_extra_time([each.student for each in before.students], enrolled)
        built = []
        for id, quiz in file.quizzes.items():
            one = build_quiz(quiz, enrolled, folder / id, formats, course.base_url or None, reissue)
            built.append(one)
            warnings += [f"{id}: {each}" for each in one.warnings]
            if id in before.joined or (folder / id / LINKS).exists():
                course.joined.append(id)
                _note_other_ids(course, one.key)
        save_course(folder, course)
        write_term_links(folder, course)
    warnings += [
        f"{folder / id} is no longer in the course, so it is kept, but not served or counted."
        for id in before.quizzes
        if id not in file.quizzes
    ]
    return BuiltTerm(course, built, warnings)


def change_class(
    folder: Path, *, joining: Sequence[Student] = (), leaving: Collection[str] = ()
) -> None:
    """Enrol students and deal their sheets, or drop some. Whom a roster has had, it alone decides.

    It is for a running server, so it waits for no command, and leaves handouts to the next build.
    """
    with ExitStack() as locks:
        locks.enter_context(locked(folder, wait=False))
        course = load_course(folder)
        members = {each.student.id: each for each in course.students}
        for student in joining:
            new = Member(student, new_secret(), is_from_platform=True)
            member = members.setdefault(student.id, new)
            member.dropped &= not member.is_from_platform
        for id in members.keys() & leaving:
            members[id].dropped |= members[id].is_from_platform
        course.students = [members[id] for id in sorted(members, key=natural_order)]
        present = [folder / id for id in course.quizzes if (folder / id).is_dir()]
        for each in present:
            locks.enter_context(locked(each, wait=False))
        for each in present:
            with suppress(InputError):  # a broken quiz gets its sheets once it is mended and built
                key = _deal_missing(BuiltQuiz(each), Roster([m.student for m in course.enrolled]))
                if key.quiz.id in course.joined:
                    _note_other_ids(course, key)
        save_course(folder, course)
        write_term_links(folder, course)


def _deal_missing(built: BuiltQuiz, roster: Roster) -> Key:
    enrol(key := built.key, roster)
    dealer = Dealer(key, built.loader)
    for enrolment in key.students:
        if order := order_for(key, enrolment):
            dealer.deal(enrolment, order, dealer.deck.first_draws(order))
    save_key(built.folder, key)
    return key


def _course_in(folder: Path) -> Course:
    """The course as it was last built, or an empty one."""
    if is_term(folder):
        return load_course(folder)
    if (folder / "key.json").exists():
        raise InputError(
            f"{folder} holds one quiz. Build the course into another folder. To keep this quiz's "
            "work, first move its folder into that one, under the name of its file less .toml."
        )
    if (folder / STAFF_LINKS).exists():
        raise InputError(
            f"{folder} has {STAFF_LINKS} but no {FILE}, so links may have been sent. Restore "
            f"{FILE} from a backup or, to give everyone a new link, delete {STAFF_LINKS}."
        )
    return Course(title="", groups=[], staff=[], students=[])


def _with_secrets(staff: list[Staff], before: list[Staff]) -> list[Staff]:
    """The staff, each with the link that they had under the same name, or a new one."""
    known = {each.name.casefold(): each for each in before}
    return [
        replace(each, secret=old.secret, is_replaced=old.is_replaced)
        if (old := known.get(each.name.casefold()))
        else replace(each, secret=new_secret())
        for each in staff
    ]


def _enrolled(roster: Roster, before: list[Member]) -> list[Member]:
    """The members after this roster. Those who have left it keep their link, and are dropped.

    Those whom a platform enrolled were never on it, and stay as they are.
    """
    members = {m.student.id: m if m.is_from_platform else replace(m, dropped=True) for m in before}
    for student in recognised([each.student for each in before], roster):
        known = members.get(student.id) or Member(student, new_secret())
        members[student.id] = replace(known, student=student, dropped=False, is_from_platform=False)
    return [members[id] for id in sorted(members, key=natural_order)]


def _note_other_ids(course: Course, key: Key) -> None:
    directory = Directory(each.student for each in key.students)
    for member in course.students:
        if (known := directory.recognise(member.student)) and known.id != member.student.id:
            member.other_ids = member.other_ids | {key.quiz.id: known.id}
