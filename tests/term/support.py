"""A small course, built through the command line, and served with a clock that tests set."""

from datetime import UTC, datetime
from unittest.mock import patch

from bs4 import BeautifulSoup

from grader.built_quiz import BuiltQuiz
from grader.course import load_course
from grader.web.app import create_app
from grader.web.site import served_site
from tests.support import linquiz

COURSE = """title = "Linear algebra"
timezone = "America/New_York"
roster = "roster.csv"

[[group]]
name = "Homework"
weight = 40
drop_lowest = 1
quizzes = ["hw1.toml", "hw2.toml"]
attempts = 3
late = { per_day = 10, days = 3 }

[[group]]
name = "Exams"
weight = 60
quizzes = ["midterm.toml"]

[[staff]]
name = "Sam Rivera"
role = "ta"
sections = ["A"]
"""
ROSTER = """id,name,email,section,extra_time
akim,Alex Kim,alex@example.edu,A,
bo,Bo <b>Lee</b>,bo@example.edu,B,1.5
cy,Cy Núñez,cy@example.edu,A,
"""
PROBLEMS = """
[[problem]]
prompt = "What is 3 + 4?"
kind = "number"
answer = "7"

[[problem]]
exercise = "inverse"
"""
QUIZZES = {
    "hw1": 'title = "Homework 1"\ndue = 2030-03-05 17:00:00\n',
    "hw2": 'title = "Homework 2"\ndue = 2030-03-12 17:00:00\nattempts = 1\n',
    "midterm": 'title = "Midterm"\nopens = 2030-03-20 09:00:00\ndue = 2030-03-20 11:00:00\n',
}


def march(day):
    """Noon in UTC, which is before any of that day's times in the course."""
    return datetime(2030, 3, day, 12, tzinfo=UTC)


class Term:
    """The course's files. Nothing is built until `build` or `serve`."""

    def __init__(self, root, stack):
        self.root, self.folder, self._stack = root, root / "term", stack
        self.now = march(1)
        self.write("course.toml", COURSE)
        self.write("roster.csv", ROSTER)
        for id, settings in QUIZZES.items():
            self.write(f"{id}.toml", settings + PROBLEMS)

    def write(self, name, text):
        (self.root / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def run(self, *arguments, **options):
        """A command, at the time on this clock."""
        with patch("grader.services.state.now", lambda: self.now):
            return linquiz(*arguments, **options)

    def build(self, *flags, code=0):
        course = self.root / "course.toml"
        return self.run("build", course, "-o", self.folder, "--format", "md", *flags, code=code)

    def serve(self):
        if not (self.folder / "course.json").exists():
            self.build()
        self.site = self._stack.enter_context(served_site(self.folder, clock=lambda: self.now))
        self.app = create_app(self.site)
        self.client = self.app.test_client()
        return self

    def stop(self):
        self._stack.close()

    @property
    def course(self):
        return load_course(self.folder)

    def built(self, quiz):
        return BuiltQuiz(self.folder / quiz)

    def link(self, who="Instructor", quiz=""):
        """The link of a student, by id, or of a staff member, by name."""
        course = self.course
        links = {each.student.id: f"/s/{each.secret}/" for each in course.students}
        links |= {each.name: f"/i/{each.secret}/" for each in course.staff}
        return links[who] + (quiz and f"{quiz}/")

    def page(self, who="Instructor", quiz=""):
        reply = self.client.get(self.link(who, quiz))
        assert reply.status_code == 200, reply.text
        return BeautifulSoup(reply.text, "html.parser")

    def right(self, id, quiz):
        built = self.built(quiz)
        problems = built.problems.of(built.enrolments[id].sheet)
        return {label: text for each in problems for label, text in each.model_answers().items()}

    def save(self, id, quiz, answers):
        """Save first answers, as the page's script does."""
        edits = {label: {"text": text, "over": [""]} for label, text in answers.items()}
        body = {"sheet": self.built(quiz).enrolments[id].sheet.code, "edits": edits}
        return self.client.post(self.link(id, quiz) + "save", json=body)

    def hand_in(self, id, quiz, answers, *flags):
        self.write(f"{id}.txt", "".join(f"{label}: {text}\n" for label, text in answers.items()))
        return self.run("grade", self.folder / quiz, self.root / f"{id}.txt", *flags)
