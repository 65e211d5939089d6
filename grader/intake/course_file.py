"""Reading `course.toml`. Whatever is wrong with it is said here, before anything is built."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from exercises.errors import InputError, suggest
from exercises.quiz.file import QuizFile, read_quiz
from exercises.quiz.markdown import with_markdown_read
from exercises.quiz.model import Quiz
from exercises.quiz.places import BadKey, Place
from exercises.quiz.settings import converted, quiz_settings, require_known
from exercises.quiz.toml import read_toml, with_plain_keys
from exercises.students import Roster, folded
from grader.course import INSTRUCTOR, Group, Staff
from grader.platforms import Platform, origin_of, origin_of_host

MAX_QUIZZES = 200
_KEYS = ["title", "timezone", "roster", "group", "staff", "lti"]
_LISTS = {"quizzes", "sections", "deployments", "contexts", "hosts"}
_RESERVED = ("results", "mail", "course.json", "links.csv")  # names in a term's folder


class _GroupEntry(Struct):
    name: Annotated[str, Meta(min_length=1)]
    quizzes: list[str] = []
    weight: Annotated[float, Meta(ge=0, le=1e6)] | None = None
    drop_lowest: Annotated[int, Meta(ge=0)] = 0


class _StaffEntry(Struct):
    name: Annotated[str, Meta(min_length=1)]
    role: Literal["instructor", "ta"] = "ta"
    sections: list[str] = []
    login: str = ""


@dataclass(frozen=True)
class CourseFile:
    title: str
    timezone: str
    roster: Path | None
    groups: list[Group]
    quizzes: dict[str, QuizFile]  # by id, each with its group's settings
    platforms: list[Platform]
    needs_roster: bool  # unless its students can come from a platform
    _staff: list[tuple[_StaffEntry, Place]]

    def staff(self, roster: Roster | None) -> list[Staff]:
        """The staff, still without secrets, with their sections spelled as in the roster."""
        students = roster.students if roster else []
        known = {folded(each.section): each.section for each in students if each.section}
        staff = [Staff(name=INSTRUCTOR, role="instructor", secret="")]
        for entry, place in self._staff:
            for section in entry.sections:
                if roster and folded(section) not in known:
                    hint = suggest(section, known.values()) if known else "It has no such column."
                    raise InputError(
                        f"{place.of_item('sections', section)}: nobody on the roster is in the "
                        f'section "{section}". {hint}'
                    )
            sections = [known.get(folded(each), each) for each in entry.sections]
            name, role, login = entry.name, entry.role, entry.login
            staff.append(Staff(name=name, role=role, sections=sections, login=login, secret=""))
        return staff


def is_course_file(path: Path) -> bool:
    """Whether this TOML file is meant as a course, and not as a quiz."""
    keys = {key.strip().lower() for key in read_toml(path)[0]}
    is_like = bool(keys & {"group", "groups", "staff"}) or path.stem.lower() == "course"
    return is_like and "problem" not in keys


def read_course(path: Path) -> CourseFile:
    """The course in a file, with all its quizzes read too."""
    table, text = read_toml(path)
    table, top = with_plain_keys(table, str(path)), Place.top(path, text)
    with top.blamed():
        for name in table:
            if name in Quiz.__struct_fields__ and name not in _KEYS:
                raise BadKey(f"{name} is a setting of a quiz. Move it into a [[group]].", name)
        require_known(table, _KEYS)
        shared = {"timezone": table["timezone"]} if "timezone" in table else {}
        timezone = quiz_settings(shared, path.stem).timezone
    quizzes: dict[str, QuizFile] = {}
    groups = []
    for entry, place in _entries(table, "group", top):
        group, defaults = _group(entry, shared, place)
        ids = [_add_quiz(name, defaults, place, quizzes) for name in group.quizzes]
        groups.append((group, ids, place))
    if not quizzes:
        raise InputError(
            f'{path} has no quizzes. Add a [[group]], with a name and quizzes = ["hw1.toml"].'
        )
    staff = [(_staff(entry, place), place) for entry, place in _entries(table, "staff", top)]
    _refuse_twins([(group.name, place) for group, _, place in groups], [])
    _refuse_twins([(entry.name, place) for entry, place in staff], [INSTRUCTOR])
    platforms = _platforms(table, top)
    is_from_lti = str(table.get("roster")).strip().lower() == "lti"
    roster = _beside(path, str(table["roster"])) if "roster" in table and not is_from_lti else None
    title = str(table.get("title") or path.stem)
    needs_roster = not (platforms or is_from_lti)
    weighted = _weighted(groups)
    return CourseFile(title, timezone, roster, weighted, quizzes, platforms, needs_roster, staff)


def _entries(
    table: dict[str, Any], kind: str, top: Place
) -> Iterator[tuple[dict[str, Any], Place]]:
    entries = table.get(kind, [])
    pairs = zip(
        entries if isinstance(entries, list) else [entries], top.entries(kind), strict=False
    )
    for number, (entry, place) in enumerate(pairs, 1):
        if not isinstance(entry, dict):
            raise InputError(f"{top.of(kind)}: start each with a line that says [[{kind}]].")
        place = replace(place, name=f"{kind} {number}")
        entry = with_plain_keys(entry, place.of())
        for key in entry.keys() & _LISTS:
            items = entry[key] if isinstance(entry[key], list) else [entry[key]]
            entry[key] = [str(each).strip() for each in items]
        for key in entry.keys() & {"name", "login", "client_id"}:
            entry[key] = " ".join(str(entry[key]).split())
        yield entry, place


def _group(
    entry: dict[str, Any], shared: dict[str, Any], place: Place
) -> tuple[_GroupEntry, dict[str, Any]]:
    """The group, and the settings that are the defaults of its quizzes."""
    own = _GroupEntry.__struct_fields__
    defaults = shared | {key: value for key, value in entry.items() if key not in own}
    defaults = with_markdown_read(defaults, place)
    with place.blamed():
        if "roster" in entry:
            raise BadKey("roster belongs above the first [[group]]. Move it there.", "roster")
        quiz_settings(defaults, "", *own)
        return converted({key: entry[key] for key in own if key in entry}, _GroupEntry), defaults


def _add_quiz(
    name: str, defaults: dict[str, Any], place: Place, quizzes: dict[str, QuizFile]
) -> str:
    """Read the quiz with this file name into `quizzes`. Returns its id."""
    path, at = _beside(place.path, name), place.of_item("quizzes", name)
    if not path.is_file():
        others = [each.name for each in path.parent.glob("*.toml") if each != place.path]
        raise InputError(f"{at}: there is no file {path}. {suggest(path.name, others)}")
    if path.stem.casefold() in map(str.casefold, quizzes):
        raise InputError(
            f'{at}: the quiz "{path.stem}" is named twice. Remove one or, if they are two quizzes, '
            "rename one file."
        )
    if path.stem.lower() in _RESERVED or path.stem.startswith((".", "_")):
        raise InputError(f'{at}: a term cannot have a quiz called "{path.stem}". Rename its file.')
    if len(quizzes) == MAX_QUIZZES:
        raise InputError(f"{at}: a course may have at most {MAX_QUIZZES} quizzes.")
    quizzes[path.stem] = read_quiz(path, defaults)
    return path.stem


def _weighted(groups: list[tuple[_GroupEntry, list[str], Place]]) -> list[Group]:
    """The groups with their weights, which are equal if none is given."""
    has_weights = any(entry.weight is not None for entry, _, _ in groups)
    for entry, _, place in groups:
        if has_weights and entry.weight is None:
            raise InputError(f"{place.of()}: it has no weight, but other groups do. Give it one.")
    return [
        Group(entry.name, 1 if entry.weight is None else entry.weight, entry.drop_lowest, ids)
        for entry, ids, _ in groups
    ]


def _staff(entry: dict[str, Any], place: Place) -> _StaffEntry:
    with place.blamed():
        staff = converted(entry, _StaffEntry)
        if entry.get("sections") == []:
            raise BadKey("name their sections or, for the whole class, leave this out.", "sections")
        return staff


def _platforms(table: dict[str, Any], top: Place) -> list[Platform]:
    found: dict[str, Platform] = {}
    for entry, place in _entries(table, "lti", top):
        with place.blamed():
            entry = {key: v.strip() if isinstance(v, str) else v for key, v in entry.items()}
            entry["hosts"] = list(map(origin_of_host, entry.get("hosts", [])))
            platform = converted(entry, Platform)
            for key in ("auth_url", "token_url", "keys_url", "hosts"):
                if not all(map(origin_of, entry[key] if key == "hosts" else [entry[key]])):
                    raise BadKey(f"{key} needs a whole address that starts with https://.", key)
            if platform.contexts and not platform.deployments:
                raise BadKey('name the deployment too: deployments = ["1"].', "contexts")
            if found.setdefault(platform.id, platform) is not platform:
                raise BadKey("an earlier [[lti]] has this issuer and client id.", "client_id")
    return list(found.values())


def _refuse_twins(named: list[tuple[str, Place]], taken: list[str]) -> None:
    seen = set(map(str.casefold, taken))
    for name, place in named:
        if name.casefold() in seen:
            raise InputError(f'{place.of("name")}: the name "{name}" is taken. Choose another.')
        seen.add(name.casefold())


def _beside(course: Path, name: str) -> Path:
    return course.parent / name.strip().replace("\\", "/")
