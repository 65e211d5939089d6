"""A small class, served with a clock that tests set."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from bs4 import BeautifulSoup

from exercises.students import Roster, Student
from grader.services.answering import typed_in
from grader.services.build import build
from grader.services.grade import grade
from grader.web.app import create_app
from grader.web.served_quiz import served_quiz
from grader.web.site import Site

DUE = datetime(2030, 3, 5, 22, 0, tzinfo=UTC)
SECOND = timedelta(seconds=1)
DUE_LINES = 'due = 2030-03-05 17:00:00\ntimezone = "America/New_York"\n'
PROBLEMS = """
[[problem]]
exercise = "inverse"

[[problem]]
exercise = "matrix-vector"
given = { A = [[1, 2], [3, 1]], x = [20, 31] }

[[problem]]
prompt = "Which are prime?"
choices = ["2", "4", "5"]
answer = "A, C"
solution = "Four is two twos."
"""
ROSTER = Roster(
    [
        Student("akim", "Alex Kim", "alex@example.edu"),
        Student("bo", "Bo <b>Lee</b>"),
        Student("cy", "Cy Núñez"),
    ]
)


class Served:
    def __init__(self, root, stack, settings=DUE_LINES, problems=PROBLEMS):
        self.folder, self._quiz = root / "out", root / "hw1.toml"
        self._running = stack.enter_context(ExitStack())
        self.now = DUE - timedelta(days=1)
        self.rebuild(settings, problems)
        self.restart()

    def rebuild(self, settings=DUE_LINES, problems=PROBLEMS, roster=ROSTER, **options):
        self._quiz.write_text(f'title = "Homework 1"\nseed = "s"\n{settings}\n{problems}')
        self.key = build(self._quiz, roster, self.folder, formats=["md"], **options).key

    def restart(self):
        self.stop()
        self.served = self._running.enter_context(served_quiz(self.folder))
        self.record = self.served.record
        self.app = create_app(Site(self.served, lambda: self.now))
        self.client = self.app.test_client()

    def stop(self):
        self._running.close()

    @property
    def built(self):
        return self.served.snapshot().built

    @property
    def state(self):
        return self.served.state(self.now, patience=None)

    def enrolment(self, id):
        return self.built.enrolments[id]

    def typed(self, id):
        return typed_in(self.state.standing(id).current)

    def link(self, id=None):
        return f"/s/{self.enrolment(id).secret}/" if id else f"/i/{self.key.secret}/"

    def right(self, id):
        problems = self.built.problems.of(self.enrolment(id).sheet)
        return {label: text for each in problems for label, text in each.model_answers().items()}

    def page(self, id=None, path=""):
        return soup(self.client.get(self.link(id) + path))

    def save(self, id, answers, over=None):
        """As the page's script does. By default it has seen what is saved."""
        saved = self.typed(id)
        edits = {k: {"text": v, "over": over or [saved.get(k, "")]} for k, v in answers.items()}
        body = {"sheet": self.enrolment(id).sheet.code, "edits": edits}
        return self.client.post(self.link(id) + "save", json=body)

    def send(self, id, answers=(), action="submit", page=None):
        """As the form does, from this page or a fresh one."""
        data = form_of(page or self.page(id)) | dict(answers) | {"action": action}
        return self.client.post(self.link(id), data=data)

    def check(self, id, number, answers=(), page=None):
        """As one problem's Check does, with no script. Returns the page that follows."""
        data = form_of(page or self.page(id)) | dict(answers) | {"check": number}
        reply = self.client.post(self.link(id), data=data)
        return self.page(id) if reply.status_code == 303 else soup(reply)

    def act(self, kind, target="", id="", link=None, **fields):
        """As the instructor does. Returns what they were told before they confirmed it."""
        address = (link or self.link()) + "act"
        fields = {"kind": kind, "student": id, "problem": target, "release": target} | fields
        asked = soup(self.client.get(address, query_string=fields))
        reply = self.client.post(address, data={"reason": "A reason"} | form_of(asked) | fields)
        assert reply.status_code == 303, soup(reply).main.text
        return asked.main.text

    def release(self, what):
        return self.act("release", what)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def grade(self, *files, **options):
        """As `linquiz grade` does, at the time on this clock."""
        with patch("grader.services.state.now", lambda: self.now):
            return grade(self.folder, files, **options)

    def hand_in(self, id, text, **options):
        (path := self.folder.parent / f"{id}.txt").write_text(text, encoding="utf-8")
        return self.grade(path, **options)

    def scores(self):
        return {each.id: each.score for each in self.grade(dry_run=True).results.students}

    def answers(self, label):
        """What counts for this part, by student."""
        students = grade(self.folder, dry_run=True).results.students
        return {s.id: part.answer for s in students for part in s.parts if part.label == label}

    def sees(self, id):
        """The numbers of the problems with marks, and of those with solutions."""
        problems = list(enumerate(self.page(id).select(".problem"), 1))
        return tuple(
            [number for number, problem in problems if problem.select(selector)]
            for selector in (".verdict", ".solution, .true-answer")
        )


def soup(reply):
    return BeautifulSoup(reply.text, "html.parser")


def form_of(page):
    data = {each["name"]: each["value"] for each in page.select("input[type=hidden]")}
    data |= {each["name"]: each.text.removeprefix("\n") for each in page.select("textarea")}
    for each in page.select("input[checked]"):
        data.setdefault(each["name"], []).append(each["value"])
    return data
