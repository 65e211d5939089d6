"""What `run_autograder` starts: `python -m grader.cli.gradescope_harness /autograder`."""

import sys
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from exercises.errors import InputError
from exercises.files import write_atomically
from exercises.quiz.key import load_key
from exercises.students import Directory
from grader.exports.gradescope import FAILED, Json, repeated, results_of, unscored
from grader.services.grade import grade
from grader.services.state import opened

NO_ATTEMPTS = "You have no attempts left, so this upload was not marked. Your last attempt counts."


class _User(Struct):
    email: str | None = None
    sid: str | int | None = None


class _Earlier(Struct):
    submission_time: str = ""
    score: float | str | None = None
    autograder_error: bool | None = None
    results: Json | None = None  # of the latest upload only


class _Metadata(Struct):
    users: list[_User] = []
    created_at: datetime | None = None
    previous_submissions: list[_Earlier] = []


def results(root: Path) -> Json:
    """The upload's results. They carry the attempts' scores so far, for the next upload to read."""
    metadata = msgspec.json.decode((root / "submission_metadata.json").read_bytes(), type=_Metadata)
    attempts = _attempts(metadata.previous_submissions)
    found = _marked(root, metadata, attempts)
    scores = [each["score"] for each in (*attempts, *([found] if _is_attempt(found) else []))]
    return found | {"extra_data": found["extra_data"] | {"attempts": scores}}


def _marked(root: Path, metadata: _Metadata, attempts: list[Json]) -> Json:
    quiz, sent = root / "source" / "quiz", [root / "submission"]
    users = metadata.users
    if len(users) > 1:
        return unscored("Each student has their own sheet, so upload alone, and not as a group.")
    user = users[0] if users else _User()
    found = _students(user, Directory(each.student for each in load_key(quiz).students))
    if len(found) != 1:
        who = f"email {user.email or 'none'}, student id {user.sid or 'none'}"
        trouble = "fits two students on" if found else "is not on"
        return unscored(
            f"Your account ({who}) {trouble} this quiz's roster. Tell your instructor.",
            f"The account ({who}) {trouble} the roster. Correct one or the other, build and "
            "export again, upload the new zip, and rerun the autograder.",
        )
    student = found.pop()
    if (tries := _tries(quiz, student)) and len(attempts) >= tries:
        return repeated(attempts[tries - 1], NO_ATTEMPTS)
    grading = grade(quiz, sent, student=student, sent=metadata.created_at, dry_run=True)
    return results_of(grading, grading.results.students[0])


def _tries(quiz: Path, student: str) -> int | None:
    """How many attempts the student has, or None for any number."""
    with opened(quiz, dry_run=True) as state:
        return min(filter(None, (p.tries for p in state.standing(student).current)), default=None)


def _attempts(uploads: list[_Earlier]) -> list[Json]:
    """The results of the earlier uploads that used an attempt. Most have only their score."""
    found: list[Json] = []
    for each in sorted(uploads, key=lambda each: each.submission_time):
        own = each.results or {}
        if (scores := (own.get("extra_data") or {}).get("attempts")) is not None:
            found = [{"score": score} for score in scores]
            found[-1:] = [own] if _is_attempt(own) else found[-1:]
        elif "score" in own and _is_attempt(own) and not each.autograder_error:
            found.append(own)
        elif not (own or each.autograder_error) and (score := float(each.score or 0)):
            found.append({"score": score})  # a bare 0 may be of an upload that was not marked
    return found


def _is_attempt(results: Json) -> bool:
    return bool((results.get("extra_data") or {}).get("is_attempt", True))


def _students(user: _User, directory: Directory) -> set[str]:
    """The students whom the account fits, never by name. A login does if they have no address."""
    known = (directory.find(str(each)) for each in (user.email, user.sid) if each)
    if found := {student.id for student in known if student}:
        return found
    login = (user.email or "").partition("@")[0]
    student = directory.find(login) if login else None
    other_number = student and user.sid and "number" in student.identifiers
    return {student.id} if student and not (student.email or other_number) else set()


def main(root: Path) -> None:
    """Write the results. After a crash, those that `run_autograder` wrote beforehand stand."""
    try:
        found = results(root)
    except InputError as error:
        found = unscored(FAILED, str(error))
    write_atomically(root / "results" / "results.json", msgspec.json.encode(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
