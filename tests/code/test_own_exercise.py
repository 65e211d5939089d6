"""The manual's own exercise, from its files to a gradebook."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from exercises.catalogue import find
from exercises.errors import AuthorError
from grader.cli import main
from grader.marking.code.check import check_code
from grader.services.verify.code import problems
from tests.code.support import job, marked

MANUAL = (Path(__file__).parents[2] / "docs" / "code.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL))


def write(folder, old="", new=""):
    (folder / "unit_rows.py").write_text(BLOCKS["python"].replace(old, new))
    (folder / "unit_rows.md.j2").write_text(BLOCKS["jinja"])
    return find("unit_rows.py", folder)


def linquiz(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def built(tmp_path):
    write(tmp_path)
    (quiz := tmp_path / "hw.toml").write_text(
        BLOCKS["toml"] + '[[problem]]\nexercise = "./unit_rows.py"'
    )
    assert linquiz("build", quiz, "--variants", 2, "-o", tmp_path / "out").exit_code == 0
    return tmp_path / "out"


def test_a_class_is_graded(can_confine, built):
    (built / "solutions/2/unit_rows.py").write_text(
        "def normalize(X): return X / (X * X).sum() ** 0.5"
    )
    result = linquiz("grade", built, built / "solutions", "--json")
    first, second = json.loads(result.stdout)["students"]
    assert (result.exit_code, first["score"], second["score"]) == (0, 6, 5)
    assert second["parts"][-1]["mistake"] == "whole-norm"


def test_grade_says_when_it_cannot_confine(built, monkeypatch):
    monkeypatch.setenv("LINQUIZ_SANDBOX_USER", "no-such-user")
    result = linquiz("grade", built, built / "solutions")
    assert result.exit_code == 1
    assert "cannot be confined" in result.output


def test_check_finds_the_examples_in_the_handout(built):
    handout = built / "handouts/1"
    assert "linalg" not in (handout / "unit_rows.py").read_text()
    assert "def nearest" not in (handout / "code_vectors.py").read_text()
    (handout / "mine.py").write_text("def normalize(A): return [a / (a @ a) ** 0.5 for a in A]")
    [result] = check_code(handout / "mine.py")
    assert result.passed
    assert result.text == "normalize(np.array([[3, 4], [0, 2]])) gives [[0.6, 0.8], [0.0, 1.0]]"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("", "", ""),
        ("np.linalg.norm(X)\n", "lengths(X)\n", "no input of normalize brings out"),
        ("np.linalg.norm(X, axis", "kinds and np.linalg.norm(X, axis", "Only numpy"),
    ],
)
def test_verify(tmp_path, old, new, told):
    found = problems(write(tmp_path, old, new))
    assert told in found[0] if told else not found


def test_a_broken_exercise_is_not_charged_to_the_student(tmp_path):
    exercise = write(tmp_path, "[[0.0, -2.0]]", "1 / 0")
    [mark] = marked({"": job(str(exercise.path), "def normalize(X): return X")})[""].values()
    assert (mark.status, mark.credit) == ("unmarked", None)
    assert "unit_rows.py, line 7: ZeroDivisionError" in mark.rule
    with pytest.raises(AuthorError):
        problems(exercise)


def test_the_manual_counts_the_inputs():
    counts = [
        len(function.cases)
        for name in ("code-vectors", "code-kmeans", "code-pca")
        for function in find(name).functions.values()
    ]
    assert f"{min(counts)} to {max(counts)} inputs" in MANUAL
