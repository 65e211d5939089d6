"""What `run_autograder` starts: `python -m grader.autograder.harness /autograder`."""

import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from exercises.errors import InputError
from exercises.files import write_atomically
from exercises.quiz.key import load_key
from exercises.students import Directory
from grader.autograder.gradescope import Json, results_of, unscored
from grader.services.grade import grade

FAILED = "The autograder failed, through no fault of yours. Tell your instructor."


class _User(Struct):
    email: str | None = None
    sid: str | int | None = None


class _Metadata(Struct):
    users: list[_User] = []


def results(root: Path) -> Json:
    quiz, sent = root / "source" / "quiz", [root / "submission"]
    users = msgspec.json.decode(
        (root / "submission_metadata.json").read_bytes(), type=_Metadata
    ).users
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
    grading = grade(quiz, sent, student=found.pop(), dry_run=True)
    return results_of(grading, grading.results.students[0], sent)


def _students(user: _User, directory: Directory) -> set[str]:
    """Never by name. A login stands in for the address only on a roster that has none."""
    known = (directory.find(str(each)) for each in (user.email, user.sid) if each)
    if found := {student.id for student in known if student}:
        return found
    login = (user.email or "").partition("@")[0]
    student = directory.find(login) if login else None
    other_number = student and user.sid and "number" in student.identifiers
    return {student.id} if student and not (student.email or other_number) else set()


def main(root: Path) -> None:
    """After a crash, the results that `run_autograder` wrote beforehand stand."""
    try:
        found = results(root)
    except InputError as error:
        found = unscored(FAILED, str(error))
    write_atomically(root / "results" / "results.json", msgspec.json.encode(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
