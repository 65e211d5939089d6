"""Who sent a file, going by the names around it."""

import re
from dataclasses import dataclass, field
from unicodedata import combining, normalize

from exercises.caching import cached_property
from exercises.quiz.key import Key
from exercises.students import Directory, RosterSource, Student, folded
from grader.lms.tool import Timing, Upload, tool_named, tools

_SHORT = 5  # a shorter number within a file's name is a week or an attempt, not a student


@dataclass(frozen=True)
class Sender:
    candidates: tuple[str, ...] = ()  # ids: none if unknown, and several for namesakes
    upload: Upload | None = None
    own_name: str = ""  # of the file, as the student gave it
    path: str = ""  # from the tool's name for the upload onwards
    rival: str = ""  # another student, whom a name further in points to
    folder: tuple[
        str, ...
    ] = ()  # the names around the upload, which tell one download from another
    timing: Timing = field(default_factory=Timing)


class Senders:
    def __init__(self, key: Key) -> None:
        self.students = {each.student.id: each.student for each in key.students}
        self.directory = Directory(self.students.values())
        self.indexes: dict[tuple[str, ...], Upload] = {}  # what a tool's list says of a folder
        self._folders = {folded(each.folder): each.student.id for each in key.students}
        self._quiz = folded(key.quiz.id)
        self._source = key.source or RosterSource("")
        self._timings = tool_named(self._source.tool).timings(self._source)
        self._readings: dict[str, tuple[Upload | None, tuple[str, ...]]] = {}

    def of(self, names: tuple[str, ...]) -> Sender:
        """The outermost name decides, since a student chooses those further in.

        The first name is only that of the folder above what was given, so it comes last.
        """
        named: list[tuple[str, ...]] = []
        for depth, name in enumerate(names, 1):
            upload, ids = self._reading(name)
            if listed := self.indexes.get(names[:depth]):
                upload, ids = listed, self._uploaders(listed)
            if upload and not named:
                own_name = upload.own_name if depth == len(names) else names[-1]
                path, folder = "/".join(names[depth - 1 :]), names[: depth - 1]
                return Sender(ids, upload, own_name, path, "", folder, self._timing(upload))
            if ids and depth > 1:
                named.append(ids)
        if not named:
            id = self._id(names[0]) if len(names) == 2 else None
            return Sender((id,) if id else (), own_name=names[-1])
        rival = next((ids[0] for ids in named if set(ids).isdisjoint(named[0])), "")
        return Sender(named[0], own_name=names[-1], rival=rival)

    def _timing(self, upload: Upload) -> Timing:
        """What the roster says of the upload's time, if it lists the account, or else its name."""
        is_listed = upload.tool == self._source.tool and upload.account in self._timings
        return self._timings[upload.account] if is_listed and self._owner(upload) else upload.timing

    def _reading(self, name: str) -> tuple[Upload | None, tuple[str, ...]]:
        if name not in self._readings:
            upload = self._upload(name)
            self._readings[name] = upload, self._uploaders(upload) if upload else self._named(name)
        return self._readings[name]

    def _upload(self, name: str) -> Upload | None:
        """A student's own part of a name can imitate another tool's, but it always comes last."""
        uploads = [upload for tool in tools() for upload in tool.uploads(name, self._source)]
        uploads = [each for each in uploads if not each.is_loose or self._owner(each)]
        uploads.sort(key=lambda upload: -len(upload.own_name))
        sound = (
            each for each in uploads if each.tool == self._source.tool or self._uploaders(each)
        )
        if not (first := next(sound, uploads[0] if uploads else None)):
            return None
        readings = [each for each in uploads if each.tool == first.tool]
        return next(filter(self._uploaders, readings), readings[-1])

    def _owner(self, upload: Upload) -> Student | None:
        """The student whom one of the upload's identifiers names, or None."""
        for kind, value in upload.identifiers:
            found = self.directory.find_by(kind, value) if kind else self.directory.find(value)
            if found and (not upload.needs_name or _has_name(upload.name, found)):
                return found
        return None

    def _uploaders(self, upload: Upload) -> tuple[str, ...]:
        if owner := self._owner(upload):
            return (owner.id,)
        # One person has one Canvas number, so a namesake with another is somebody else.
        fixed = any(kind == "canvas" for kind, _ in upload.identifiers)
        namesakes = self._by_name.get(_letters(upload.name), [])
        for word in [] if namesakes else re.split(r"[\s_()]+", upload.name):
            # Some sites put the login beside the name.
            student = self.directory.find(word)
            if student in self._by_name.get(_letters(upload.name.replace(word, "", 1)), []):
                return (student.id,) if student else ()
        return tuple(each.id for each in namesakes if not (fixed and "canvas" in each.identifiers))

    def _named(self, name: str) -> tuple[str, ...]:
        """Whom a file or folder is named for: `akim`, `akim.txt`, `hw1_akim (2).txt`."""
        stem = name.rsplit(".", 1)[0]
        for whole in (name, stem):
            if id := self._id(whole):
                return (id,)
        if namesakes := self._by_name.get(_letters(stem)):
            return tuple(each.id for each in namesakes)
        words = re.split(r"([\s_.,()-]+)", stem)[:40]
        found = {
            (start, end): id
            for start in range(0, len(words), 2)
            for end in range(start + 1, min(start + 7, len(words) + 1), 2)
            if len(text := "".join(words[start:end])) >= (_SHORT if text.isdecimal() else 3)
            and (id := self._id(text))
        }
        longest = {
            id
            for (start, end), id in found.items()
            if not any(a <= start and end <= b and (a, b) != (start, end) for a, b in found)
        }
        return tuple(longest) if len(longest) == 1 else ()

    def _id(self, text: str) -> str | None:
        if folded(text) in (self._quiz, "answers"):
            return None
        student = self.directory.find(text)
        return student.id if student else self._folders.get(folded(text))

    @cached_property
    def _by_name(self) -> dict[str, list[Student]]:
        """Under each way round that tools write a name."""
        by_name: dict[str, list[Student]] = {}
        for student in self.students.values():
            words = student.name.split()[:10]
            turns = {_letters("".join(words[i:] + words[:i])) for i in range(len(words))}
            for letters in turns - {""}:
                by_name.setdefault(letters, []).append(student)
        return by_name


def _has_name(text: str, student: Student) -> bool:
    """Whether the text has every word of the student's name, in any order."""
    words = list(filter(None, map(_letters, student.name.split())))
    return bool(words) and all(word in _letters(text) for word in words)


def _letters(name: str) -> str:
    return "".join(
        c for c in normalize("NFKD", name.casefold()) if c.isalnum() and not combining(c)
    )
