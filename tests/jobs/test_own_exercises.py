"""A course's own exercise: in a quiz, and under `linquiz verify`."""

import shlex
import shutil

import pytest

from exercises.catalogue import bank
from grader.services.starter import STARTER
from tests.support import linquiz

SOURCE = """
from exercises.authoring import *

class Twice(Exercise):
    x: Scalar

    @classmethod
    def draw(cls, rng, *, large: bool = False):
        return cls(x=rng.randint(3, 900) * (1000 if large else 1))

    @part(kinds.Number())
    def double(self):
        return 2 * self.x

    @part(kinds.Number(), follows=[double])
    def plus_one(self):
        return self.double + 1

    @double.mistake("That is the square.")
    def squared(self):
        return self.x**2
"""
WORDING = """{% block question %}Let $x = {{ x }}$.{% endblock %}
{% block double %}Find $2x$.{% endblock %}
{% block plus_one %}Add 1.{% endblock %}
{% block solution %}$2x = {{ double }}$.{% endblock %}
"""
OPTION = {"eigenvalues": "size=2", "correlation": "size=4"}
PINNED = '[[problem]]\nexercise = "./twice.py"\ngiven = { x = 5 }'


def write(folder, old="", new=""):
    assert old in SOURCE + WORDING
    (folder / "twice.py").write_text(SOURCE.replace(old, new))
    (folder / "twice.md.j2").write_text(WORDING.replace(old, new))
    return folder / "twice.py"


@pytest.mark.parametrize("name", bank())
def test_the_bank_verifies(name):
    assert linquiz("verify", name, "--seeds", 4).stdout.startswith("ok")


@pytest.mark.parametrize(
    ("name", "rule", "value", "said"),
    [
        ("eigenvalues", "invention.copies_a_given", False, "a given's diagonal"),
        ("correlation", "supposition.Supposition.earns_the_mark", True, "earn follow-through"),
        ("correlation", "slips.can_recompute", False, "students who slip once"),
    ],
)
def test_simulated_students_notice_a_broken_rule(monkeypatch, name, rule, value, said):
    broken = value if rule.endswith("earns_the_mark") else lambda *_: value
    monkeypatch.setattr(f"grader.marking.follow_through.{rule}", broken)
    assert said in linquiz("verify", name, "--seeds", 12, "--option", OPTION[name], code=1).stdout


def test_a_sound_exercise_verifies(tmp_path):
    assert "20 draws" in linquiz("verify", write(tmp_path), "--seeds", 20).stdout


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("return 2 * self.x", "return self.x / 0", "model answer"),
        ("return self.x**2", "return None", "no draw brings out these mistakes: double: squared"),
        ("return self.x**2", "return self.x + self.x", "earns the mark"),
        ("follows=[double]", "follows=[double], uses_givens=True", "earn follow-through"),
        ("follows=[double]", "follows=[]", "students who slip once"),
        ("return 2 * self.x", "return self.x + id(self) % 9973", "besides the givens"),
        ("Find $2x$", "Find ${{ double }}$", "twice.md.j2, line 2"),
        ("$2x = {{ double }}$", "$\\nonsense$", "nonsense"),
        ("1000 if large", "1 / 0 if large", "--option large=True"),
        ("return self.double + 1", "return self.triple", "twice.py, line 17"),
    ],
)
def test_a_broken_one_fails_with_a_command_that_fails_again(tmp_path, old, new, said):
    told = linquiz("verify", write(tmp_path, old, new), "--seeds", 20, code=1).stdout
    assert said in told
    linquiz(*shlex.split(told.rpartition("Reproduce: linquiz")[2]), code=1)


OWN_KIND = """
class Own(kinds.Vector):
    def compare(self, content, truth, digits):
        from exercises.answers.kind import Verdict
        typed = [float(entry.value) for entry in content[0]]
        return Verdict(RULE)

class Twice(Exercise):
    @part(Own())
    def thirds(self):
        return [self.x / 3001, self.x / 7001]
"""
AXIS = """
class Twice(Exercise):
    @part(kinds.Axis())
    def v(self):
        return Vector([3, 4]) / 5

    @part(kinds.Vector())
    def scaled(self):
        return self.v * self.x
"""
CLOSE = "abs(typed[i] / truth[i] - 1) < 0.01"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (OWN_KIND.replace("RULE", "typed == list(map(float, truth))"), "the rounded answer"),
        (OWN_KIND.replace("RULE", f"all({CLOSE} for i in range(len(typed)))"), "crashes on"),
        (OWN_KIND.replace("RULE", f"all({CLOSE} for i in range(2))"), "the misshapen answer"),
        (AXIS, 'List "v" in its `follows`'),
    ],
    ids=["rounded", "crash", "too long", "own sign"],
)
def test_an_unsound_kind_or_an_unlisted_choice_fails(tmp_path, source, said):
    path = write(tmp_path, "class Twice(Exercise):", source)
    blocks = (f"{{% block {name} %}}?{{% endblock %}}" for name in ("thirds", "v", "scaled"))
    path.with_suffix(".md.j2").write_text(WORDING + "".join(blocks))
    assert said in linquiz("verify", path, "--seeds", 5, code=1).stdout


def test_a_built_quiz_grades_after_the_course_folder_has_gone(quiz, tmp_path_factory):
    write(quiz.folder)
    quiz.build(PINNED)
    quiz.built = shutil.move(quiz.built, tmp_path_factory.mktemp("elsewhere") / "built")
    (quiz.folder / "twice.py").unlink()
    marks = quiz.marks("1a: 25\n1b: 26")
    assert (marks["1a"]["mistake"], marks["1b"]["status"]) == ("squared", "follows")


def test_a_fix_to_the_reference_regrades_but_a_new_generator_changes_no_sheet(quiz):
    write(quiz.folder, "2 * self.x", "3 * self.x")
    quiz.build(PINNED + '\n[[problem]]\nexercise = "./twice.py"')
    assert quiz.marks("1a: 10")["1a"]["status"] == "wrong"
    before = quiz.problems()
    write(quiz.folder, "3, 900", "1000, 2000")
    quiz.build()
    assert quiz.problems() == before
    assert quiz.grade()["ann"]["parts"][0]["status"] == "correct"


def test_an_authors_error_is_never_charged_to_a_student(quiz):
    write(quiz.folder)
    quiz.build(PINNED)
    write(quiz.built / "custom", "return self.double + 1", "return self.triple")
    assert quiz.marks("1a: 10\n1b: 11", code=1)["1b"]["score"] is None
    assert "twice.py, line 17" in linquiz("grade", quiz.built, code=1).stderr
    assert quiz.grade(code=1)["ann"]["score"] is None


def test_an_earlier_answer_picked_to_make_the_next_zero_earns_nothing(quiz):
    old = "follows=[double])\n    def plus_one(self):\n        return self.double + 1"
    write(quiz.folder, old, old.replace("])", "], uses_givens=True)").replace("+ 1", "- self.x"))
    quiz.build(PINNED)
    assert quiz.marks("1a: 7\n1b: 2")["1b"]["status"] == "follows"
    assert quiz.marks("1a: 5\n1b: 0")["1b"]["status"] == "wrong"


def test_the_starters_exercise_is_short():
    lines = [line for path in STARTER.glob("my_product.*") for line in path.read_text().split("\n")]
    assert len([line for line in lines if line.strip()]) <= 22
