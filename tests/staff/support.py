"""A served course of one quiz, with two sections and two assistants."""

from tests.term.support import Term, march
from tests.web.support import form_of, soup

COURSE = """title = "Linear algebra"
timezone = "America/New_York"
roster = "roster.csv"

[[group]]
name = "Homework"
weight = 1
quizzes = ["hw1.toml"]

[[staff]]
name = "Sam"
role = "ta"
sections = ["A"]

[[staff]]
name = "Pat"
role = "ta"
"""
QUIZ = """title = "Homework 1"
seed = "s"
due = 2030-03-05 17:00:00
attempts = 1

[[problem]]
prompt = "What is $3 + 4$?"
kind = "number"
answer = "7"

[[problem]]
exercise = "inverse"

[[problem]]
prompt = "Prove that $A^TA$ is symmetric."
kind = "text"
points = 3
solution = "Transpose it."
"""
GARBLED = "7 ]["


class Class(Term):
    """akim and cy are in Sam's section, and bo is not."""

    def __init__(self, root, stack):
        super().__init__(root, stack)
        self.write("course.toml", COURSE)
        self.write("hw1.toml", QUIZ)
        self.serve()

    @property
    def state(self):
        return self.site.quizzes["hw1"].state(self.now)

    def close(self):
        self.now = march(6)

    def answer(self, id, answers):
        assert self.save(id, "hw1", answers).status_code == 200

    def score(self, id):
        (total,) = self.state.totals([id])
        return total.score, total.points

    def get(self, path="", who="Instructor", **query):
        return self.client.get(self.link(who, "hw1") + path, query_string=query or None)

    def post(self, path, data, who="Instructor", **options):
        return self.client.post(self.link(who, "hw1") + path, data=data, **options)

    def text(self, path="", who="Instructor", **query):
        return words(self.get(path, who, **query))

    def asked(self, kind, who="Instructor", **fields):
        """The form that confirms an action."""
        reply = self.get("act", who, kind=kind, **fields)
        assert reply.status_code == 200, words(reply)
        return form_of(soup(reply)) | {"reason": "A reason"}

    def act(self, kind, who="Instructor", **fields):
        """Take an action. Returns what was said of it beforehand."""
        told = self.text("act", who, kind=kind, **fields)
        assert self.post("act", self.asked(kind, who, **fields), who).status_code == 303
        return told

    def undo(self, who="Instructor"):
        return self.act("undo", who, undoes=self.state.record.actions()[-1].id)

    def group(self, part, who="Instructor"):
        """The form for the first group that waits on this part."""
        return form_of(soup(self.get("review", who, part=part)))

    def decide(self, part, who="Instructor", **typed):
        return self.post("review", self.group(part, who) | typed, who)


def words(reply):
    return " ".join(soup(reply).text.split())
