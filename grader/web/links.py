"""Whose link a secret is."""

from hashlib import sha256

from grader.course import Course, Member, Staff


class Links:
    """A course's people, by the secrets of their links, and its students by id."""

    def __init__(self, course: Course) -> None:
        people: list[Member | Staff] = [*course.students, *course.staff]
        self._holders = {_digest(each.secret): each for each in people if each.secret}
        self.students = {each.student.id: each for each in course.students}

    def holder(self, secret: str) -> Member | Staff | None:
        return self._holders.get(_digest(secret))


def _digest(secret: str) -> bytes:
    """What links are compared by, so that the time taken says nothing of how close a guess is."""
    return sha256(secret.encode(errors="replace")).digest()
